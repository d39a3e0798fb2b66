import type { TSESTree } from "@typescript-eslint/types";
import type { Span } from "../facts.js";

export type Node = TSESTree.Node;
export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;
export type CallNode = TSESTree.CallExpression | TSESTree.NewExpression;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
export type MemberNode = TSESTree.Property | TSESTree.MethodDefinition | TSESTree.PropertyDefinition;

/** A node with the way back to the root. oxc's nodes have no `parent`, so the walk keeps these instead. */
export interface Path<N extends Node = Node> {
  node: N;
  up: Path | undefined;
}

/** ESLint's nodes have `range`, and its rule tester forbids the rest. oxc's have only `start` and `end`. */
interface Offsets {
  range?: readonly [number, number];
  start: number;
  end: number;
}

const offsetsOf = (node: Node): Offsets => node as Node & Offsets;
export const startOf = (node: Node): number => offsetsOf(node).range?.[0] ?? offsetsOf(node).start;
export const endOf = (node: Node): number => offsetsOf(node).range?.[1] ?? offsetsOf(node).end;
export const spanOf = (node: Node): Span => [startOf(node), endOf(node)];

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression" || node.type === "FunctionDeclaration"
  );
}

export function isCall(node: Node): node is CallNode {
  return node.type === "CallExpression" || node.type === "NewExpression";
}

export function isClass(node: Node): node is ClassNode {
  return node.type === "ClassDeclaration" || node.type === "ClassExpression";
}

export function isMember(node: Node): node is MemberNode {
  return node.type === "Property" || node.type === "MethodDefinition" || node.type === "PropertyDefinition";
}

/** The expression inside a cast, a `!`, an `await` or an optional chain. */
function inside(node: Node): Node | undefined {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
    case "ChainExpression":
      return node.expression;
    case "AwaitExpression":
      return node.argument;
    default:
      return undefined;
  }
}

export function unwrap(node: Node): Node {
  let inner = node;
  for (let next = inside(inner); next; next = inside(inner)) inner = next;
  return inner;
}

/** The opposite of `unwrap`: the outermost expression that only wraps this one. */
export function outermost(path: Path): Path {
  let outer = path;
  while (outer.up && inside(outer.up.node)) outer = outer.up;
  return outer;
}

export function* ancestors(path: Path): Generator<Path> {
  for (let up = path.up; up; up = up.up) yield up;
}

/** The value of a string literal, or of a template with nothing in it to fill. */
export function stringOf(expression: Node | null | undefined): string | undefined {
  const node = expression && unwrap(expression);
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The name of a member or of a property access, unless it is computed at run time. */
export function keyOf(key: Node, computed: boolean): string | undefined {
  if (key.type === "Identifier") return computed ? undefined : key.name;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Literal" ? String(key.value) : stringOf(key);
}

export function memberName(member: Node): string | undefined {
  return isMember(member) ? keyOf(member.key, member.computed) : undefined;
}

/** `c` for `c`, `a.b.c` and `a?.["c"]`. */
export function lastName(expression: Node): string | undefined {
  const node = unwrap(expression);
  if (node.type === "Identifier") return node.name;
  return node.type === "MemberExpression" ? keyOf(node.property, node.computed) : undefined;
}

/** `a.b.c` for a chain of plain names, and undefined for anything else. */
export function dottedName(expression: Node): string | undefined {
  const node = unwrap(expression);
  if (node.type === "ThisExpression") return "this";
  if (node.type !== "MemberExpression") return lastName(node);
  const owner = dottedName(node.object);
  const name = lastName(node);
  return owner === undefined || name === undefined ? undefined : `${owner}.${name}`;
}

/** The call that takes this expression as an argument. */
export function receivingCall(path: Path): CallNode | undefined {
  const { node, up } = outermost(path);
  return up && isCall(up.node) && up.node.callee !== node ? up.node : undefined;
}

/** A node's source text on one line, so that it reads the same however the file is laid out. */
export function sourceOf(node: Node, text: string): string {
  return text.slice(...spanOf(node)).replace(/\s+/g, " ");
}
