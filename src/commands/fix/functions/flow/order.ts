import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, isAsync, isFunction, isLoop, isUnit, unitOf, type EnclosingUnit } from "../tree.js";
import { alwaysDoes, predecessorsOf } from "./certainty.js";
import type { Use, Variable } from "./variables.js";

const CALLS_AT_ONCE = /^(forEach|map|flatMap|filter|some|every|find(Last)?(Index)?|reduce(Right)?|sort|toSorted)$/;

/** The function that declares a variable. */
export function ownerOf({ scope }: Variable): EnclosingUnit | undefined {
  return isUnit(scope) ? scope : unitOf(scope);
}

/** Whether a function is only called during the call that it is passed to, as by an array's `map`. */
const runsAtOnce = perSubject(({ checker }: CutSubject, unit: ts.Node): boolean => {
  const call = unit.parent;
  if (!isFunction(unit) || unit.name || unit.asteriskToken || isAsync(unit)) return false;
  if (!ts.isCallExpression(call) || call.arguments[0] !== unit || !ts.isPropertyAccessExpression(call.expression))
    return false;
  const { expression: list, name } = call.expression;
  return CALLS_AT_ONCE.test(name.text) && checker.isArrayType(checker.getTypeAtLocation(list).getNonNullableType());
});

/** The outermost function below `unit` that holds a node and may be called at any later time. */
export function closureOf(subject: CutSubject, node: ts.Node, unit: ts.Node | undefined): ts.Node | undefined {
  // The name of a function declaration stands inside the function's node.
  const from = isFunction(node.parent) && node.parent.name === node ? node.parent : node;
  return ancestorsOf(from, unit).findLast((each) => isUnit(each) && !runsAtOnce(subject, each));
}

/** The earliest offset at which a closure can be had. A function declaration can be called from above. */
export const availableFrom = perSubject(({ uses }: CutSubject, closure: ts.Node): number => {
  if (!ts.isFunctionDeclaration(closure)) return closure.getStart();
  const reached = new Set<ts.Node>([closure]);
  let earliest = closure.getStart();
  // The loop also reaches what it adds: a function that calls this one is a way to it.
  for (const declaration of reached) {
    const mentions = uses.find(({ declares, node }) => declares && node.parent === declaration)?.variable.uses ?? [];
    for (const { node } of mentions.filter(({ declares }) => !declares)) {
      const caller = ancestorsOf(node, unitOf(closure)).findLast(isUnit);
      if (caller && ts.isFunctionDeclaration(caller)) reached.add(caller);
      else earliest = Math.min(earliest, node.getStart());
    }
  }
  return earliest;
});

/** The loops around a node that can go round while one instance of the variable lives. */
export function loopsAround(node: ts.Node, { scope }: Variable): ts.Node[] {
  // `for (let i…)` copies the value to a new `i` for each turn.
  const carriesOver = (loop: ts.Node): boolean => loop !== scope || ts.isForStatement(loop);
  return ancestorsOf(node).filter((each) => isLoop(each) && contains(scope, each) && carriesOver(each));
}

export function sharesLoop(node: ts.Node, use: Use): boolean {
  return loopsAround(node, use.variable).some((loop) => contains(loop, use.node));
}

/** The offset at which a write takes place: after the value has been worked out. */
export function momentOf({ node, declares }: Use): number {
  if (ts.isFunctionDeclaration(node.parent) && declares) return node.parent.parent.pos;
  const isWhole = (each: ts.Node): boolean => ts.isBinaryExpression(each) || ts.isVariableDeclaration(each);
  const whole = ts.findAncestor(
    node,
    (each) => isWhole(each) || (ts.isStatement(each) || isUnit(each) ? "quit" : false),
  );
  return (whole ?? node).end;
}

export function alwaysAssigns(node: ts.Node, { uses }: Variable): boolean {
  const writes = uses.filter((use) => use.writes && !use.reads && contains(node, use.node));
  return alwaysDoes(node, (each) => writes.some((write) => write.node === each)) && writes.length > 0;
}

/** The stretch of text in which the value that the variable has at a node was written, if that is certain. */
export function originAt(node: ts.Node, variable: Variable): Span | undefined {
  const found = predecessorsOf(node, unitOf(node)).find(({ before }) => alwaysAssigns(before, variable));
  return found && [found.before.getStart(), found.upTo.end];
}

export const originOf = perSubject((_: CutSubject, read: Use) => originAt(read.node, read.variable));
