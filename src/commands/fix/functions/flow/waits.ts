import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import type { Cut } from "../cuts/cut.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, isFunction, isLoop, isStatementList, ownNodesIn, spanOf } from "../tree.js";
import { alwaysDoes, predecessorsOf } from "./certainty.js";
import { following } from "./exits.js";

/** How many calls deep the project's own functions are read. */
const DEEPEST = 2;

export function isWait(node: ts.Node): boolean {
  const isDisposal =
    ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.AwaitUsing.valueOf();
  return isDisposal || waitsAtOnce(node);
}

function waitsAtOnce(node: ts.Node): boolean {
  return ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier !== undefined);
}

const waitsBelow = perSubject((_: CutSubject, node: ts.Node) => ownNodesIn([node]).filter(isWait));

export function waitsIn(subject: CutSubject, { nodes }: Cut): ts.Node[] {
  return nodes.flatMap((node) => waitsBelow(subject, node));
}

export const alwaysWaits = perSubject(
  (subject: CutSubject, node: ts.Node) => waitsBelow(subject, node).length > 0 && alwaysDoes(node, waitsAtOnce),
);

/** The nearest code that has waited on every path to a node. */
export function lastWaitBefore(subject: CutSubject, node: ts.Node, unit: ts.Node): ts.Node | undefined {
  const earlier = predecessorsOf(node, unit).find(({ before }) => alwaysWaits(subject, before))?.before;
  const loop = ancestorsOf(node, unit).find(
    (each) => ts.isForOfStatement(each) && each.awaitModifier && contains(each.statement, node),
  );
  return earlier ?? (loop as ts.ForOfStatement | undefined)?.expression;
}

/** What may have run without a pause when the cut ends. */
export function stretchBefore(subject: CutSubject, cut: Cut): Span {
  const waited =
    cut.nodes.findLast((node) => alwaysWaits(subject, node)) ?? lastWaitBefore(subject, cut.first, cut.unit);
  const resumed = waited && (waitsBelow(subject, waited)[0] ?? waited);
  return [resumed ? (isLoop(resumed) ? resumed.pos : resumed.end) : cut.unit.pos, cut.span[1]];
}

/** What may run after the cut, before the function surely waits again. */
export function stretchesAfter(subject: CutSubject, cut: Cut): Span[] {
  const stretches = ancestorsOf(cut.first, cut.unit)
    .filter(ts.isTryStatement)
    .map(({ tryBlock, end }): Span => [Math.max(tryBlock.end, cut.span[1]), end]);
  for (const node of [cut.last, ...ancestorsOf(cut.last, cut.unit)]) {
    if (isLoop(node) && node !== cut.last) stretches.push(spanOf(node));
    if (!isStatementList(node.parent)) continue;
    for (let next = following(node); next; next = following(next)) {
      const wait = alwaysWaits(subject, next) ? waitsBelow(subject, next).at(-1) : undefined;
      stretches.push([next.pos, (wait ?? next).end]);
      if (wait) return stretches;
    }
  }
  return stretches;
}

/** A node, and for a call of one of the project's functions, what that may run before it surely waits. */
export const runAtOnceBy = perSubject((subject: CutSubject, node: ts.Node) => reachedFrom(subject, node, 0));

function reachedFrom(subject: CutSubject, node: ts.Node, depth: number): ts.Node[] {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const callee = isCall && depth < DEEPEST ? subject.checker.getResolvedSignature(node)?.declaration : undefined;
  const opening = callee && isFunction(callee) ? openingOf(subject, callee) : [];
  return [node, ...opening.flatMap((each) => reachedFrom(subject, each, depth + 1))];
}

const openingOf = perSubject((subject: CutSubject, { body, asteriskToken }: ts.FunctionLikeDeclaration): ts.Node[] => {
  if (!body || asteriskToken) return [];
  const waiting = ts.isBlock(body) ? body.statements.find((each) => alwaysWaits(subject, each)) : undefined;
  const end = waiting && waitsBelow(subject, waiting).at(-1)?.end;
  return ownNodesIn([body]).filter(({ pos }) => pos < (end ?? body.end));
});
