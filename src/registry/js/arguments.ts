import { ts } from "ts-morph";
import { remembered } from "../../collections.js";
import { argumentsOf, enter, parametersOf } from "./calls.js";
import { evaluate, keyOf } from "./evaluate.js";
import {
  callOf,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isOperation,
  isReturned,
  lastName,
  returnsOf,
  unwrap,
  walk,
  wrapped,
} from "./nodes.js";
import type { Access, Call, FunctionSyntax } from "./nodes.js";
import { declarationOf, isCode, isReference, usesOf } from "./scope.js";
import { textOf } from "./values.js";
import type { Closure, Env } from "./values.js";

const { SyntaxKind } = ts;
const MAX_DEPTH = 6;
/** One such as `normalizeKeys` renames the arguments, so its result is something else. */
const SANITISER = /^(saniti[sz]e|normali[sz]e|clean|scrub|strip|coerce|structuredClone)(?!.*(Keys|Case))/;

/** One thing that a function does with a tool's arguments. */
export type ArgumentUse = { /** Where it happens in the function that was asked about. */ via: ts.Node } & (
  | { kind: "read" | "write"; key: string; at: ts.Node }
  | { kind: "escape" }
  | { kind: "return"; path: readonly string[] }
);

export interface Trail {
  /** The keys that still lead from the value at hand to the arguments, as `params.arguments` does from a request. */
  path: readonly string[];
  env: Env;
  /** The declarations that the value has passed through. */
  seen: readonly ts.Node[];
}

/** Follows the arguments from the parameter or variable that holds them, through aliases and into the project's functions. */
export function usesThrough(
  declaration: ts.ParameterDeclaration | ts.VariableDeclaration | ts.BindingElement,
  trail: Trail,
): ArgumentUse[] {
  if (trail.seen.includes(declaration)) return [];
  const next = { ...trail, seen: [...trail.seen, declaration] };
  const { name } = declaration;
  if (ts.isIdentifier(name)) return usesOfVariable(usesOf(declaration), next);
  return ts.isObjectBindingPattern(name)
    ? name.elements.flatMap((element) => destructured(element, next))
    : escape(name);
}

/** After `args = convert(args)`, the variable may have other keys than the schema. */
function usesOfVariable(mentions: readonly ts.Node[], trail: Trail): ArgumentUse[] {
  const uses = mentions.flatMap((mention) => usesOfValue(mention, trail));
  const keepsArguments = (value: ts.Node): boolean => value.getText() === "{}" || uses.some(({ via }) => via === value);
  const replaced = mentions
    .map(({ parent }) => parent)
    .filter(isAssignment)
    .find(({ left, right }) => mentions.includes(left) && !keepsArguments(right));
  return replaced ? [...uses.filter(({ via }) => via.pos < replaced.end), ...escape(replaced)] : uses;
}

/** Follows the arguments from an expression that yields them. */
export function usesOfValue(value: ts.Node, trail: Trail): ArgumentUse[] {
  const node = wrapped(value);
  const { parent } = node;
  if (isAccess(parent) && parent.expression === node) return accessed(parent, trail);
  if (ts.isVariableDeclaration(parent)) return usesThrough(parent, trail);
  if (isCall(parent)) return passed(parent, node, trail);
  if (ts.isSpreadAssignment(parent)) return copied(parent.parent, trail);
  if (ts.isBinaryExpression(parent)) return operated(parent, node, trail);
  if (ts.isConditionalExpression(parent)) return parent.condition === node ? [] : usesOfValue(parent, trail);
  if (isReturned(node)) return [{ kind: "return", path: trail.path, via: node }];
  return onlyTests(parent) ? [] : escape(node);
}

/** Whether a function can get at its arguments other than through named parameters. */
export const isVariadic = remembered((node: FunctionSyntax): boolean => {
  const isArguments = (inner: ts.Node): boolean => isReference(inner) && inner.text === "arguments";
  return node.parameters.some((parameter) => parameter.dotDotDotToken) || walk(node.body, isCode).some(isArguments);
});

function escape(via: ts.Node): ArgumentUse[] {
  return [{ kind: "escape", via }];
}

function onlyTests(node: ts.Node): boolean {
  return [
    ts.isIfStatement,
    ts.isPrefixUnaryExpression,
    ts.isTypeOfExpression,
    ts.isVoidExpression,
    ts.isExpressionStatement,
  ].some((is) => is(node));
}

function destructured(element: ts.BindingElement, trail: Trail): ArgumentUse[] {
  if (element.dotDotDotToken) return usesThrough(element, trail);
  const key = keyOf(element, trail.env);
  const [step, ...path] = trail.path;
  if (key === undefined) return escape(element);
  if (step === undefined) return [{ kind: "read", key, at: element, via: element }];
  return key === step ? usesThrough(element, { ...trail, path }) : [];
}

function accessed(access: Access, trail: Trail): ArgumentUse[] {
  const key = keyOf(access, trail.env);
  const [step, ...path] = trail.path;
  if (key === undefined) return escape(access);
  if (step !== undefined) return key === step ? usesOfValue(access, { ...trail, path }) : [];
  if (callOf(access)) return escape(access);
  const { parent } = access;
  const writes =
    ts.isDeleteExpression(parent) || (isOperation(parent, SyntaxKind.EqualsToken) && parent.left === access);
  return [{ kind: writes ? "write" : "read", key, at: whereKeyed(access, trail.env), via: access }];
}

/** In a function like `field(args, "title")`, the read belongs to the call that names the key. */
function whereKeyed(access: Access, env: Env): ts.Node {
  const key = ts.isElementAccessExpression(access) ? unwrap(access.argumentExpression) : undefined;
  const declaration = key && ts.isIdentifier(key) ? declarationOf(key) : undefined;
  return key && declaration && ts.isParameter(declaration) ? evaluate(key, env).node : access;
}

/** `{ ...args, root }` is the arguments, with one more that the schema need not declare. */
function copied(copy: ts.ObjectLiteralExpression, trail: Trail): ArgumentUse[] {
  const added = copy.properties.flatMap((property): ArgumentUse[] => {
    const key = ts.isSpreadAssignment(property) ? undefined : keyOf(property, trail.env);
    return key === undefined ? [] : [{ kind: "write", key, at: property, via: property }];
  });
  return [...added, ...usesOfValue(copy, trail)];
}

function operated(operation: ts.BinaryExpression, operand: ts.Node, trail: Trail): ArgumentUse[] {
  const isLeft = operation.left === operand;
  if (isAssignment(operation)) return isLeft ? [] : escape(operand);
  switch (operation.operatorToken.kind) {
    case SyntaxKind.QuestionQuestionToken:
    case SyntaxKind.BarBarToken:
      return usesOfValue(operation, trail);
    case SyntaxKind.AmpersandAmpersandToken:
      return isLeft ? [] : usesOfValue(operation, trail);
    case SyntaxKind.InKeyword: {
      const key = textOf(evaluate(operation.left, trail.env));
      if (trail.path.length > 0) return [];
      return key === undefined ? escape(operand) : [{ kind: "read", key, at: operation, via: operation }];
    }
    default:
      return [];
  }
}

function passed(call: Call, argument: ts.Node, trail: Trail): ArgumentUse[] {
  const name = lastName(call.expression);
  if (name === "isArray") return [];
  const parsed = parsedBy(call, trail.env);
  if (parsed) return usesOfValue(call, { ...trail, path: [...parsed, ...trail.path] });
  const callee = evaluate(call.expression, trail.env);
  if (SANITISER.test(name) && !(callee.kind === "closure" && reshapes(callee.node))) return usesOfValue(call, trail);
  return callee.kind === "closure" ? followed(call, argument, callee, trail) : escape(argument);
}

/** The path from the result of a schema's `parse` to the arguments, if that is what this call is. */
function parsedBy({ expression }: Call, env: Env): string[] | undefined {
  const method = /^(safeP|p)arse(Async)?$/.exec(lastName(expression));
  const schema = method && ts.isPropertyAccessExpression(expression) ? evaluate(expression.expression, env) : undefined;
  if (schema?.kind !== "schema" || schema.transforms) return undefined;
  return method?.[1] === "safeP" ? ["data"] : [];
}

function reshapes(node: FunctionSyntax): boolean {
  return returnsOf(node)
    .map(unwrap)
    .some((result) => ts.isObjectLiteralExpression(result) && result.properties.length > 0);
}

function followed(call: Call, argument: ts.Node, callee: Closure, trail: Trail): ArgumentUse[] {
  const given: readonly ts.Node[] = call.arguments ?? [];
  const parameter = parametersOf(callee.node)[given.indexOf(argument)];
  const scattered = given.some(ts.isSpreadElement) || isVariadic(callee.node);
  if (scattered || trail.env.stack.length > MAX_DEPTH) return escape(argument);
  if (!parameter) return [];
  const env = enter(callee, argumentsOf(call, trail.env), trail.env);
  const uses = usesThrough(parameter, { ...trail, env });
  const results = new Map<string, readonly string[]>();
  const inner = uses.flatMap((use): ArgumentUse[] => {
    if (use.kind !== "return") return [{ ...use, via: call }];
    if (enclosingFunction(use.via) !== callee.node) return escape(call);
    results.set(use.path.join("."), use.path);
    return [];
  });
  return [...inner, ...[...results.values()].flatMap((path) => usesOfValue(call, { ...trail, path }))];
}
