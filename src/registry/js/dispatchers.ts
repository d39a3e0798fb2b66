import { ts } from "ts-morph";
import { isToolName } from "../../syntax/dispatch.js";
import type { WrittenArm, WrittenDispatcher } from "../../syntax/js/tool-reading.js";
import { evaluate } from "./evaluate.js";
import { wrappedFunction } from "./handlers.js";
import { readingOf, versionAt } from "./modules.js";
import { callOf, contains, isAccess, isFunction, isNegation, isReturned, lastName } from "./nodes.js";
import { unwrap, walk, wrapped, type FunctionSyntax } from "./nodes.js";
import { parameterBehind } from "./provenance.js";
import { nodeAt, sizeAcrossFiles, statementAt } from "./reading.js";
import { usesOf } from "./scope.js";
import { textOf } from "./values.js";

/** The code that a dispatcher runs for one label. */
export interface ResolvedArm {
  /** Undefined where the label is computed at run time. */
  name: string | undefined;
  label: ts.Node;
  /** The value that the label is compared with. */
  tested: ts.Node;
  body: readonly ts.Node[];
  statements: number;
}

/** A function that is given a tool's name and runs that tool. */
export interface ResolvedDispatcher {
  node: FunctionSyntax;
  arms: ResolvedArm[];
  /** The maps in which it looks the name up, to call what it finds. */
  maps: ts.Node[];
  /** Where it passes the call on to something that cannot be followed. */
  exits: ts.Node[];
}

/** The dispatchers that the rules see in `files`, and the functions that those pass calls on to. */
export function findDispatchers(files: readonly ts.SourceFile[], nodes: readonly ts.Node[]): ResolvedDispatcher[] {
  const pending = new Map<FunctionSyntax, ResolvedArm[]>();
  for (const written of files.flatMap((file) => writtenIn(file, []))) {
    pending.set(written.node, [...(pending.get(written.node) ?? []), ...written.arms]);
  }
  const reach = (node: FunctionSyntax): void => {
    const found = pending.has(node) ? [] : writtenIn(node.getSourceFile(), [node.end]);
    pending.set(node, pending.get(node) ?? found.filter((each) => each.node === node).flatMap(({ arms }) => arms));
  };
  const served = nodes.flatMap(callToolHandler);
  served.forEach(reach);

  const dispatchers: ResolvedDispatcher[] = [];
  const reached = new Set(served);
  // The loop also reaches what is added to the map.
  for (const [node, arms] of pending) {
    const { maps, exits, callees } = routesOf(node, arms);
    for (const callee of callees) reached.add(callee);
    callees.forEach(reach);
    dispatchers.push({ node, arms, maps, exits });
  }
  return dispatchers.map((each) => (reached.has(each.node) ? withUnseenChoices(each) : each));
}

function writtenIn(file: ts.SourceFile, reached: number[]): Pick<ResolvedDispatcher, "node" | "arms">[] {
  const read = ({ extent, arms: written }: WrittenDispatcher): Pick<ResolvedDispatcher, "node" | "arms">[] => {
    const arms = written.flatMap((arm) => armsOf(file, arm));
    // Arms may stand in a callback of the function that is given the name.
    const given = arms[0] && parameterBehind(arms[0].tested)?.parameter.parent;
    const node = ts.findAncestor(given ?? nodeAt(file, extent), isFunction);
    return node ? [{ node, arms }] : [];
  };
  return readingOf(file)?.dispatchers(reached).flatMap(read) ?? [];
}

function armsOf(file: ts.SourceFile, written: WrittenArm): ResolvedArm[] {
  const tested = unwrap(nodeAt(file, written.tested));
  const body = written.body.map((span) => statementAt(file, span));
  const statements = sizeAcrossFiles(written.size, file);
  return written.labels.map(({ expression }) => {
    const label = nodeAt(file, expression);
    return { name: textOf(evaluate(label)), label, tested, body, statements };
  });
}

function callToolHandler(node: ts.Node): FunctionSyntax[] {
  if (!ts.isCallExpression(node) || lastName(node.expression) !== "setRequestHandler") return [];
  const [request, handler] = node.arguments;
  const closure =
    request && handler && /CallTool|tools\/call/.test(request.getText()) ? wrappedFunction(handler) : undefined;
  return closure ? [closure.node] : [];
}

/** A function that is given calls, and chooses by name in a way that is not taken for dispatch, may handle any tool. */
function withUnseenChoices(dispatcher: ResolvedDispatcher): ResolvedDispatcher {
  const { node, arms, exits } = dispatcher;
  const chooses = (inner: ts.Node): boolean =>
    ts.isSwitchStatement(inner)
      ? holdsToolName(inner.expression, node)
      : ts.isBinaryExpression(inner) &&
        /^[!=]==?$/.test(inner.operatorToken.getText()) &&
        holdsToolName(inner.left, node);
  const choice = arms.length === 0 ? walk(node.body).find(chooses) : undefined;
  return choice ? { ...dispatcher, exits: [...exits, choice] } : dispatcher;
}

/** Unlike `error.name` or `file.name`, the tool's name comes in through a parameter. */
function holdsToolName(expression: ts.Node, owner: FunctionSyntax): boolean {
  const node = unwrap(expression);
  if (!isToolName(lastName(node), versionAt(node))) return false;
  return ts.isIdentifier(node) || parameterBehind(node)?.parameter.parent === owner;
}

/** Where the names that no arm takes go: into a map, on to another function, or out of sight. */
function routesOf(
  node: FunctionSyntax,
  arms: ResolvedArm[],
): Pick<ResolvedDispatcher, "maps" | "exits"> & { callees: FunctionSyntax[] } {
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
function forwardsCall(call: ts.CallExpression, owner: FunctionSyntax, isName: (node: ts.Node) => boolean): boolean {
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
