import type { Mark, Span } from "../facts.js";
import type { Skippable } from "../size.js";

// What can be read from Go text without a tree. Go has no regular expressions or templates, so this is exact.

const LITERAL_OR_COMMENT =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'(?:[^'\\\n]|\\.[^'\n]*)'|`[^`]*`|(\/\/[^\n]*|\/\*[^]*?(?:\*\/|$))/g;
/** Each adds 1, as in gocyclo. They are tokens, so `for` covers `range`, `case` covers `select`, and `default` is none. */
const BRANCH = /(?<![\w\u0080-\uffff])(?:if|for|case)(?![\w\u0080-\uffff])|&&|\|\|/;
const TOKEN = new RegExp(`${LITERAL_OR_COMMENT.source}|(${BRANCH.source})`, "g");
const GENERATED = /^\/\/ Code generated .* DO NOT EDIT\.$/m;
const IMPORT = /\bimport\b\s*(?:\([^()]*\)|[^\s"()]*\s*"[^"]*")/g;
const ESCAPE = /\\(?:([0-7]{3})|(x\w{2}|u\w{4}|U\w{8})|(.))/g;
const ESCAPED: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The comments of a file, and the tokens at which it branches. Each list is in order. */
export interface Scan {
  comments: Span[];
  branches: Mark[];
}

export function scan(text: string): Scan {
  const found: Scan = { comments: [], branches: [] };
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 1: comment, 2: branch, index: at } = match;
    if (comment !== undefined) found.comments.push([at, at + comment.length]);
    if (branch !== undefined) found.branches.push({ at, kind: branch });
  }
  return found;
}

/** For a file that does not parse. `import` is a keyword, so outside literals it can only start a declaration. */
export function skippableIn(text: string): Skippable {
  return {
    comments: () => scan(text).comments,
    imports: () => Array.from(codeOnly(text).matchAll(IMPORT), ({ 0: found, index }) => [index, index + found.length]),
  };
}

/** Whether the standard header stands among the comments that open the file. */
export function isGenerated(text: string): boolean {
  const header = GENERATED.exec(text);
  return header !== null && codeOnly(text.slice(0, header.index)).trim() === "";
}

/** The text at the same offsets, with spaces for its comments and for the insides of its literals. */
export function codeOnly(text: string): string {
  return text.replace(LITERAL_OR_COMMENT, (match, comment: string | undefined) =>
    comment === undefined ? `"${" ".repeat(match.length - 2)}"` : " ".repeat(match.length),
  );
}

/** The value of a string literal, raw or interpreted. */
export function unquote(literal: string): string {
  const inside = literal.slice(1, -1);
  if (literal.startsWith("`")) return inside;
  return inside.replace(ESCAPE, (escape, octal?: string, hex?: string, sign?: string) => {
    if (sign !== undefined) return ESCAPED[sign] ?? sign;
    const code = hex === undefined ? parseInt(octal ?? "", 8) : parseInt(hex.slice(1), 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : escape;
  });
}
