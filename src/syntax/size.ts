import type { LineCounting, Span } from "./facts.js";
import { byStart } from "./measured.js";

/** What a count of lines may leave out. Each is asked for only when it matters. */
export interface Skippable {
  comments: () => readonly Span[];
  imports: () => readonly Span[];
}

/** Each is one character, so that writing a line feed in its place keeps every offset. */
const RARE_BREAKS = ["\r", "\u2028", "\u2029"];
const RARE_BREAK = /\r(?!\n)|[\u2028\u2029]/g;
const SPACE = 0x20;
const TILDE = 0x7e;
const SPACES = /[^\S\n]*/y;

/** Counts lines as ESLint's `max-lines` does. A line is left out only if all that it holds is skipped. */
export function countLines(text: string, counting: LineCounting, { comments, imports }: Skippable): number {
  const skipped = [...(counting.skipComments ? comments() : []), ...(counting.skipImports ? imports() : [])];
  const plain = RARE_BREAKS.some((rare) => text.includes(rare)) ? text.replace(RARE_BREAK, "\n") : text;
  return countOutside(plain, skipped.sort(byStart), counting.skipBlankLines) + counting.lineOffset;
}

function countOutside(text: string, skipped: readonly Span[], skipBlankLines: boolean): number {
  let count = 0;
  let next = 0;
  let start = 0;
  do {
    const end = endOfLine(text, start);
    let code = afterSpaces(text, start);
    let holdsSkipped = false;
    for (let span = skipped[next]; span && span[0] <= code; span = skipped[++next]) {
      holdsSkipped ||= span[1] > start;
      if (span[1] > code) code = afterSpaces(text, Math.min(span[1], end));
      if (span[1] > end) break;
    }
    if (code < end || !(holdsSkipped || skipBlankLines)) count++;
    start = end + 1;
  } while (start < text.length);
  return count;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

function afterSpaces(text: string, from: number): number {
  let at = from;
  let code = text.charCodeAt(at);
  while (code === SPACE) code = text.charCodeAt(++at);
  if (code > SPACE && code <= TILDE) return at;
  SPACES.lastIndex = at;
  SPACES.test(text);
  return SPACES.lastIndex;
}
