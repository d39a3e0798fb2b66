import { ts } from "ts-morph";
import { commentsBeside } from "../comments.js";
import { writeTo } from "../flow/variables.js";
import { isLogical, isLoop, operatorOf } from "../tree.js";
import type { CutKind } from "./cut.js";

/** The test of an `if` or a `?:`. That of a loop says little without the loop. */
export const conditions: CutKind = {
  takes: "expression",
  stretchesOf: (node) =>
    isCondition(node) && operatorOf(node) !== "," && commentsBeside(node).length === 0
      ? [{ nodes: [node], awkwardness: isLoop(node.parent) ? 6 : 0 }]
      : [],
};

/** What a variable, a property, an argument or a `return` is given. */
export const values: CutKind = {
  takes: "expression",
  stretchesOf(node) {
    if (!isComputed(node) || isCondition(node) || markupShownBy(node) || writeTo(node)) return [];
    const awkwardness = awkwardnessOf(outermost(node));
    return awkwardness === undefined
      ? []
      : [{ nodes: [node], awkwardness: awkwardness + (hasTwin(node) ? 5 : 0) + (isLeafOfTable(node) ? 4 : 0) }];
  },
};

/** The value of a property of a property. A reader expects to find it in its table. */
function isLeafOfTable({ parent }: ts.Node): boolean {
  return ts.isPropertyAssignment(parent) && ts.isPropertyAssignment(parent.parent.parent);
}

/** Whether a property has one much like it beside it, which would stay behind. */
function hasTwin(node: ts.Node): boolean {
  const { parent } = node;
  const siblings = ts.isPropertyAssignment(parent) ? parent.parent.properties.filter(ts.isPropertyAssignment) : [];
  return siblings.some(
    ({ initializer }) =>
      initializer !== node &&
      initializer.kind === node.kind &&
      Math.abs(initializer.getWidth() / node.getWidth() - 1) < 0.25,
  );
}

/** A JSX element. It becomes a function that is called, not a component, so React sees the same tree. */
export const markup: CutKind = {
  takes: "expression",
  stretchesOf: (node) => (isMarkup(node) ? [{ nodes: [node], awkwardness: 1 }] : []),
};

/** `isOpen && !isEmpty` in `isOpen && !isEmpty && <List />`. */
export const markupTests: CutKind = {
  takes: "expression",
  stretchesOf: (node) => (isLogical(node) && markupShownBy(node) ? [{ nodes: [node], awkwardness: 1 }] : []),
};

export function markupShownBy(test: ts.Node): ts.Expression | undefined {
  const outer = outermost(test);
  const { parent } = outer;
  const isTest = ts.isBinaryExpression(parent) && operatorOf(parent) === "&&" && parent.left === outer;
  return isTest && showsMarkup(parent.right) ? parent.right : undefined;
}

export function isMarkup(node: ts.Node): node is ts.JsxElement | ts.JsxSelfClosingElement | ts.JsxFragment {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
}

/** JSX, or an expression that chooses it. */
export function showsMarkup(node: ts.Node): boolean {
  if (ts.isParenthesizedExpression(node)) return showsMarkup(node.expression);
  if (ts.isConditionalExpression(node)) return showsMarkup(node.whenTrue) || showsMarkup(node.whenFalse);
  return isMarkup(node) || (ts.isBinaryExpression(node) && isLogical(node) && showsMarkup(node.right));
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

/** By what holds the value. Elsewhere a call cannot take its place, as before a `.`, or would read badly. */
const AWKWARDNESS: Partial<Record<ts.SyntaxKind, number>> = {
  [ts.SyntaxKind.VariableDeclaration]: 1,
  [ts.SyntaxKind.ReturnStatement]: 1,
  [ts.SyntaxKind.PropertyAssignment]: 2,
  [ts.SyntaxKind.JsxExpression]: 2,
  [ts.SyntaxKind.SpreadAssignment]: 3,
  [ts.SyntaxKind.SpreadElement]: 3,
  [ts.SyntaxKind.ThrowStatement]: 3,
  [ts.SyntaxKind.ConditionalExpression]: 4,
  [ts.SyntaxKind.ArrayLiteralExpression]: 9,
  [ts.SyntaxKind.TemplateSpan]: 4,
  [ts.SyntaxKind.AwaitExpression]: 4,
};

function awkwardnessOf(node: ts.Node): number | undefined {
  const { parent } = node;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    // A bundler reads the argument of `import()` where it stands.
    return parent.expression === node || /^(import|require)$/.test(parent.expression.getText()) ? undefined : 3;
  }
  if (isLogical(parent)) return operatorOf(parent) === operatorOf(node) ? undefined : 8;
  return operatorOf(parent) === "=" ? 2 : AWKWARDNESS[parent.kind];
}
