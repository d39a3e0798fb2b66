import type { Span } from "./facts.js";

// Rough lexing, for text that has no tree: an earlier version of a function, or a file that does not parse.

// Strings are matched only so that a `//` or `/*` inside one does not start a comment.
const STRING_OR_COMMENT =
  /"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'|`[^`]*`|\\.|(\/\/.*|\/\*[^]*?(?:\*\/|$))/g;

const SKIP = 0;
const WORD = 1;
const SIGN = 2;

/** By ASCII code. Quotes, commas and semicolons are skipped like spaces, because formatters change them. */
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[\w$]/.test(character) ? WORD : /[\s"'`,;]/.test(character) ? SKIP : SIGN;
});

export function roughComments(text: string): Span[] {
  const comments: Span[] = [];
  for (const match of text.matchAll(STRING_OR_COMMENT)) {
    if (match[1] !== undefined) comments.push([match.index, match.index + match[1].length]);
  }
  return comments;
}

/** `every` keeps repeats. A `sample` is one distinct sequence in eight, picked by hash, so that two texts keep the same. */
export type Sequences = "every" | "distinct" | "sample";

/** The hashes of the three-token sequences in some code, in ascending order. Comments are dropped. */
export function tokenSequences(text: string, which: Sequences): Int32Array {
  const code = hashTokens(text, roughComments(text));
  const hashes = code.length < 3 ? hashTokens(text, []) : code;
  const mask = which === "sample" ? 7 : 0;
  // Both passes write over what they have already read.
  let kept = 0;
  for (let at = 0; at + 2 < hashes.length; at++) {
    const hash = mix(mix(mix(0, hashes[at] ?? 0), hashes[at + 1] ?? 0), hashes[at + 2] ?? 0);
    if ((hash & mask) === 0) hashes[kept++] = hash;
  }
  const sorted = hashes.subarray(0, kept).sort();
  if (which === "every") return sorted.slice();
  let distinct = 0;
  for (const hash of sorted) if (distinct === 0 || hash !== hashes[distinct - 1]) hashes[distinct++] = hash;
  return hashes.slice(0, distinct);
}

/** What formatters add as they wrap: parentheses, escapes of quotes, a space in JSX, and a union's leading bar. */
const LAYOUT = /[()\\]|\{["'] ["']\}|\|(?<=[=:<(]\s{0,99}\|)/g;

/** How many tokens some code has, beside those that a formatter may change. Its comments must be gone. */
export function countTokens(code: string): number {
  return hashTokens(code.replace(LAYOUT, " "), []).length;
}

/** `this.#items.length` becomes `length`, which is the same however the code comes by its data. */
export function withoutQualifiers(text: string): string {
  return text.replace(/(?<![\w$#])#?[\w$]+\s{0,99}[?!]?\.(?!\.)#?/g, "");
}

/** The text with spaces in place of each span, so that offsets stay. */
export function blanked(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end > result.length) result = (result + text.slice(result.length, start)).padEnd(end);
  }
  return result + text.slice(result.length);
}

const TOKEN = /(?<!\.)\.\s*[\p{L}\p{N}_$]+|[\p{L}\p{N}_$]+|[^\s"'`,;]/gu;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** Where names are declared: the head, after a keyword, and before an arrow or Go's `:=`. */
const DECLARATION =
  /^[^]{0,999}?(?:\)[^(){\n]{0,99}\{|=>)|\b(?:const|let|var|catch\s*\()\s*(?:[[{][^=]{0,999}|[\w$]+)|(?:\([^()]{0,999}\)|\b[\w$]+)\s*=>|\b\w+(?:, *\w+){0,9} *:=/g;

/** A function's tokens, with the names that it declares numbered in order. Renaming those leaves it the same. */
export function shapeOf(text: string): string {
  const code = text.replace(STRING_OR_COMMENT, (match, comment: string | undefined) => (comment ? " " : match));
  const declared = new Set(code.match(DECLARATION)?.join(" ").match(NAME));
  const numbers = new Map<string, number>();
  const shapes = code.match(TOKEN)?.map((token) => {
    if (declared.has(token) && !numbers.has(token)) numbers.set(token, numbers.size);
    return numbers.has(token) ? `#${numbers.get(token) ?? 0}` : token;
  });
  return shapes?.join(" ") ?? "";
}

function hashTokens(text: string, comments: readonly Span[]): Int32Array {
  const tokens = new Int32Array(text.length + 1);
  let count = 0;
  let at = 0;
  for (const [start, end] of [...comments, [text.length, text.length] as const]) {
    for (let previous = SKIP; at < start; at++) {
      const code = text.charCodeAt(at);
      const kind = code < 128 ? (KINDS[code] ?? SIGN) : WORD;
      if (kind === WORD && previous === WORD) tokens[count - 1] = Math.imul(tokens[count - 1] ?? 0, 0x01000193) ^ code;
      else if (kind !== SKIP) tokens[count++] = code;
      previous = kind;
    }
    at = end;
  }
  return tokens.subarray(0, count);
}

function mix(hash: number, token: number): number {
  const mixed = Math.imul(hash ^ token, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}
