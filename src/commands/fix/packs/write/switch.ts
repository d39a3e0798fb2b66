import { ts } from "ts-morph";
import { commentsAbove } from "../../functions/comments.js";
import { canComplete, jumpsOutOf } from "../../functions/flow/exits.js";
import { nodesIn } from "../../functions/tree.js";
import { namesOf } from "../../modules/declarations.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import type { CaseMove } from "../plan/move.js";
import { bodyOf, type CaseArm } from "../read/dispatcher.js";
import { bodySpanOf, keptHeadingOf } from "./comments.js";
import { callStatementsOf, handlerVariableOf, ifFound, lookupStatementOf } from "./lookup.js";
import { endOfItem, excerpt, indented } from "./text.js";

/**
 * Takes arms out of a switch, and the switch too once it has only `default` left. A first lookup goes before it where
 * handlers return, and otherwise into `default`. `inner` are other edits, which may lie in there.
 */
export function switchEdits(
  move: CaseMove,
  node: ts.SwitchStatement,
  arms: readonly CaseArm[],
  inner: readonly Edit[],
): Edit[] {
  const { source, protocol, lookup } = move.server;
  const { clauses } = node.caseBlock;
  const indent = indentAt(source.text, node.getStart());
  const fallback = clauses.find(ts.isDefaultClause);
  const isGone = (clause: ts.Node): boolean =>
    arms.some(({ head, holder }) => head.pos <= clause.pos && clause.end <= holder.end);
  const breaks = fallback ? jumpsOutOf(bodyOf(fallback).body).some(ts.isBreakStatement) : false;
  if (!breaks && clauses.every((clause) => clause === fallback || isGone(clause))) {
    const comments = fallback ? commentsAbove(fallback).map((comment) => `${comment.text}\n${indent}`) : [];
    const text = comments.join("") + statementsFor(move, fallback, inner, indent, hidesNames(node, fallback));
    const outside = inner.filter(({ start }) => start <= node.getStart() || start >= node.end);
    return [...outside, { start: text ? node.getStart() : node.pos, end: node.end, text }];
  }
  const removals = arms.map((arm) => removalOf(move, node, arm));
  const firstLeft = clauses.find((clause) => !isGone(clause));
  const blank = firstLeft && firstLeft !== clauses[0] ? blankLinesAbove(firstLeft, clauses) : [];
  const edits = [...inner, ...removals, ...blank];
  if (lookup) return edits;
  if (protocol.ending !== "return")
    return [...edits, defaultEdit(move, node, fallback, !clauses.slice(-1).some(isGone))];
  const asking = `${lookupStatementOf(move)}\n${ifFound(move, indent)}\n\n`;
  return [...edits, insert(node.getStart(), indented(asking, indent) + indent)];
}

/** Whether a block declares a name that the statements around `node` use. */
export function hidesNames(node: ts.Node, holder: ts.DefaultClause | ts.Statement | undefined): boolean {
  const declared = holder ? bodyOf(holder).body.flatMap(namesOf) : [];
  const around = nodesIn([node.parent], (each) => each !== node);
  return around.some((each) => ts.isIdentifier(each) && declared.includes(each.text));
}

/** What runs for any name that has no case: the lookup if it is new, and the old `default`. */
function statementsFor(
  move: CaseMove,
  fallback: ts.DefaultClause | undefined,
  inner: readonly Edit[],
  indent: string,
  braced: boolean,
): string {
  const { style, lookup, protocol } = move.server;
  const old = fallback ? bodyOf(fallback) : { body: [], closing: undefined };
  const oldAt = (at: string): string => excerpt(old.body, bodySpanOf(old), inner, at);
  const oldBlock = `{\n${indent}${style.indent}${oldAt(indent + style.indent)}\n${indent}}`;
  const oldText = braced ? oldBlock : oldAt(indent);
  if (lookup) return oldText;
  const afterLookup = (...statements: string[]): string => [lookupStatementOf(move), ...statements].join(`\n${indent}`);
  const found = (withElse: boolean): string => indented(ifFound(move, indent, withElse), indent);
  if (old.body.length === 0) return afterLookup(found(false));
  if (canComplete(old.body))
    return protocol.ending === "return"
      ? afterLookup(found(false), oldText)
      : afterLookup(`${found(true)} else ${oldBlock}`);
  const test = `if (!${handlerVariableOf(move)}) `;
  const line = test + oldAt(indent);
  const isShort = old.body.length === 1 && !/\n|\/\//.test(line) && indent.length + line.length <= style.width;
  const calls = callStatementsOf(move, indent).map((statement) => indented(statement, indent));
  return afterLookup(isShort ? line : test + oldBlock, ...calls);
}

function defaultEdit(
  move: CaseMove,
  node: ts.SwitchStatement,
  fallback: ts.DefaultClause | undefined,
  isLastKept: boolean,
): Edit {
  const { source, style } = move.server;
  const { clauses } = node.caseBlock;
  const last = clauses.at(-1) ?? node;
  const outer = indentAt(source.text, (fallback ?? last).getStart());
  const indent = outer + style.indent;
  const closing = fallback && fallback !== last ? `\n${indent}break${style.semicolon}` : "";
  const text = `default: {\n${indent}${statementsFor(move, fallback, [], indent, false)}${closing}\n${outer}}`;
  if (fallback)
    return { start: fallback.getStart(), end: Math.max(fallback.end, bodySpanOf(bodyOf(fallback))[1]), text };
  const runsOff = isLastKept && canComplete(clauses.at(-1)?.statements ?? []);
  return insert(endOfItem(last), `${runsOff ? `\n${indent}break${style.semicolon}` : ""}\n${outer}${text}`);
}

function removalOf(move: CaseMove, node: ts.SwitchStatement, arm: CaseArm): Edit {
  const { clauses } = node.caseBlock;
  const previous = clauses[clauses.findIndex((clause) => clause === arm.head) - 1];
  const start = previous ? endOfItem(previous) : clauses.pos;
  return { start: keptHeadingOf(move, arm).at(-1)?.end ?? start, end: endOfItem(arm.holder), text: "" };
}

function blankLinesAbove(clause: ts.Node, clauses: readonly ts.Node[]): Edit[] {
  const start = endOfItem(clauses[clauses.indexOf(clause) - 1] ?? clause);
  const blank = /^([ \t]*\n)+(?=[ \t]*\n)/.exec(clause.getSourceFile().text.slice(start, clause.getStart()))?.[0];
  return blank ? [{ start, end: start + blank.length, text: "" }] : [];
}
