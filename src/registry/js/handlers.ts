import { ts } from "ts-morph";
import type { Handler } from "../model.js";
import { isVariadic, usesOfValue, usesThrough } from "./arguments.js";
import type { ArgumentUse } from "./arguments.js";
import { apply, parametersOf } from "./calls.js";
import { functionIn, INVOCATION_KEYS, writtenAs } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { originOf } from "./exports.js";
import { fieldUsesIn } from "./instances.js";
import { memberOf } from "./members.js";
import { namedAt, ownName, unwrap } from "./nodes.js";
import { sizeOf } from "./reading.js";
import { usesOf } from "./scope.js";
import { inside, list, TOP } from "./values.js";
import type { Closure, Slot } from "./values.js";

/** What a handler is made of, whichever tool it belongs to. */
export type Body = Pick<Handler, "statements" | "reads" | "borrows" | "escapes">;

export const ARGUMENTS_NAME = /^_?(raw|tool)?_?(args|arguments|params|parameters|input|payload)$/i;
const CONTEXT_NAME = /^_?(deps|ctx|context|extra|services|client|server|name|toolName)$/;

/** The keys under which frameworks wrap the arguments. */
const ENVELOPES = [["params", "arguments"], ["params"], ["context"], ["input"], ["args"], ["arguments"]];

/** The function that a slot holds. `declared` are its tool's keys, which tell where the arguments arrive. */
export function bodyOf(field: Slot, declared: readonly string[]): Body {
  const value = functionIn(field).value();
  const inner = wrappedFunction(writtenAs(field));
  const closure = value.kind === "closure" ? value : inner;
  if (!closure) return { statements: null, reads: [], borrows: [], escapes: true };
  if (ts.isMethodDeclaration(closure.node) && INVOCATION_KEYS.includes(ownName(closure.node) ?? ""))
    return invocationBody(closure);
  const body = summarise(usesOfArguments(receiverOf(closure), declared), sizeOf((inner ?? closure).node));
  // A wrapper that could not be followed may read any argument.
  return { ...body, escapes: body.escapes || closure !== value };
}

/** The function in `withRoot(async () => ...)`, through any number of wrappers and constants. */
export function wrappedFunction(expression: ts.Node, seen: readonly ts.Node[] = []): Closure | undefined {
  const node = unwrap(expression);
  if (seen.includes(node)) return undefined;
  const origin = ts.isIdentifier(node) ? originOf(node) : undefined;
  const inner = origin && ts.isVariableDeclaration(origin) && origin.initializer ? [origin.initializer] : [];
  const candidates = ts.isCallExpression(node) ? node.arguments.toReversed() : inner;
  for (const candidate of candidates) {
    const found = wrappedFunction(candidate, [...seen, node]);
    if (found) return found;
  }
  const value = evaluate(node);
  return value.kind === "closure" ? value : undefined;
}

/** A wrapper such as `(...all) => run(...all)` leaves the arguments to `run`. */
function receiverOf(closure: Closure, seen: readonly ts.Node[] = []): Closure {
  const [rest] = parametersOf(closure.node);
  const [use, ...others] = rest?.dotDotDotToken ? usesOf(rest) : [];
  if (!use || others.length > 0 || !ts.isSpreadElement(use.parent)) return closure;
  const call = use.parent.parent;
  if (!ts.isCallExpression(call) || call.arguments[0] !== use.parent) return closure;
  const callee = evaluate(call.expression, inside(closure.env));
  return callee.kind === "closure" && !seen.includes(callee.node)
    ? receiverOf(callee, [...seen, callee.node])
    : closure;
}

export function summarise(uses: readonly ArgumentUse[], statements: number, shared: readonly ArgumentUse[] = []): Body {
  const borrows = new Set(
    [...uses.filter(({ kind }) => kind === "write"), ...shared].flatMap((use) => ("key" in use ? use.key : [])),
  );
  const reads = new Map(
    uses.flatMap((use) => (use.kind === "read" ? [[use.at, namedAt(use.key, use.at)] as const] : [])),
  );
  return {
    statements,
    reads: [...reads.values()],
    borrows: [...borrows],
    escapes: [...uses, ...shared].some((use) => !("key" in use)),
  };
}

/** The arguments arrive where most of the declared keys are read, and failing that where convention puts them. */
function usesOfArguments(closure: Closure, declared: readonly string[]): ArgumentUse[] {
  const parameters = parametersOf(closure.node);
  if (isVariadic(closure.node)) return [{ kind: "escape", via: closure.node }];
  const usual =
    parameters.find((parameter) => ARGUMENTS_NAME.test(ownName(parameter) ?? "")) ??
    parameters.find((parameter) => !CONTEXT_NAME.test(ownName(parameter) ?? ""));
  const hits = (uses: ArgumentUse[]): number => countRead(declared, uses);
  const expected = usual ? usesOfParameter(usual, closure, declared) : [];
  if (hits(expected) > 0 || declared.length === 0 || ARGUMENTS_NAME.test((usual && ownName(usual)) ?? ""))
    return expected;
  const others = parameters
    .filter((parameter) => parameter !== usual)
    .map((other) => usesOfParameter(other, closure, declared));
  return others.find((uses) => hits(uses) > 0) ?? expected;
}

function usesOfParameter(
  parameter: ts.ParameterDeclaration,
  { env }: Closure,
  declared: readonly string[],
): ArgumentUse[] {
  const along = (path: string[]): ArgumentUse[] =>
    usesThrough(parameter, { path, env: inside(env, { stack: [] }), seen: [] });
  const direct = along([]);
  const name = ownName(parameter) ?? "";
  if (ARGUMENTS_NAME.test(name)) return direct;
  const present = ENVELOPES.filter(([outer = ""]) => countRead([outer], direct) > 0);
  const better = present.map(along).find((uses) => countRead(declared, uses) > countRead(declared, direct));
  if (better) return better;
  if (countRead(declared, direct) > 0) return direct;
  // With no declared key to go by, `input` is more likely an argument than a wrapper.
  const sure = /^_?req(uest)?$/.test(name)
    ? ["params"]
    : present.findLast(([outer]) => outer === "params" || outer === "context");
  return sure ? along(sure) : direct;
}

function countRead(keys: readonly string[], uses: readonly ArgumentUse[]): number {
  return keys.filter((key) => uses.some((use) => "key" in use && use.key === key)).length;
}

/** A tool class that leaves `execute` to an invocation class, which keeps the arguments in `this.params`. */
function invocationBody(factory: Closure): Body {
  const invocation = apply(factory, list(factory.node, [], [factory.node]), TOP);
  const execute = memberOf(invocation, "execute");
  const holders =
    invocation.kind === "table" ? fieldUsesIn(invocation.node).filter(({ name }) => name.text === "params") : [];
  const uses = holders.flatMap((holder) => usesOfValue(holder, { path: [], env: inside(TOP), seen: [] }));
  // The tool's own validation and the invocation's base class see the arguments too.
  return { ...summarise(uses, sizeOf((execute.kind === "closure" ? execute : factory).node)), escapes: true };
}
