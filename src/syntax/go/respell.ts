import { codeOnly, scan } from "./lexical.js";

// The grammar rejects some valid Go. Each such form is respelled as one that it takes and that measures the same.

/** Text to write over the text at an offset. Nothing is inserted, so every offset stays true. */
type Patch = readonly [at: number, text: string];

interface Code {
  /** See `codeOnly`. */
  text: string;
  /** The offset just past the bracket that closes the one at each offset. */
  ends: ReadonlyMap<number, number>;
}

/** `parses` tells whether the grammar takes a snippet. */
export function respell(text: string, parses: (snippet: string) => boolean): string {
  const bare = codeOnly(text);
  const code = { text: bare, ends: bracketEnds(bare) };
  const patches = [
    ...builtinsOfValues(code, parses),
    ...genericMethods(code),
    ...unterminatedGroups(code),
    ...commentsAsLineEnds(text),
  ];
  const characters = text.split("");
  for (const [at, patch] of patches) {
    for (let index = 0; index < patch.length; index++) characters[at + index] = patch.charAt(index);
  }
  return characters.join("");
}

/** `new(limit + 1)` is Go 1.26, and `make` may be redeclared. In capitals they are ordinary calls. */
function* builtinsOfValues({ text, ends }: Code, parses: (snippet: string) => boolean): Iterable<Patch> {
  for (const { 0: opening, index } of text.matchAll(/\b(?:new|make)\s*\(/g)) {
    const call = text.slice(index, ends.get(index + opening.length - 1) ?? index);
    if (!parses(`var _ = ${call}`)) yield [index, opening.toUpperCase()];
  }
}

/** `func (s *Set) Map[T any]()` loses its type parameters. */
function* genericMethods({ text, ends }: Code): Iterable<Patch> {
  for (const { 0: head, index } of text.matchAll(/^[ \t]*func\s*\([^()]*\)\s*(?!map\b)[\p{L}\p{N}_]+\s*\[/gmu)) {
    const start = index + head.length - 1;
    const end = ends.get(start) ?? start;
    if (text[end] === "(") yield [start, " ".repeat(end - start)];
  }
}

/** `var (a = 1; b = 2)` lacks its last semicolon. Any space after the last name can make room for one. */
function* unterminatedGroups({ text, ends }: Code): Iterable<Patch> {
  for (const { 0: opening, index } of text.matchAll(/\b(?:var|const)\s*\(/g)) {
    const group = text.slice(index, (ends.get(index + opening.length - 1) ?? index + 1) - 1);
    if (/[\n;(][ \t]*$/.test(group)) continue;
    const spare = [...group.matchAll(/ (?=[=(]|$)|(?<=[=,;]) /g)].at(-1)?.index;
    if (spare !== undefined) yield [index + spare, `${group.slice(spare + 1)};`];
  }
}

/** A block comment with a line break in it ends a statement. */
function* commentsAsLineEnds(text: string): Iterable<Patch> {
  for (const [start, end] of scan(text).comments) {
    const comment = text.slice(start, end);
    if (comment.includes("\n") && comment.endsWith("*/")) yield [start, "\n".padEnd(end - start)];
  }
}

function bracketEnds(code: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[()[\]]/g)) {
    if (bracket === "(" || bracket === "[") open.push(index);
    else ends.set(open.pop() ?? -1, index + 1);
  }
  return ends;
}
