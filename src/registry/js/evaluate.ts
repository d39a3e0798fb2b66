import { ts } from "ts-morph";
import { evaluateCall } from "./calls.js";
import { valueOfDeclaration } from "./declarations.js";
import { originOf } from "./exports.js";
import { evaluateNew, thisAt } from "./instances.js";
import { listOf, tableOf } from "./literals.js";
import { memberOf } from "./members.js";
import { isAccess, isFunction, isNegation, ownName, unwrap } from "./nodes.js";
import type { Access } from "./nodes.js";
import { concatenate, scalar, textOf, TOP, truthOf, unknown } from "./values.js";
import type { Env, Scalar, Value } from "./values.js";

const { SyntaxKind } = ts;

const KEYWORDS = new Map<ts.SyntaxKind, Scalar["value"]>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

/** What an expression is known to be. It never guesses: whatever depends on running the program is `unknown`. */
export function evaluate(expression: ts.Node, env: Env = TOP): Value {
  const node = unwrap(expression);
  return evaluateLiteral(node, env) ?? evaluateOperation(node, env) ?? unknown(node);
}

/** The key that a property is declared or accessed by. */
export function keyOf(node: Access | ts.NamedDeclaration, env: Env): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (ts.isElementAccessExpression(node)) return asKey(evaluate(node.argumentExpression, env));
  const name = (ts.isBindingElement(node) ? node.propertyName : undefined) ?? node.name;
  if (name && ts.isComputedPropertyName(name)) return asKey(evaluate(name.expression, env));
  return name && (ts.isIdentifier(name) || ts.isStringLiteralLike(name)) ? name.text : ownName(node);
}

function asKey(value: Value): string | undefined {
  return value.kind === "scalar" ? String(value.value) : undefined;
}

function evaluateLiteral(node: ts.Node, env: Env): Value | undefined {
  if (ts.isStringLiteralLike(node)) return scalar(node, node.text);
  if (ts.isNumericLiteral(node)) return scalar(node, Number(node.text));
  if (KEYWORDS.has(node.kind)) return scalar(node, KEYWORDS.get(node.kind));
  if (ts.isTemplateExpression(node)) return evaluateTemplate(node, env);
  if (ts.isArrayLiteralExpression(node)) return listOf(node, node.elements, env);
  if (ts.isObjectLiteralExpression(node)) return tableOf(node, env);
  if (isFunction(node)) return { kind: "closure", node, env };
  return ts.isClassLike(node) ? { kind: "class", node, env } : undefined;
}

function evaluateOperation(node: ts.Node, env: Env): Value | undefined {
  if (ts.isIdentifier(node)) return evaluateName(node, env);
  if (node.kind === SyntaxKind.ThisKeyword) return thisAt(node, env);
  if (isAccess(node)) return evaluateAccess(node, env);
  if (ts.isCallExpression(node)) return evaluateCall(node, env);
  if (ts.isNewExpression(node)) return evaluateNew(node, env);
  if (ts.isBinaryExpression(node)) return evaluateBinary(node, env);
  if (ts.isConditionalExpression(node))
    return choose(node.condition, env, (holds) => evaluate(holds ? node.whenTrue : node.whenFalse, env));
  if (isNegation(node)) return choose(node.operand, env, (holds) => scalar(node, !holds));
  // Tags that only lay out their text.
  const laidOut = ts.isTaggedTemplateExpression(node) && /dent|oneLine|String\.raw/i.test(node.tag.getText());
  return laidOut ? evaluate(node.template, env) : undefined;
}

function choose(test: ts.Node, env: Env, then: (holds: boolean) => Value): Value | undefined {
  const holds = truthOf(evaluate(test, env));
  return holds === undefined ? undefined : then(holds);
}

function evaluateName(node: ts.Identifier, env: Env): Value {
  if (node.text === "undefined") return scalar(node, undefined);
  const origin = originOf(node);
  return origin ? valueOfDeclaration(origin, env) : unknown(node);
}

function evaluateAccess(node: Access, env: Env): Value {
  const key = keyOf(node, env);
  return key === undefined ? unknown(node) : memberOf(evaluate(node.expression, env), key, node);
}

function evaluateTemplate(node: ts.TemplateExpression, env: Env): Value {
  const spans = node.templateSpans.flatMap((span) => [evaluate(span.expression, env), scalar(span, span.literal.text)]);
  return concatenate(node, [scalar(node, node.head.text), ...spans]);
}

function evaluateBinary(node: ts.BinaryExpression, env: Env): Value | undefined {
  const left = evaluate(node.left, env);
  const right = (): Value => evaluate(node.right, env);
  const operator = node.operatorToken.kind;
  if (operator === SyntaxKind.PlusToken) return add(node, left, right());
  if (left.kind === "unknown") return undefined;
  switch (operator) {
    case SyntaxKind.QuestionQuestionToken:
      return left.kind === "scalar" && (left.value ?? null) === null ? right() : left;
    case SyntaxKind.BarBarToken:
      return truthOf(left) ? left : right();
    case SyntaxKind.AmpersandAmpersandToken:
      return truthOf(left) ? right() : left;
    case SyntaxKind.EqualsEqualsEqualsToken:
      return compare(node, left, right(), true);
    case SyntaxKind.ExclamationEqualsEqualsToken:
      return compare(node, left, right(), false);
    default:
      return undefined;
  }
}

function add(node: ts.Node, left: Value, right: Value): Value | undefined {
  const isText = (value: Value): boolean => textOf(value) !== undefined || "parts" in value;
  return isText(left) || isText(right) ? concatenate(node, [left, right]) : undefined;
}

function compare(node: ts.Node, left: Value, right: Value, equal: boolean): Value | undefined {
  if (left.kind !== "scalar" || right.kind !== "scalar") return undefined;
  return scalar(node, (left.value === right.value) === equal);
}
