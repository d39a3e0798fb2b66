import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import type { Cut } from "../cuts/cut.js";
import { alwaysDoes, predecessorsOf } from "../flow/certainty.js";
import { endsFunction, following, valueOf } from "../flow/exits.js";
import { touchesOf } from "../flow/state.js";
import { mayBeThenable } from "../flow/values.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import {
  ancestorsOf,
  contains,
  holds,
  isAsync,
  isFunction,
  isLoop,
  isStatementList,
  lastName,
  ownNodesIn,
  spanOf,
} from "../tree.js";

// The caller of a piece that awaits goes on one microtask after the piece's end. These checks keep that from mattering.

function isWait(node: ts.Node): boolean {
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

const alwaysWaits = perSubject(
  (subject: CutSubject, node: ts.Node) => waitsBelow(subject, node).length > 0 && alwaysDoes(node, waitsAtOnce),
);

/** The nearest code that has waited on every path to a node. */
function lastWaitBefore(subject: CutSubject, node: ts.Node, unit: ts.Node): ts.Node | undefined {
  const earlier = predecessorsOf(node, unit).find(({ before }) => alwaysWaits(subject, before))?.before;
  const loop = ancestorsOf(node, unit).find(
    (each) => ts.isForOfStatement(each) && each.awaitModifier && contains(each.statement, node),
  );
  return earlier ?? (loop as ts.ForOfStatement | undefined)?.expression;
}

/** The `try` or `using` whose clean-up or handler runs when the cut is left. */
export function guardOf({ first, unit }: Cut): ts.Node | undefined {
  const attempt = ancestorsOf(first, unit).find(
    (each) =>
      ts.isTryStatement(each) &&
      (contains(each.tryBlock, first) || (each.finallyBlock && !contains(each.finallyBlock, first))),
  );
  const disposes = ({ before }: { before: ts.Node }): boolean =>
    ts.isVariableStatement(before) && (before.declarationList.flags & ts.NodeFlags.Using) !== 0;
  return attempt ?? predecessorsOf(first, unit).find(disposes)?.before;
}

function isLastWork({ cut, ending }: PieceDraft): boolean {
  return ending.kind === "tail" || (ending.kind === "results" && !ending.jump && endsFunction(cut.last));
}

/** A path that did not wait must not begin to. */
export function newWait(subject: CutSubject, draft: PieceDraft): Obstacle | undefined {
  const { cut, exits } = draft;
  const [wait] = waitsIn(subject, cut);
  if (!wait) return undefined;
  if (cut.kind.takes === "expression") return new Obstacle(wait, "`await` stands within an expression");
  if (lastWaitBefore(subject, cut.first, cut.unit)) return undefined;
  if (guardOf(cut)) {
    const waitsFirst = alwaysWaits(subject, cut.first) && isPlainWait(subject, cut.first);
    return waitsFirst ? undefined : new Obstacle(wait, "a `catch` or `finally` that runs at once would have to wait");
  }
  const goingOn = [...exits.quiet, ...exits.loud].filter((jump) => !ts.isReturnStatement(jump));
  const waitsAlways =
    cut.nodes.some((node) => alwaysWaits(subject, node)) &&
    goingOn.every((jump) => lastWaitBefore(subject, jump, cut.unit));
  return isLastWork(draft) || waitsAlways
    ? undefined
    : new Obstacle(wait, "only some paths `await`, and the others would begin to");
}

/** A simple statement that calls none of the project's synchronous functions, which might throw before it waits. */
function isPlainWait({ checker }: CutSubject, statement: ts.Node): boolean {
  const mayThrowAtOnce = (call: ts.CallExpression): boolean => {
    const callee = checker.getResolvedSignature(call)?.declaration;
    return !callee || (isFunction(callee) && !isAsync(callee));
  };
  const isSimple = ts.isVariableStatement(statement) || ts.isExpressionStatement(statement);
  return isSimple && !ownNodesIn([statement]).filter(ts.isCallExpression).some(mayThrowAtOnce);
}

/** What an async piece returns is awaited. A promise that was returned past a `catch` would now be caught by it. */
export function awaitedResults(
  subject: CutSubject,
  { cut, exits, ending, isAsync, outputs }: PieceDraft,
): Obstacle | undefined {
  if (!isAsync) return undefined;
  const named = outputs.find(({ variable }) => variable.name === "then");
  if (named) return new Obstacle(named.inside[0].node, "a result named `then` would be taken for a promise");
  if (ending.kind === "tail" && !guardOf(cut)) return undefined;
  const value = exits.loud.map(valueOf).find((each) => each && mayBeThenable(subject, each));
  return value && new Obstacle(value, "the returned value may be a promise, which would be awaited too early");
}

/** The caller of an async function goes on in its own asynchronous context, whatever the function has entered. */
export function lostContext(_: CutSubject, { cut, isAsync }: PieceDraft): Obstacle | undefined {
  const calls = isAsync ? ownNodesIn(cut.nodes).filter(ts.isCallExpression) : [];
  const entry = calls.find(({ expression }) => lastName(expression) === "enterWith");
  return entry && new Obstacle(entry, "the context that `enterWith` enters would end with the piece");
}

/** Steps on shared state that ran without a pause, as a test and the write that it allows, must not be parted. */
export function partedSteps(subject: CutSubject, draft: PieceDraft): Obstacle | undefined {
  const { cut } = draft;
  if (!draft.isAsync || (isLastWork(draft) && !guardOf(cut))) return undefined;
  const waited =
    cut.nodes.findLast((node) => alwaysWaits(subject, node)) ?? lastWaitBefore(subject, cut.first, cut.unit);
  const resumed = waited && (waitsBelow(subject, waited)[0] ?? waited);
  const before: Span = [resumed ? (isLoop(resumed) ? resumed.pos : resumed.end) : cut.unit.pos, cut.span[1]];
  const after = stretchesAfter(subject, cut);
  const touches = touchesOf(subject, cut.unit);
  const earlier = touches.filter(({ node }) => holds(before, node));
  const clash = touches.find(
    (touch) =>
      after.some((span) => holds(span, touch.node)) &&
      earlier.some(({ state, changes }) => state === touch.state && (changes || touch.changes)),
  );
  return clash && new Obstacle(clash.node, `other code could get between two uses of \`${clash.state}\``);
}

/** What may run after the cut, before the function surely waits again. */
function stretchesAfter(subject: CutSubject, cut: Cut): Span[] {
  const handlers = ancestorsOf(cut.first, cut.unit)
    .filter(ts.isTryStatement)
    .map(({ tryBlock, end }): Span => [tryBlock.end, end]);
  const stretches: Span[] = [];
  for (const node of [cut.last, ...ancestorsOf(cut.last, cut.unit)]) {
    if (isLoop(node) && node !== cut.last) stretches.push(spanOf(node));
    if (!isStatementList(node.parent)) continue;
    for (let next = following(node); next; next = following(next)) {
      const wait = alwaysWaits(subject, next) ? waitsBelow(subject, next).at(-1) : undefined;
      stretches.push([next.pos, (wait ?? next).end]);
      if (wait) return [...handlers, ...stretches];
    }
  }
  return [...handlers, ...stretches];
}
