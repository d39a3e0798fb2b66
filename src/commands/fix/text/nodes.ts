import { ts } from "ts-morph";

/** Every node below `root` that passes the test, in the order of the text. JSDoc is not entered. */
export function findAll<Found extends ts.Node>(root: ts.Node, test: (node: ts.Node) => node is Found): Found[];
export function findAll(root: ts.Node, test: (node: ts.Node) => boolean): ts.Node[];
export function findAll(root: ts.Node, test: (node: ts.Node) => boolean): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (test(node)) found.push(node);
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(root, visit);
  return found;
}

export function modifierOf(node: ts.Node, kind: ts.SyntaxKind): ts.Modifier | undefined {
  return ts.canHaveModifiers(node) ? ts.getModifiers(node)?.find((modifier) => modifier.kind === kind) : undefined;
}

/** Whether a node is `require("…")`. */
export function isRequire(node: ts.Node): node is ts.CallExpression & { arguments: [ts.StringLiteralLike] } {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression) || node.expression.text !== "require")
    return false;
  return node.arguments.length === 1 && node.arguments.every(ts.isStringLiteralLike);
}

const RESERVED_NAMES = new Set(["await", "async", "eval", "arguments", "undefined", "exports", "module", "require"]);

/** A member may be called `delete`, and a function may not. */
export const isReserved = (name: string): boolean =>
  RESERVED_NAMES.has(name) ||
  (ts.identifierToKeywordKind(ts.factory.createIdentifier(name)) ?? Infinity) <= ts.SyntaxKind.LastFutureReservedWord;
