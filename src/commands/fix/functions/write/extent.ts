import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import { commentsBeside, commentsOn, governsNextLine, headingOf, marksRange, NUMBERING } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { isCondition, outermost } from "../cuts/expressions.js";
import { coversHeading } from "../names/headings.js";
import { isStatementList, operatorOf } from "../tree.js";
import type { WrittenStep } from "./step.js";

/** The text that leaves its place: the cut with the comments that belong to it. */
export interface PieceExtent {
  /** What the call replaces. */
  replaced: Span;
  /** What becomes the function's body. */
  body: Span;
  /** The comment that speaks of the whole function, and goes above it. */
  heading?: Span;
}

export function extentOf({ piece: { cut }, name, opensOuter }: WrittenStep): PieceExtent {
  if (cut.kind.takes === "expression") return { replaced: withSurroundings(cut.first), body: cut.span };
  if (!isStatementList(cut.first.parent)) return { replaced: cut.span, body: cut.span };
  const end = commentsBeside(cut.last).findLast(
    (comment) => !marksRange(comment) && comment.end <= cut.first.parent.end,
  )?.end;
  const above = commentsOn(cut.first);
  const free = above.slice(above.findLastIndex(marksRange) + 1);
  const directive = free.find(governsNextLine);
  const travels = coversHeading(cut) && !opensOuter && !isNumberedStep(cut);
  const start = (travels ? free[0] : directive)?.start ?? cut.span[0];
  const replaced: Span = [start, end ?? cut.span[1]];
  const last = free.at(-1);
  const isAboutAll = name.fromHeading ?? cut.first === cut.last;
  if (!travels || !isAboutAll || directive || !last) return { replaced, body: replaced };
  return { replaced, body: [cut.span[0], replaced[1]], heading: [start, last.end] };
}

/** `// 2. Check the cache` stays above the call, between the steps 1 and 3. */
function isNumberedStep({ nodes, first }: Cut): boolean {
  const numbered = nodes.filter((node) => NUMBERING.test(headingOf(node)));
  return numbered.length === 1 && numbered[0] === first;
}

/** An expression with the parentheses and line breaks that only its length asked for. */
function withSurroundings(expression: ts.Node): Span {
  const { text } = expression.getSourceFile();
  const outer = outermost(expression);
  const around = text.slice(outer.pos, expression.getStart()) + text.slice(expression.end, outer.end);
  if (around.includes("/")) return [expression.getStart(), expression.end];
  const { parent } = outer;
  const isInParentheses =
    (isCondition(outer) && !ts.isConditionalExpression(parent) && !ts.isForStatement(parent)) ||
    ts.isJsxExpression(parent);
  const after = /^\s*(?=[)}])/.exec(text.slice(outer.end, parent.end))?.[0];
  if (isInParentheses && after !== undefined) return [outer.pos, outer.end + after.length];
  return [followsSign(outer) ? outer.pos : outer.getStart(), outer.end];
}

/** Whether an expression stands after `=` or `:`. */
export function followsSign(node: ts.Node): boolean {
  const { parent } = node;
  return ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) || operatorOf(parent) === "=";
}
