import { ts } from "ts-morph";
import { writeTo } from "../flow/variables.js";
import { isLogical, operatorOf } from "../tree.js";
import type { CutKind } from "./cut.js";

/** The test of an `if`, a loop or a `?:`. */
export const conditions: CutKind = {
  takes: "expression",
  stretchesOf: (node) => (isCondition(node) && ts.isExpression(node) ? [{ nodes: [node], awkwardness: 1 }] : []),
};

/** What a variable, a property, an argument or a `return` is given. */
export const values: CutKind = {
  takes: "expression",
  stretchesOf(node) {
    if (!isComputed(node) || isCondition(node) || writeTo(node)) return [];
    const awkwardness = awkwardnessOf(outermost(node));
    return awkwardness === undefined ? [] : [{ nodes: [node], awkwardness }];
  },
};

/** A JSX element. It becomes a function that is called, not a component, so React sees the same tree. */
export const markup: CutKind = {
  takes: "expression",
  stretchesOf: (node) => (isMarkup(node) ? [{ nodes: [node], awkwardness: 1 }] : []),
};

export function isMarkup(node: ts.Node): node is ts.JsxElement | ts.JsxSelfClosingElement | ts.JsxFragment {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
}

/** The expression with its parentheses. */
export function outermost(node: ts.Node): ts.Node {
  return ts.isParenthesizedExpression(node.parent) ? outermost(node.parent) : node;
}

export function isCondition(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isConditionalExpression(parent) || ts.isForStatement(parent)) return parent.condition === node;
  const tests = ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent);
  return tests && parent.expression === node;
}

function isComputed(node: ts.Node): boolean {
  return (
    isLogical(node) ||
    ts.isConditionalExpression(node) ||
    ts.isObjectLiteralExpression(node) ||
    ts.isArrayLiteralExpression(node) ||
    ts.isTemplateExpression(node) ||
    ts.isNewExpression(node) ||
    ts.isCallExpression(node) ||
    operatorOf(node) === "+"
  );
}

/** None where a call cannot take the expression's place, as before a `.` or a `(`, or where it would read badly. */
function awkwardnessOf(node: ts.Node): number | undefined {
  const { parent } = node;
  if (ts.isVariableDeclaration(parent) || ts.isReturnStatement(parent)) return 1;
  if (ts.isPropertyAssignment(parent) || ts.isJsxExpression(parent) || operatorOf(parent) === "=") return 2;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) return parent.expression === node ? undefined : 3;
  if (ts.isSpreadAssignment(parent) || ts.isSpreadElement(parent) || ts.isThrowStatement(parent)) return 3;
  if (ts.isConditionalExpression(parent) || ts.isArrayLiteralExpression(parent)) return 4;
  if (ts.isTemplateSpan(parent) || ts.isAwaitExpression(parent)) return 4;
  return isLogical(parent) && operatorOf(parent) !== operatorOf(node) ? 5 : undefined;
}
