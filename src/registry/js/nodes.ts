import { ts } from "ts-morph";
import type { Named, Site } from "../model.js";

export type FunctionSyntax = ts.FunctionLikeDeclaration & { body: ts.Node };
export type Call = ts.CallExpression | ts.NewExpression;
export type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export function isFunction(node: ts.Node): node is FunctionSyntax {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

export function isCall(node: ts.Node): node is Call {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

export function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isOperation(
  node: ts.Node,
  ...operators: ts.SyntaxKind[]
): node is ts.BinaryExpression & { operated: true } {
  return ts.isBinaryExpression(node) && operators.includes(node.operatorToken.kind);
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression & { assigned: true } {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

export function isNegation(node: ts.Node): node is ts.PrefixUnaryExpression & { negated: true } {
  return ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken;
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) ?? false);
}

/** Syntax that leaves a value as it is. A promise counts as what it resolves to. */
function isWrapper(node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node)
  );
}

export function unwrap(node: ts.Node): ts.Node {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** The reverse of `unwrap`: its result's parent is what really uses the value. */
export function wrapped(node: ts.Node): ts.Node {
  return isWrapper(node.parent) ? wrapped(node.parent) : node;
}

/** `root` and what is under it, in source order. The children of a node that fails `enter` are left out. */
export function walk(root: ts.Node, enter: (node: ts.Node) => boolean = () => true): ts.Node[] {
  const nodes: ts.Node[] = [];
  // With a stack of its own, since a long concatenation is a tree thousands of levels deep.
  const pending = [root];
  const children: ts.Node[] = [];
  const collect = (child: ts.Node): void => void children.push(child);
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    if (enter(node)) ts.forEachChild(node, collect);
    for (let child = children.pop(); child; child = children.pop()) pending.push(child);
  }
  return nodes;
}

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  return ts.findAncestor(inner, (node) => node === outer) !== undefined;
}

export function enclosingFunction(node: ts.Node): FunctionSyntax | undefined {
  return ts.findAncestor(node.parent, isFunction);
}

export function returnsOf({ body }: FunctionSyntax): ts.Node[] {
  if (!ts.isBlock(body)) return [body];
  const statements = walk(body, (node) => !ts.isExpression(node) && !isFunction(node)).filter(ts.isReturnStatement);
  return statements.flatMap((statement) => statement.expression ?? []);
}

export function isReturned(node: ts.Node): boolean {
  const outer = wrapped(node);
  return ts.isReturnStatement(outer.parent) || (ts.isArrowFunction(outer.parent) && outer.parent.body === outer);
}

/** The call that this expression is the callee of. */
export function callOf(callee: ts.Node): ts.CallExpression | undefined {
  const { parent } = wrapped(callee);
  return ts.isCallExpression(parent) && unwrap(parent.expression) === callee ? parent : undefined;
}

/** `c` for `a.b.c` and for `c`; empty for anything else. */
export function lastName(expression: ts.Node): string {
  const node = unwrap(expression);
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  return ts.isIdentifier(node) ? node.text : "";
}

/** The name that a node declares, where that is written out. */
export function ownName(node: ts.Node): string | undefined {
  const { name } = node as ts.NamedDeclaration;
  if (!name || ts.isPropertyAccessExpression(node)) return undefined;
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

/** The name of the nearest variable, function, method or class around a node, or else of its file. */
export function declarationName(node: ts.Node): string {
  const named = (outer: ts.Node): boolean =>
    !ts.isPropertyAssignment(outer) && !ts.isShorthandPropertyAssignment(outer);
  const declaration = ts.findAncestor(node, (outer) => named(outer) && ownName(outer) !== undefined);
  return (declaration && ownName(declaration)) ?? node.getSourceFile().fileName.replace(/^.*\/|\.\w+$/g, "");
}

/** A declaration is marked at its name, and anything else from its start to the end of that line at most. */
export function siteOf(node: ts.Node): Site {
  const file = node.getSourceFile();
  const marked = (!ts.isExpression(node) && (node as ts.NamedDeclaration).name) || node;
  const start = marked.getStart(file);
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const length = Math.min(marked.end, file.getLineEndOfPosition(start)) - start;
  return { file: file.fileName, head: { line: line + 1, column: character + 1, length } };
}

export function namedAt(name: string, node: ts.Node): Named {
  return { name, ...siteOf(node) };
}
