import type { Focus, Place, Span } from "./facts.js";

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;
const RARE_BREAKS = ["\r", "\u2028", "\u2029"];
/** Stands in for a comment's text on each of its lines. `trim` takes it for white space. */
const COMMENT = "\uFEFF";

/** Counts lines as ESLint's `max-lines` does. `comments` is called only when they matter, and gives them in order. */
export function countLines(text: string, focus: Focus, comments: () => readonly Span[]): number {
  const { skipBlankLines, skipComments } = focus;
  if (!skipBlankLines && !skipComments && !RARE_BREAKS.some((rare) => text.includes(rare)))
    return countPlainLines(text);
  const lines = (skipComments ? maskComments(text, comments()) : text).split(LINE_BREAK);
  if (lines.length > 1 && lines.at(-1) === "") lines.pop();
  const skipped = (line: string): boolean => skipBlankLines || (skipComments && line.includes(COMMENT));
  return lines.filter((line) => line.trim() !== "" || !skipped(line)).length;
}

function countPlainLines(text: string): number {
  let count = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function maskComments(text: string, comments: readonly Span[]): string {
  let masked = "";
  let from = 0;
  for (const [start, end] of comments) {
    const lines = splitLines(text.slice(start, end));
    masked += text.slice(from, start) + lines.fill(COMMENT).join("\n");
    from = end;
  }
  return masked + text.slice(from);
}

export function splitLines(text: string): string[] {
  return text.split(LINE_BREAK);
}

/** Turns spans into places, each cut at the end of its first line. Most files need none, so the index is lazy. */
export function locator(text: string): (span: Span) => Place {
  let starts: number[] | undefined;
  return ([start, end]) => {
    starts ??= [0, ...Array.from(text.matchAll(LINE_BREAK), (match) => match.index + match[0].length)];
    const line = countBelow(starts, start + 1);
    const onLine = text.slice(start, Math.min(end, starts[line] ?? end)).trimEnd();
    return { line, column: start - (starts[line - 1] ?? 0) + 1, length: onLine.length };
  };
}

/** How many of the ascending `offsets` are less than `bound`. */
export function countBelow(offsets: ArrayLike<number>, bound: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? bound) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}
