import type { Place, Span } from "./facts.js";

export type Locate = (span: Span) => Place;

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

export function splitLines(text: string): string[] {
  return text.split(LINE_BREAK);
}

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
  const starts = [0];
  // `test` makes no object for each line, as `matchAll` would.
  const lineBreak = new RegExp(LINE_BREAK);
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
  return starts;
}

/** Turns spans into places, each cut at the end of its first line. Most files need none, so the index is lazy. */
export function locator(text: string): Locate {
  let starts: number[] | undefined;
  return ([start, end]) => {
    starts ??= lineStarts(text);
    const line = countBelow(starts, start + 1);
    const onLine = text.slice(start, Math.min(end, starts[line] ?? end)).trimEnd();
    return { line, column: start - (starts[line - 1] ?? 0) + 1, length: onLine.length };
  };
}

/** How many of the ascending `offsets` are less than `bound`. */
export function countBelow(offsets: ArrayLike<number>, bound: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? bound) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}
