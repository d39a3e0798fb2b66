import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import { commentsBeside, commentsOn, governsNextLine, headingOf, marksRange, NUMBERING } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { isCondition, outermost } from "../cuts/expressions.js";
import { preceding } from "../flow/exits.js";
import { coversHeading, hasHeadedElse } from "../names/headings.js";
import type { Name } from "../names/index.js";
import { phraseOf } from "../names/phrases.js";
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
  const travels = coversHeading(cut) && !opensOuter && !speaksOfCaller(cut, name);
  const start = (travels ? free[0] : directive)?.start ?? cut.span[0];
  const replaced: Span = [start, end ?? cut.span[1]];
  const last = free.at(-1);
  if (!travels || !isAboutAll(cut, name) || directive || !last) return { replaced, body: replaced };
  return { replaced, body: [cut.span[0], replaced[1]], heading: [start, last.end] };
}

function isAboutAll({ first, last }: Cut, { fromHeading }: Name): boolean {
  return fromHeading ?? (first === last && !hasHeadedElse(first));
}

const ORDER =
  /^(first|then|next|finally)\b|\b(must|ha(s|ve) to|needs? to)\b.*\b(before|after|first|last)\b|\b(above|below)\b|^[-=]{3}/is;

/** A step's number, its place in the order and the title of a branch mean something only where the call is. */
function speaksOfCaller({ nodes, first }: Cut, name: Name): boolean {
  const [heading = "", ...later] = nodes.map(headingOf);
  if (NUMBERING.test(heading) || ORDER.test(heading)) return !later.some((each) => NUMBERING.test(each));
  const { isTitle, isOrder } = phraseOf(heading);
  return !name.fromHeading && isTitle && !isOrder && !heading.includes("\n") && !preceding(first);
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
