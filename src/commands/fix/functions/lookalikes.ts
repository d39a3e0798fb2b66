import { remembered } from "../../../collections.js";
import { choose, type ChosenCuts, type CutOption, type Goal } from "./choose.js";
import { widthOf } from "./cohesion.js";
import type { Cut } from "./cuts/cut.js";
import { nodesIn, overlap } from "./tree.js";

// With `handleNextTab` in a function and the case for the previous tab still inline, a reviewer asks why.

const FOR_PARTING = 6;
const MOST_TRIES = 4;

/** Chooses, and chooses again while a piece leaves its like behind. It may still be the best there is. */
export function chooseEvenly(options: readonly CutOption[], goal: Goal): readonly ChosenCuts[] | undefined {
  const parted = new Set<Cut>();
  for (let tries = 1; ; tries++) {
    const weighed = options.map(({ piece, faults }) => ({
      piece,
      faults: faults + (parted.has(piece.cut) ? FOR_PARTING : 0),
    }));
    const choices = choose(weighed, goal);
    const found = partedBy(choices ?? [], options).filter((cut) => !parted.has(cut));
    if (found.length === 0 || tries === MOST_TRIES) return choices;
    for (const cut of found) parted.add(cut);
  }
}

/** Each chosen cut that has a like among those that stay, and these. */
function partedBy(choices: readonly ChosenCuts[], options: readonly CutOption[]): Cut[] {
  const chosen = choices.map(({ piece }) => piece.cut);
  const staying = options
    .map(({ piece }) => piece.cut)
    .filter((cut) => !chosen.some(({ span }) => overlap(span, cut.span)));
  return chosen.flatMap((cut) => {
    const likes = staying.filter((other) => areAlike(cut, other));
    return likes.length > 0 ? [cut, ...likes] : [];
  });
}

function areAlike(one: Cut, other: Cut): boolean {
  if (one.kind !== other.kind) return false;
  const widths = [widthOf(one.nodes), widthOf(other.nodes)];
  if (Math.max(...widths) > 1.5 * Math.min(...widths)) return false;
  const [ours, theirs] = [patternsOf(one), patternsOf(other)];
  const common = [...ours].filter((pattern) => theirs.has(pattern)).length;
  return (2 * common) / (ours.size + theirs.size) >= 0.7;
}

/** The kinds of four nodes in a row, which other names and constants do not change. One that comes again is numbered. */
const patternsOf = remembered(({ nodes }: Cut): Set<string> => {
  const kinds = nodesIn(nodes).map(({ kind }) => kind);
  const counts = new Map<string, number>();
  return new Set(
    kinds.map((_, at) => {
      const pattern = kinds.slice(at, at + 4).join();
      counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
      return `${pattern} ${counts.get(pattern)}`;
    }),
  );
});
