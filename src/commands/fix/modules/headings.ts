import { ts } from "ts-morph";
import { commentsAbove, marksRange, type Comment } from "../functions/comments.js";
import { lineEnd, lineStart } from "../text/edits.js";
import { extentOf } from "./declarations.js";

/** The lines of a node that leaves its file. A heading above it goes along when all that it heads `leaves` too. */
export function extentWithHeading(node: ts.Node, leaves: (node: ts.Node) => boolean): { start: number; end: number } {
  const own = extentOf(node);
  const { parent } = node;
  const heading = commentsApartFrom(node);
  if (!heading[0] || heading.some(speaksToTool) || !ts.isSourceFile(parent)) return own;
  const later = parent.statements.filter(({ pos }) => pos >= node.end);
  const next = later.findIndex((statement) => commentsApartFrom(statement).length > 0);
  const headed = next === -1 ? later : later.slice(0, next);
  return headed.every(leaves) ? { ...own, start: lineStart(parent.text, heading[0].start) } : own;
}

/** Those that a blank line parts from a statement. Those that open the file are its own. */
function commentsApartFrom(statement: ts.Node): Comment[] {
  if (statement.pos === 0) return [];
  const from = lineEnd(statement.getSourceFile().text, statement.pos);
  const to = extentOf(statement).start;
  return commentsAbove(statement).filter(({ start }) => from <= start && start < to);
}

/** Such as `eslint-disable` or a `@typedef`, which holds for code that stays as well. */
const speaksToTool = (comment: Comment): boolean => marksRange(comment) || /[\s*/]@\w|^\/\/\/\s*</.test(comment.text);
