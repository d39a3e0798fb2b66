import { ts } from "ts-morph";
import { commentsBeside } from "../../functions/comments.js";
import { reindent } from "../../functions/write/indent.js";
import { editedSlice, indentAt, insert, replace, type Edit } from "../../text/edits.js";
import { listed, type CodeStyle } from "../../text/style.js";
import type { Span } from "../../../../syntax/facts.js";

/** A stretch of code with some edits, for a place that is indented by `to`. The first line is left to the caller. */
export function excerpt(nodes: readonly ts.Node[], span: Span, edits: readonly Edit[], to: string): string {
  const [first] = nodes;
  if (!first) return "";
  const { text } = first.getSourceFile();
  const isFree = ({ start }: Edit): boolean => edits.every((edit) => start <= edit.start || start > edit.end);
  const from = indentAt(text, first.getStart());
  const indents = reindent(nodes, span, from, to).filter(isFree);
  const shifted = edits.map((edit) => ({
    ...edit,
    text: edit.text.replace(new RegExp(`\n${from}(?!\n)`, "g"), `\n${to}`),
  }));
  return editedSlice(text, span[0], span[1], [...indents, ...shifted]);
}

/** Indents new code, which has no line break inside a string. The first line is left to the caller. */
export const indented = (code: string, indent: string): string => code.replace(/\n(?=.)/g, `\n${indent}`);

export const block = (lines: readonly string[], { indent }: CodeStyle): string =>
  lines.length === 0 ? "{}" : `{${lines.map((line) => `\n${indent}${indented(line, indent)}`).join("")}\n}`;

/** A list with a line for each item. The items are indented already, but for their first lines. */
export function tall(open: string, items: readonly string[], close: string, style: CodeStyle, indent: string): string {
  if (items.length === 0) return open + close;
  const lines = items.map((item) => `\n${indent}${style.indent}${item}`);
  return `${open}${lines.join(",")}${style.trailingComma}\n${indent}${close}`;
}

/** Where a node ends, with the comma or semicolon after it and the comments beside it. */
export function endOfItem(node: ts.Node): number {
  const { text } = node.getSourceFile();
  const comma = /^\s*,/.exec(text.slice(node.end, node.end + 200))?.[0];
  if (comma === undefined) return commentsBeside(node).at(-1)?.end ?? node.end;
  return ts.getTrailingCommentRanges(text, node.end + comma.length)?.at(-1)?.end ?? node.end + comma.length;
}

/** Adds to an array or an object. `itemsAt` gives the items for lines with some indentation. */
export function appendItems(
  list: ts.ArrayLiteralExpression | ts.ObjectLiteralExpression,
  itemsAt: (indent: string) => string[],
  style: CodeStyle,
): Edit[] {
  const { text } = list.getSourceFile();
  const isArray = ts.isArrayLiteralExpression(list);
  const elements: ts.NodeArray<ts.Node> = isArray ? list.elements : list.properties;
  const last = elements.at(-1);
  const outer = indentAt(text, list.getStart());
  if (last && text.slice(last.end, list.end).includes("\n")) {
    const indent = indentAt(text, last.getStart());
    const lines = itemsAt(indent).map((item) => `\n${indent}${item}`);
    if (lines.length === 0) return [];
    const added = insert(endOfItem(last), lines.join(",") + (elements.hasTrailingComma ? "," : ""));
    return elements.hasTrailingComma ? [added] : [insert(last.end, ","), added];
  }
  const added = itemsAt(outer + style.indent);
  if (added.length === 0) return [];
  const items = [...elements.map((each) => each.getFullText().trim()), ...added];
  const column = list.getSourceFile().getLineAndCharacterOfPosition(list.getStart()).character;
  const narrowed = { ...style, width: style.width - (column - outer.length) - 2 };
  return [replace(list, listed(isArray ? "[" : "{", items, isArray ? "]" : "}", narrowed, outer))];
}

/** Adds members to an interface or a type literal. */
export function appendMembers(
  type: ts.InterfaceDeclaration | ts.TypeLiteralNode,
  members: readonly string[],
  style: CodeStyle,
): Edit[] {
  const { text } = type.getSourceFile();
  const last = type.members.at(-1);
  if (members.length === 0) return [];
  if (last && !text.slice(last.end, type.end).includes("\n")) {
    return [insert(last.end, `${/[;,]$/.test(last.getText()) ? "" : ";"} ${members.join("; ")}`)];
  }
  const outer = indentAt(text, type.getStart());
  const indent = last ? indentAt(text, last.getStart()) : outer + style.indent;
  const lines = members.map((member) => `\n${indent}${indented(member, indent)}${style.semicolon}`).join("");
  return last
    ? [insert(endOfItem(last), lines)]
    : [{ start: type.members.pos, end: type.end - 1, text: `${lines}\n${outer}` }];
}

/** Puts an item first in a list of parameters or arguments, on a line of its own where the others have one. */
export function prependItem(list: ts.NodeArray<ts.Node>, item: string, source: ts.SourceFile): Edit {
  const [first] = list;
  if (!first) return insert(list.pos, item);
  const isTall = source.text.slice(list.pos, first.getStart()).includes("\n");
  return insert(first.getStart(), isTall ? `${item},\n${indentAt(source.text, first.getStart())}` : `${item}, `);
}

/** The statement at the top of the file that holds a node. */
export const topOf = (node: ts.Node): ts.Node => (ts.isSourceFile(node.parent) ? node : topOf(node.parent));
