import { ts } from "ts-morph";
import { argumentsOf, enter } from "./calls.js";
import { evaluate } from "./evaluate.js";
import { asList } from "./members.js";
import { declarationName, isCall, isFunction, lastName, wrapped } from "./nodes.js";
import type { Call, FunctionSyntax } from "./nodes.js";
import { importedAs } from "./scope.js";
import type { Search } from "./search.js";
import { filled, inside, list, TOP, unknown } from "./values.js";
import type { Env, Slot } from "./values.js";

/** One of the ways in which a piece of code runs. */
export interface Context {
  env: Env;
  /** The calls that lead to it, the outermost first. */
  via: ts.Node[];
}

export const ANYWHERE: Context = { env: TOP, via: [] };
const MAX_LEVELS = 3;

/**
 * Reads a node whose meaning may depend on a loop or a factory around it: once for each item, or for each call.
 * It looks no further out than it must, so a function that is called twice does not define its tools twice.
 */
export function readInContexts<T>(
  node: ts.Node,
  search: Search,
  read: (context: Context) => T[],
  known: (result: T) => boolean,
): T[] {
  let best = read(ANYWHERE);
  for (let levels = 1; levels <= MAX_LEVELS && !best.every(known); levels++) {
    const results = contextsOf(node, levels, search).flatMap(read);
    if (results.filter(known).length > best.filter(known).length) best = results;
  }
  return best;
}

function contextsOf(node: ts.Node, levels: number, search: Search): Context[] {
  const binder = ts.findAncestor(node, (outer) => (outer !== node && ts.isForOfStatement(outer)) || isFunction(outer));
  if (!binder || levels === 0) return [ANYWHERE];
  const around = (outer: ts.Node): Context[] => contextsOf(outer, levels - 1, search);
  if (ts.isForOfStatement(binder)) return around(binder).flatMap((outer) => iterations(binder, outer));
  if (!isFunction(binder)) return [ANYWHERE];
  const iterated = iteratedBy(binder);
  if (iterated) return around(iterated).flatMap((outer) => callbacks(binder, iterated, outer));
  if (binder.parameters.length === 0) return around(binder);
  const calls = callsTo(binder, search).flatMap((call) => around(call).map((outer) => called(binder, call, outer)));
  return calls.length > 0 ? calls : [ANYWHERE];
}

/** The items of a list, with an unknown one for each part that cannot be read. */
function itemsOf(expression: ts.Node, env: Env): Slot[] {
  const { items, gaps } = asList(evaluate(expression, env));
  return [...items, ...gaps.map((gap) => filled(unknown(gap)))];
}

function iterations({ initializer, expression }: ts.ForOfStatement, outer: Context): Context[] {
  const variable = ts.isVariableDeclarationList(initializer) ? initializer.declarations[0] : undefined;
  if (!variable) return [outer];
  return itemsOf(expression, outer.env).map((item) => {
    const env = inside(outer.env);
    env.bindings.set(variable, item.value);
    return { ...outer, env };
  });
}

/** The `list` of `list.map(callback)`. */
function iteratedBy(callback: FunctionSyntax): ts.Node | undefined {
  const call = wrapped(callback).parent;
  if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return undefined;
  return /^(map|flatMap|forEach)$/.test(call.expression.name.text) ? call.expression.expression : undefined;
}

function callbacks(node: FunctionSyntax, iterated: ts.Node, outer: Context): Context[] {
  const closure = { kind: "closure", node, env: outer.env } as const;
  return itemsOf(iterated, outer.env).map((item) => ({
    ...outer,
    env: enter(closure, list(node, [item, filled(unknown(node))]), outer.env),
  }));
}

function called(node: FunctionSyntax, call: Call, outer: Context): Context {
  const callee = evaluate(call.expression, outer.env);
  const closure = callee.kind === "closure" ? callee : ({ kind: "closure", node, env: TOP } as const);
  return { env: enter(closure, argumentsOf(call, outer.env), outer.env), via: [...outer.via, call] };
}

/** The calls of a function, or the `new` expressions of a class. */
export function callsTo(target: ts.Node, search: Search): Call[] {
  const name = declarationName(target);
  const names = (callee: ts.Node): boolean => lastName(callee) === name || importedAs(callee) === name;
  return search(target)
    .filter(isCall)
    .filter(({ expression }) => names(expression) && evaluate(expression).node === target);
}
