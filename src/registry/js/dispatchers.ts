import { ts } from "ts-morph";
import { isDispatchingName, isToolName } from "../../syntax/dispatch.js";
import { armsIn } from "./arms.js";
import type { Arm } from "./arms.js";
import { evaluate } from "./evaluate.js";
import { wrappedFunction } from "./handlers.js";
import {
  callOf,
  contains,
  declarationName,
  enclosingFunction,
  isAccess,
  isFunction,
  isNegation,
  isReturned,
  lastName,
  unwrap,
  walk,
  wrapped,
} from "./nodes.js";
import type { FunctionNode } from "./nodes.js";
import { parameterBehind } from "./provenance.js";
import { usesOf } from "./scope.js";

/** A function that is given a tool's name and runs that tool. */
export interface Dispatcher {
  node: FunctionNode;
  arms: Arm[];
  /** The maps in which it looks the name up, to call what it finds. */
  maps: ts.Node[];
  /** Where it passes the call on to something that cannot be followed. */
  exits: ts.Node[];
}

/** How much of a dispatcher's look a function must still have, given how it was come across. */
type Evidence = "certain" | "named" | "shape";

/**
 * The dispatchers among `nodes`, and those that they pass calls on to.
 * `known` are the defined tools, which tell a dispatcher from any other switch on a name.
 */
export function findDispatchers(
  nodes: readonly ts.Node[],
  configured: readonly FunctionNode[],
  known: ReadonlySet<string>,
): Dispatcher[] {
  const pending = new Map<FunctionNode, Evidence>();
  for (const node of [...configured, ...nodes.flatMap(callToolHandler)]) pending.set(node, "certain");
  const dispatchers: Dispatcher[] = [];
  const claimed = new Set<ts.Node>();
  const read = (node: FunctionNode, evidence: Evidence): void => {
    const arms = armsIn(node.body, (found) =>
      dispatches(found, node, configured.includes(node) ? "any" : evidence, known),
    );
    const routes = evidence === "shape" && arms.length === 0 ? undefined : routesOf(node, arms);
    if (!routes || arms.some(({ label }) => claimed.has(label))) return;
    for (const { label } of arms) claimed.add(label);
    for (const next of routes.callees) if (!pending.has(next)) pending.set(next, "named");
    dispatchers.push({ node, arms, maps: routes.maps, exits: routes.exits });
  };
  for (const node of nodes.filter(isFunction))
    if (!pending.has(node) && isNamedLikeOne(node)) pending.set(node, "named");
  const switchers = nodes.filter(ts.isSwitchStatement).flatMap((node) => enclosingFunction(node) ?? []);
  for (const [node, evidence] of pending) read(node, evidence);
  for (const node of new Set(switchers)) if (!pending.has(node)) read(node, "shape");
  return dispatchers;
}

function callToolHandler(node: ts.Node): FunctionNode[] {
  if (!ts.isCallExpression(node) || lastName(node.expression) !== "setRequestHandler") return [];
  const [request, handler] = node.arguments;
  const closure =
    request && handler && /CallTool|tools\/call/.test(request.getText()) ? wrappedFunction(handler) : undefined;
  return closure ? [closure.node] : [];
}

function isNamedLikeOne(node: FunctionNode): boolean {
  const name = declarationName(node);
  const isThatFunction = !ts.isCallExpression(wrapped(node).parent) || !enclosingFunction(node);
  return isThatFunction && isDispatchingName(name);
}

function dispatches(arms: Arm[], owner: FunctionNode, evidence: Evidence | "any", known: ReadonlySet<string>): boolean {
  const [first] = arms;
  if (!first) return false;
  const isSwitch = ts.isCaseClause(first.label.parent);
  const named = holdsToolName(first.tested, owner);
  if (!named && !isSwitch && evidence !== "any") return false;
  const namesATool = arms.some(({ name }) => name !== undefined && known.has(name));
  if (evidence === "shape") return named && isSwitch && namesATool && arms.filter(awaits).length * 2 >= arms.length;
  if (evidence === "any") return named || namesATool;
  if (!named) return namesATool;
  return evidence === "certain" || namesATool || arms.some(awaits);
}

function awaits({ body }: Arm): boolean {
  return body.some((statement) => walk(statement).some(ts.isAwaitExpression));
}

/** Unlike `error.name` or `file.name`, the tool's name comes in through a parameter. */
function holdsToolName(expression: ts.Node, owner: FunctionNode): boolean {
  const node = unwrap(expression);
  if (!isToolName(lastName(node))) return false;
  return ts.isIdentifier(node) || parameterBehind(node)?.parameter.parent === owner;
}

/** Where the names that no arm takes go: into a map, on to another function, or out of sight. */
function routesOf(node: FunctionNode, arms: Arm[]): Pick<Dispatcher, "maps" | "exits"> & { callees: FunctionNode[] } {
  const bodies = new Set(arms.flatMap((arm) => arm.body));
  const outside = walk(node.body, (inner) => !bodies.has(inner)).filter((inner) => !bodies.has(inner));
  const isName = (inner: ts.Node): boolean => holdsToolName(inner, node);
  const maps = outside.flatMap((inner) => (isInvoked(inner) ? lookedUpIn(inner, isName) : []));
  const forwards = outside.filter(ts.isCallExpression).filter((call) => forwardsCall(call, node, isName));
  const targets = forwards.map((call) => ({ call, callee: evaluate(call.expression).node }));
  const callees = targets.map(({ callee }) => callee).filter(isFunction);
  const unseen = targets.filter(({ callee }) => !isFunction(callee)).map(({ call }) => call);
  const families = outside
    .filter(ts.isIfStatement)
    .filter((inner) => takesFamily(inner, isName) && !targets.some(({ call }) => contains(inner.thenStatement, call)));
  return { maps, callees, exits: [...unseen, ...families.map((inner) => inner.expression)] };
}

/** The `map` of `map[name]`, `map.get(name)` and `map.find((tool) => tool.name === name)`. */
function lookedUpIn(node: ts.Node, isName: (node: ts.Node) => boolean): ts.Node[] {
  if (ts.isElementAccessExpression(node)) return isName(node.argumentExpression) ? [node.expression] : [];
  if (!ts.isCallExpression(node) || !node.arguments.some((argument) => walk(argument).some(isName))) return [];
  const callee = node.expression;
  return [ts.isPropertyAccessExpression(callee) && callee.name.text === "get" ? callee.expression : node];
}

/** Whether a value is called, or its `execute` is, at once or through a variable. */
function isInvoked(node: ts.Node): boolean {
  const { parent } = wrapped(node);
  if (ts.isVariableDeclaration(parent) && parent.initializer === wrapped(node)) return usesOf(parent).some(isInvoked);
  const member = isAccess(parent) && /^(execute|handler|handle|run|invoke|call|func)$/.test(lastName(parent));
  return callOf(member ? parent : node) !== undefined;
}

/** `return route(name, args)` or `result = await route(request)`, unlike `return unknownTool(name)`. */
function forwardsCall(call: ts.CallExpression, owner: FunctionNode, isName: (node: ts.Node) => boolean): boolean {
  const { parent } = wrapped(call);
  const awaited = ts.isAwaitExpression(call.parent) && !ts.isExpressionStatement(parent);
  if (!isReturned(call) && !(awaited && isFunction(evaluate(call.expression).node))) return false;
  if (ts.findAncestor(call, ts.isCatchClause)) return false;
  const given = call.arguments.filter((argument) => parameterBehind(argument)?.parameter.parent === owner);
  if (call.arguments.some(isName))
    return (
      given.some((argument) => !isName(argument)) ||
      call.arguments.some((argument) => /^(args|params|input)$/.test(lastName(argument)))
    );
  return given.some(
    (argument) => /^(req|request|call|toolCall)$/.test(lastName(argument)) || /\.params$/.test(argument.getText()),
  );
}

/** `if (name.startsWith("git_")) return await runGit(args)` handles tools that it does not name. */
function takesFamily({ expression, thenStatement }: ts.IfStatement, isName: (node: ts.Node) => boolean): boolean {
  const test = unwrap(expression);
  if (isNegation(test) || !ts.isCallExpression(test) || !walk(test).some(isName)) return false;
  return walk(thenStatement).some(
    (node) =>
      ts.isCallExpression(node) &&
      isReturned(node) &&
      node.arguments.some((argument) => parameterBehind(argument) !== undefined && !isName(argument)),
  );
}
