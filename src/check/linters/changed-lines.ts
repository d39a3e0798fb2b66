import { diffArrays } from "diff";
import { memoize } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import { isWorse, type Match } from "../../ratchets/compare.js";
import type { Occurrence } from "../../rules/rule.js";
import { splitLines } from "../../syntax/lines.js";
import { headOf } from "./debts.js";

/** A diff takes the square of its length, and in a longer one a changed line singles out nothing. */
const LONGEST_DIFF = 1000;

/** A count cannot tell which of a function's findings is the new one, but a changed line is the likeliest. */
export function changedLinesFirst(matches: readonly Match[], tree: Tree, earlier: readonly Tree[]): Match[] {
  const changedIn = memoize((file: string) => {
    const before = earlier.find((each) => each.has(file) && each.idOf(file) !== tree.idOf(file));
    return before ? addedLines(before.read(file) ?? "", tree.read(file) ?? "") : new Set<number>();
  });
  return matches.map((match) => {
    const { debt } = match;
    if (!debt?.occurrences || debt.occurrences.length < 2 || !isWorse(match)) return match;
    const rank = ({ line }: Occurrence): number => Number(!changedIn(debt.file).has(line ?? 0));
    const occurrences = debt.occurrences.toSorted((a, b) => rank(a) - rank(b));
    return { ...match, debt: { ...debt, occurrences, head: headOf(occurrences) } };
  });
}

/** Code that was only indented differently has not changed. */
function addedLines(before: string, after: string): Set<number> {
  const linesOf = (text: string): string[] => splitLines(text).map((line) => line.trim());
  const added = new Set<number>();
  let line = 1;
  for (const part of diffArrays(linesOf(before), linesOf(after), { maxEditLength: LONGEST_DIFF }) ?? []) {
    if (part.removed) continue;
    if (part.added) for (let at = 0; at < part.count; at++) added.add(line + at);
    line += part.count;
  }
  return added;
}
