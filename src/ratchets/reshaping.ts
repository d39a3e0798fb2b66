import type { OutlinedFunction } from "../syntax/facts.js";
import { joined, without } from "./sequences.js";

/** What decides whether one version of a file has more code than another. */
export interface FileVersion {
  lines: number;
  tokens: number;
  branches: number;
  functions: FunctionText[];
}

interface FunctionText extends Pick<OutlinedFunction, "name" | "named" | "extent"> {
  /** Every token sequence of its own text. */
  sequences(): Int32Array;
}

/** A function that is cut out costs its head, its end, its call, and a `return` or a blank line. */
export const LINES_PER_CUT = 4;
/** Its caller may have to ask whether it is to return. */
const BRANCHES_PER_CUT = 1;
/** The share of a new function that must have left the others. The rest is its head, which in a short one is much. */
const CUT_SHARE = 1 / 3;

/** Whether a file has no more code than before: it was only laid out anew, or had functions cut out of its own. */
export function isReshaped(before: FileVersion, after: FileVersion): boolean {
  if (after.tokens <= before.tokens && after.branches <= before.branches) return true;
  const cuts = countCuts(before.functions, after.functions);
  return (
    cuts > 0 &&
    after.lines - before.lines <= cuts * LINES_PER_CUT &&
    after.branches - before.branches <= cuts * BRANCHES_PER_CUT
  );
}

/** How many of the new functions consist of code that the old ones have lost. */
function countCuts(before: readonly FunctionText[], after: readonly FunctionText[]): number {
  const oldNames = new Set(before.map(({ name }) => name));
  const fresh = after.filter(({ name, named }) => named && !oldNames.has(name));
  const pieces = fresh.filter((inner) => !fresh.some((outer) => outer !== inner && holds(outer, inner)));
  const kept = after.filter((each) => !pieces.some((piece) => holds(piece, each)));
  let lost = without(textOf(before), textOf(kept));
  let cuts = 0;
  for (const piece of pieces) {
    const own = textOf(after.filter((each) => holds(piece, each)));
    const rest = without(lost, own);
    if (lost.length - rest.length < own.length * CUT_SHARE) continue;
    lost = rest;
    cuts++;
  }
  // A function that only has a new name was cut out of nothing.
  const newNames = new Set(after.map(({ name }) => name));
  const gone = before.filter(({ name, named }) => named && !newNames.has(name));
  const nested = fresh.length - pieces.length;
  return cuts - Math.max(0, gone.length - nested);
}

const holds = (outer: FunctionText, inner: FunctionText): boolean =>
  outer.extent[0] <= inner.extent[0] && inner.extent[1] <= outer.extent[1];

const textOf = (functions: readonly FunctionText[]): Int32Array => joined(functions.map((each) => each.sequences()));
