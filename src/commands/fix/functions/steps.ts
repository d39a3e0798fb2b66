import { ts } from "ts-morph";
import { isShred, type ChosenCuts, type Goal, type CutOption } from "./choose.js";
import { needsAnswer } from "./endings.js";
import { chooseEvenly } from "./lookalikes.js";
import { clashes, namesFor } from "./names/index.js";
import { camelCase, tidied, withoutVerb } from "./names/words.js";
import type { Piece } from "./piece.js";
import type { CutSubject } from "./subject.js";
import { nodesIn } from "./tree.js";
import { shapeOf } from "./twins.js";
import { withInner, type WrittenStep } from "./write/step.js";

const MOST_SHREDS = 2;

/** The best pieces that reach the goal, with their names. */
export function stepsFor(subject: CutSubject, options: readonly CutOption[], goal: Goal): WrittenStep[] | undefined {
  const choices = chooseEvenly(options, goal);
  const steps = choices && nameChoices(subject, choices);
  if (!steps) return undefined;
  const unwanted = Array.isArray(steps) ? surplusShreds(steps, options, goal) : [steps.nameless];
  if (Array.isArray(steps) && unwanted.length === 0) return steps;
  const others = options.filter(({ piece }) => !unwanted.includes(piece));
  return stepsFor(subject, others, goal);
}

/** Where the steps hold too many shreds: all the shreds there are, but for the first few of these. */
function surplusShreds(steps: readonly WrittenStep[], options: readonly CutOption[], { measure }: Goal): Piece[] {
  const chosen = steps.flatMap(withInner).filter(({ piece, isRepeat }) => !isRepeat && isShred(piece, measure));
  if (chosen.length <= MOST_SHREDS) return [];
  const kept = chosen.slice(0, MOST_SHREDS).map(({ piece }) => piece);
  return options.map(({ piece }) => piece).filter((piece) => isShred(piece, measure) && !kept.includes(piece));
}

/** Gives each chosen piece a name that nothing else has. Where that fails, the answer is the piece that has none. */
function nameChoices(subject: CutSubject, choices: readonly ChosenCuts[]): WrittenStep[] | { nameless: Piece } {
  const taken = new Set(nodesIn([subject.top]).flatMap((node) => (ts.isIdentifier(node) ? [node.text] : [])));
  const leaves: WrittenStep[] = [];
  let nameless: Piece | undefined;
  const stepOf = ({ piece, inner }: ChosenCuts, outer?: Piece): WrittenStep[] => {
    const twin = inner.length === 0 ? leaves.find((leaf) => shapeOf(leaf.piece) === shapeOf(piece)) : undefined;
    const name =
      twin?.name ?? namesFor(subject, piece).find(({ text }) => !taken.has(text) && !clashes(subject, piece, text));
    const answer = name && answersFor(name.words).find((each) => !taken.has(each) && each !== name.text);
    if (!name || !answer) {
      nameless ??= piece;
      return [];
    }
    taken.add(name.text);
    if (needsAnswer(piece.ending)) taken.add(answer);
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

function answersFor(words: readonly string[]): string[] {
  const noun = withoutVerb(words).filter((word) => !/^\d/.test(word));
  const suffix = words[0] === "validate" ? "error" : "result";
  const short = tidied(["", ...noun.slice(-2)]).slice(1);
  const answers = [short, noun, words].map((some) => camelCase([...some, suffix]));
  return [...(words[0] === "parse" ? ["parsed"] : []), ...answers, "outcome"];
}
