import type { TSESTree } from "@typescript-eslint/types";
import type { Span } from "../facts.js";
import { byStart, spansAround } from "../measured.js";
import { endOf, spanOf, startOf, type Node } from "./nodes.js";
import { childrenOf, type VisitorKeys } from "./walk.js";

const WHOLLY_TYPES = new Set([
  "TSTypeAnnotation",
  "TSTypeParameterDeclaration",
  "TSTypeParameterInstantiation",
  "TSInterfaceDeclaration",
  "TSTypeAliasDeclaration",
  "TSDeclareFunction",
  "TSIndexSignature",
  "TSAbstractMethodDefinition",
  "TSAbstractPropertyDefinition",
  "TSClassImplements",
]);

/** What TypeScript adds between the children of a node that JavaScript has too. */
const MODIFIERS = /\b(?:public|protected|private|readonly|override|abstract|implements)\b|[?!]/g;
const TAKES_MODIFIERS = /^(Class(Declaration|Expression)|(Method|Property)Definition|TSParameterProperty)$/;

/** The syntax that compiling to JavaScript would erase, in order. */
export function typesIn(program: Node, visitorKeys: VisitorKeys, text: string): Span[] {
  const types: Span[] = [];
  const pending = [program];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (isWhollyTypes(node)) {
      types.push(spanOf(node));
      continue;
    }
    const children = everyChildOf(node, visitorKeys);
    types.push(...ownTypes(node, children, text));
    for (const child of isCast(node) ? [node.expression] : children) pending.push(child);
  }
  return types.sort(byStart);
}

function everyChildOf(node: Node, visitorKeys: VisitorKeys): Node[] {
  return (visitorKeys[node.type] ?? []).flatMap((key) => childrenOf(node, key));
}

function isWhollyTypes(node: Node): boolean {
  if (WHOLLY_TYPES.has(node.type) || ("declare" in node && node.declare)) return true;
  if (node.type === "Identifier") return node.name === "this" && node.typeAnnotation != null;
  if (node.type === "MethodDefinition") return node.value.type === "TSEmptyBodyFunctionExpression";
  return node.type === "ExportNamedDeclaration" && node.declaration != null && isWhollyTypes(node.declaration);
}

type Cast = TSESTree.TSAsExpression | TSESTree.TSSatisfiesExpression | TSESTree.TSTypeAssertion;

export function isCast(node: Node): node is Cast {
  return node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression" || node.type === "TSTypeAssertion";
}

/** The signs and words of a node that no child of it covers. */
function ownTypes(node: Node, children: readonly Node[], text: string): Span[] {
  const end = endOf(node);
  if (node.type === "TSNonNullExpression") return [[end - 1, end]];
  if (node.type === "TSTypeAssertion") return [[startOf(node), text.indexOf(">", endOf(node.typeAnnotation)) + 1]];
  if (isCast(node))
    return [[text.indexOf(node.type === "TSAsExpression" ? "as" : "satisfies", endOf(node.expression)), end]];
  if (node.type === "Identifier") return modifiersIn([startOf(node) + node.name.length, end], children, text);
  return TAKES_MODIFIERS.test(node.type) ? modifiersIn(spanOf(node), children, text) : [];
}

function modifiersIn(span: Span, children: readonly Node[], text: string): Span[] {
  return spansAround(span, children.map(spanOf)).flatMap(([start, end]) =>
    Array.from(text.slice(start, end).matchAll(MODIFIERS), ({ 0: word, index }): Span => [
      start + index,
      start + index + word.length,
    ]),
  );
}
