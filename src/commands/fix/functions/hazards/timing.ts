import { ts } from "ts-morph";
import type { Cut } from "../cuts/cut.js";
import { predecessorsOf } from "../flow/certainty.js";
import { endsFunction, valueOf } from "../flow/exits.js";
import { mayBeThenable } from "../flow/thenables.js";
import { alwaysWaits, lastWaitBefore, runAtOnceBy, waitsIn } from "../flow/waits.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { ancestorsOf, contains, isAsync, isFunction, lastName, ownNodesIn } from "../tree.js";

/** The `try` or `using` whose clean-up or handler runs when the cut is left. */
export function guardOf({ first, unit }: Pick<Cut, "first" | "unit">): ts.Node | undefined {
  const attempt = ancestorsOf(first, unit).find(
    (each) =>
      ts.isTryStatement(each) &&
      (contains(each.tryBlock, first) || (each.finallyBlock && !contains(each.finallyBlock, first))),
  );
  const disposes = ({ before }: { before: ts.Node }): boolean =>
    ts.isVariableStatement(before) && (before.declarationList.flags & ts.NodeFlags.Using) !== 0;
  return attempt ?? predecessorsOf(first, unit).find(disposes)?.before;
}

export function isLastWork({ cut, ending }: PieceDraft): boolean {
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

/** `return piece()` leaves a loop before the piece is done, and with it closes the generator or the stream. */
export function closedIterator({ checker }: CutSubject, { cut, ending, isAsync }: PieceDraft): Obstacle | undefined {
  if (!isAsync || ending.kind !== "tail" || guardOf(cut)) return undefined;
  const mayCleanUp = ({ expression }: ts.ForOfStatement): boolean => {
    const type = checker.getTypeAtLocation(expression);
    return !checker.isTupleType(type) && !/^(Readonly)?(Array|Map|Set)(Iterator)?$/.test(type.getSymbol()?.name ?? "");
  };
  const loop = ancestorsOf(cut.first, cut.unit).filter(ts.isForOfStatement).find(mayCleanUp);
  return loop && new Obstacle(loop, "the loop would close its iterator while the piece still runs");
}

/** The caller of an async function goes on in its own asynchronous context, whatever the function has entered. */
export function lostContext(subject: CutSubject, { cut, isAsync }: PieceDraft): Obstacle | undefined {
  const enters = (node: ts.Node): boolean => ts.isCallExpression(node) && lastName(node) === "enterWith";
  const entry = isAsync ? ownNodesIn(cut.nodes).find((node) => runAtOnceBy(subject, node).some(enters)) : undefined;
  return entry && new Obstacle(entry, "the context that `enterWith` enters would end with the piece");
}
