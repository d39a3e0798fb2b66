import type { ts } from "ts-morph";

/** Replaces the text from `start` to just before `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });

export const replace = (node: ts.Node, text: string): Edit => ({ start: node.getStart(), end: node.end, text });

/** The edits may come in any order and must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) throw new Error(`Two edits overlap at offset ${edit.start}.`);
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** A stretch of a text, with those of the edits that lie inside it. */
export function editedSlice(text: string, start: number, end: number, edits: readonly Edit[]): string {
  const inside = edits.filter((edit) => edit.start >= start && edit.end <= end);
  const shifted = inside.map((edit) => ({ start: edit.start - start, end: edit.end - start, text: edit.text }));
  return applyEdits(text.slice(start, end), shifted);
}

/** The offset of the first character of the line that holds `at`. */
export const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

/** The offset just past the line that holds `at`, with its line end. */
export const lineEnd = (text: string, at: number): number => text.indexOf("\n", at) + 1 || text.length;

/** The white space that begins the line that holds `at`. */
export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), lineEnd(text, at)))?.[0] ?? "";
}

/** The line on which a node begins, from 1. */
export function lineOf(node: ts.Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}
