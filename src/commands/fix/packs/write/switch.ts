import { ts } from "ts-morph";
import { canComplete, jumpsOutOf } from "../../functions/flow/exits.js";
import { nodesIn } from "../../functions/tree.js";
import { namesOf } from "../../modules/declarations.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import type { Move } from "../plan/move.js";
import { bodyOf, type Arm } from "../read/dispatcher.js";
import { bodySpanOf, keptHeadingOf } from "./handler.js";
import { askingOf, type Asking } from "./lookup.js";
import { block, endOfItem, excerpt, indented } from "./text.js";

/**
 * Takes arms out of a switch, and the switch too once it has only `default` left. A first lookup goes before it where
 * handlers return, and otherwise into `default`. `inner` are other edits, which may lie in there.
 */
export function switchEdits(
  move: Move,
  node: ts.SwitchStatement,
  arms: readonly Arm[],
  inner: readonly Edit[],
): Edit[] {
  const { source, protocol, lookup, style } = move.server;
  const { clauses } = node.caseBlock;
  const indent = indentAt(source.text, node.getStart());
  const fallback = clauses.find(ts.isDefaultClause);
  const isGone = (clause: ts.Node): boolean =>
    arms.some(({ head, holder }) => head.pos <= clause.pos && clause.end <= holder.end);
  const breaks = fallback ? jumpsOutOf(bodyOf(fallback).body).some(ts.isBreakStatement) : false;
  if (!breaks && clauses.every((clause) => clause === fallback || isGone(clause))) {
    const text = statementsFor(move, fallback, inner, indent, hidesNames(node, fallback));
    const outside = inner.filter(({ start }) => start <= node.getStart() || start >= node.end);
    return [...outside, { start: text ? node.getStart() : node.pos, end: node.end, text }];
  }
  const removals = arms.map((arm) => removalOf(move, node, arm));
  const firstLeft = clauses.find((clause) => !isGone(clause));
  const blank = firstLeft && firstLeft !== clauses[0] ? blankLinesAbove(firstLeft, clauses) : [];
  const edits = [...inner, ...removals, ...blank];
  if (lookup) return edits;
  if (protocol.ending === "return") {
    const asking = askingOf(move, indent + style.indent);
    return [
      ...edits,
      insert(node.getStart(), indented(`${asking.lookup}\n${ifFound(move, asking, indent)}\n\n`, indent) + indent),
    ];
  }
  return [...edits, defaultEdit(move, node, fallback, !clauses.slice(-1).some(isGone))];
}

/** `if (handler)` with the calls. `indent` is where it will stand. */
export function ifFound({ server }: Move, { handler, calls }: Asking, indent: string): string {
  const line = `if (${handler}) ${calls.join("\n")}`;
  const fits = !line.includes("\n") && indent.length + line.length <= server.style.width;
  return fits ? line : `if (${handler}) ${block(calls, server.style)}`;
}

/** Whether a block declares a name that the statements around `node` use. */
export function hidesNames(node: ts.Node, holder: ts.DefaultClause | ts.Statement | undefined): boolean {
  const declared = holder ? bodyOf(holder).body.flatMap(namesOf) : [];
  const around = nodesIn([node.parent], (each) => each !== node);
  return around.some((each) => ts.isIdentifier(each) && declared.includes(each.text));
}

/** What runs for any name that has no case: the lookup if it is new, and the old `default`. */
function statementsFor(
  move: Move,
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
  const join = (lines: string[]): string => lines.filter(Boolean).join(`\n${indent}`);
  if (lookup) return oldText;
  const nested = askingOf(move, indent + style.indent);
  const found = indented(ifFound(move, nested, indent), indent);
  if (old.body.length === 0) return join([nested.lookup, found]);
  if (canComplete(old.body)) {
    const both = `if (${nested.handler}) ${indented(block(nested.calls, style), indent)} else ${oldBlock}`;
    return join(protocol.ending === "return" ? [nested.lookup, found, oldText] : [nested.lookup, both]);
  }
  const { lookup: asking, handler, calls } = askingOf(move, indent);
  const line = `if (!${handler}) ${oldAt(indent)}`;
  const isShort = old.body.length === 1 && !/\n|\/\//.test(line) && indent.length + line.length <= style.width;
  return join([
    asking,
    isShort ? line : `if (!${handler}) ${oldBlock}`,
    ...calls.map((call) => indented(call, indent)),
  ]);
}

function defaultEdit(
  move: Move,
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

function removalOf(move: Move, node: ts.SwitchStatement, arm: Arm): Edit {
  const { clauses } = node.caseBlock;
  const previous = clauses[clauses.findIndex((clause) => clause === arm.head) - 1];
  const start = previous ? endOfItem(previous) : clauses.pos;
  return { start: keptHeadingOf(move, arm).at(-1)?.[1] ?? start, end: endOfItem(arm.holder), text: "" };
}

function blankLinesAbove(clause: ts.Node, clauses: readonly ts.Node[]): Edit[] {
  const start = endOfItem(clauses[clauses.indexOf(clause) - 1] ?? clause);
  const blank = /^([ \t]*\n)+(?=[ \t]*\n)/.exec(clause.getSourceFile().text.slice(start, clause.getStart()))?.[0];
  return blank ? [{ start, end: start + blank.length, text: "" }] : [];
}
