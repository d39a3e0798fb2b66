import { ts } from "ts-morph";
import type { Choice } from "./choose.js";
import { commentsBeside } from "./comments.js";
import { clashes, namesFor } from "./names/index.js";
import { camelCase, withoutVerb } from "./names/words.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";
import { nodesIn } from "./tree.js";
import type { Step } from "./write/step.js";

/** Gives each chosen piece a name that nothing else has. Where that fails, the answer is the piece that has none. */
export function nameChoices(subject: Subject, choices: readonly Choice[]): Step[] | { nameless: Piece } {
  const taken = new Set(nodesIn([subject.top]).flatMap((node) => (ts.isIdentifier(node) ? [node.text] : [])));
  const leaves: Step[] = [];
  let nameless: Piece | undefined;
  const stepOf = ({ piece, inner }: Choice, outer?: Piece): Step[] => {
    const twin = inner.length === 0 ? leaves.find((leaf) => isSameCode(leaf.piece, piece)) : undefined;
    const name =
      twin?.name ?? namesFor(subject, piece).find(({ text }) => !taken.has(text) && !clashes(subject, piece, text));
    const answer = name && answersFor(name.words).find((each) => !taken.has(each));
    if (!name || !answer) {
      nameless ??= piece;
      return [];
    }
    taken.add(name.text);
    if (piece.ending.kind === "early-return" || piece.ending.kind === "results-or-jump") taken.add(answer);
    const steps = inner.flatMap((choice) => stepOf(choice, piece));
    const step = {
      piece,
      name,
      answer,
      inner: steps,
      opensOuter: outer?.cut.first === piece.cut.first,
      isRepeat: twin !== undefined,
    };
    if (inner.length === 0) leaves.push(step);
    return [step];
  };
  const steps = choices.flatMap((choice) => stepOf(choice));
  return nameless ? { nameless } : steps;
}

/** Whether one function can serve for both pieces. */
function isSameCode(a: Piece, b: Piece): boolean {
  const shapeOf = ({ cut, ending, exits, inputs, outputs, locals, signature, isBoxed }: Piece): string => {
    const code = cut.first
      .getSourceFile()
      .text.slice(cut.first.pos, commentsBeside(cut.last).at(-1)?.end ?? cut.span[1]);
    return JSON.stringify([
      code.includes("`") || code.includes("\\\n") ? code.trim() : code.trim().replace(/\n\s*/g, "\n"),
      [ending.kind, isBoxed, exits.quiet.length + exits.loud.length > 0 && cut.span, signature.returns?.text],
      [inputs, outputs, locals].map((some) =>
        some.map(({ variable }) => [variable.name, signature.variables.get(variable)?.text]),
      ),
    ]);
  };
  return a.home.beside === b.home.beside && shapeOf(a) === shapeOf(b);
}

function answersFor(words: readonly string[]): string[] {
  const noun = withoutVerb(words).filter((word) => !/^\d/.test(word));
  const suffix = words[0] === "validate" ? "error" : "result";
  return [noun.slice(-2), noun, words].map((some) => camelCase([...some, suffix]));
}
