import { ts } from "ts-morph";
import type { Choice } from "./choose.js";
import { clashes, namesFor } from "./names/index.js";
import { camelCase, withoutVerb } from "./names/words.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";
import { nodesIn } from "./tree.js";
import type { Step } from "./write/step.js";

/** Gives each chosen piece a name that nothing else has. Where that fails, the answer is the piece that has none. */
export function nameChoices(subject: Subject, choices: readonly Choice[]): Step[] | { nameless: Piece } {
  const taken = new Set(
    nodesIn([subject.top])
      .filter(ts.isIdentifier)
      .map(({ text }) => text),
  );
  let nameless: Piece | undefined;
  const take = (name: string): string => {
    taken.add(name);
    return name;
  };
  const stepOf = ({ piece, inner }: Choice): Step[] => {
    const name = namesFor(subject, piece).find(({ text }) => !taken.has(text) && !clashes(subject, piece, text));
    const answer = name && answersFor(name.words).find((each) => !taken.has(each));
    if (!name || !answer) {
      nameless ??= piece;
      return [];
    }
    take(name.text);
    const isKept = piece.ending.kind === "early-return" || piece.ending.kind === "results-or-jump";
    return [{ piece, name, answer: isKept ? take(answer) : answer, inner: inner.flatMap(stepOf) }];
  };
  const steps = choices.flatMap(stepOf);
  return nameless ? { nameless } : steps;
}

function answersFor(words: readonly string[]): string[] {
  const noun = withoutVerb(words).filter((word) => !/^\d/.test(word));
  const suffix = words[0] === "validate" ? "error" : "result";
  return [noun.slice(-2), noun, words].map((some) => camelCase([...some, suffix]));
}
