import { ts } from "ts-morph";
import { writeTo } from "../functions/flow/variables.js";
import { wrapped } from "../functions/tree.js";
import { importsOf } from "../imports/bindings.js";
import { findAll } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";

/** A mention of something that is declared at the top of a file, or imported, or global. */
export interface NameReference {
  name: string;
  node: ts.Node;
  /** `type` where the mention is gone at run time. */
  as: "type" | "read" | "write";
}

const { Value, Type, Namespace, Alias } = ts.SymbolFlags;
const AS_TYPE: ts.SymbolFlags = Type | Namespace | Alias;
const AS_VALUE: ts.SymbolFlags = Value | Alias;

/** The references inside a node that no function or block around them declares. */
export function referencesIn(root: ts.Node, { checker, tsconfig }: TypedModule): NameReference[] {
  const named = findAll(root, ts.isIdentifier).flatMap((node): NameReference[] => {
    if (!isReference(node)) return [];
    const as = isInType(node) ? "type" : isWritten(node) ? "write" : "read";
    const meaning = as === "type" && !ts.findAncestor(node, ts.isTypeQueryNode) ? AS_TYPE : AS_VALUE;
    const declarations = checker.resolveName(node.text, node, meaning, true)?.declarations ?? [];
    return declarations.length > 0 && declarations.every(isLocal) ? [] : [{ name: node.text, node, as }];
  });
  return [...named, ...factoriesIn(root, tsconfig.options)];
}

/** Classic JSX calls a factory that the text does not name. */
function factoriesIn(root: ts.Node, options: ts.CompilerOptions): NameReference[] {
  const source = root.getSourceFile();
  return findAll(root, (node) => ts.isJsxOpeningLikeElement(node) || ts.isJsxOpeningFragment(node)).flatMap((node) =>
    factoriesOf(node, source, options).map((factory): NameReference => ({
      name: factory.replace(/\..*/, ""),
      node,
      as: "read",
    })),
  );
}

function factoriesOf(element: ts.Node, source: ts.SourceFile, options: ts.CompilerOptions): string[] {
  const isFragment = ts.isJsxOpeningFragment(element);
  const pragma = (name: string): string | undefined => new RegExp(`@${name}\\s+(\\w+)`).exec(source.text)?.[1];
  const isAutomatic = options.jsx === ts.JsxEmit.ReactJSX || options.jsx === ts.JsxEmit.ReactJSXDev;
  const configured = isAutomatic ? [] : [options.jsxFactory ?? "React", isFragment && options.jsxFragmentFactory];
  // For JavaScript the factory may be set in a config that only Babel or a bundler reads.
  const imported = styleOf(source).typed ? [] : importsOf(source).map(({ local }) => local);
  const likely = imported.filter(
    (name) => /^(h|m|jsx|createElement)$/.test(name) || (isFragment && name === "Fragment"),
  );
  const own = [pragma("jsx"), isFragment && pragma("jsxFrag")];
  return [...own, ...(own[0] ? configured.slice(1) : configured), ...likely].filter((name) => typeof name === "string");
}

/** A `var` in a block at the top of a file belongs to the file. */
function isLocal(declaration: ts.Node): boolean {
  const binder = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  if (ts.isVariableDeclaration(binder) && ts.isVariableDeclarationList(binder.parent)) {
    if (binder.parent.flags & ts.NodeFlags.BlockScoped) return !ts.isSourceFile(binder.parent.parent.parent);
    return ts.findAncestor(binder, (node) => ts.isFunctionLike(node) || ts.isModuleBlock(node)) !== undefined;
  }
  if (ts.findAncestor(binder, ts.isImportDeclaration) || ts.isSourceFile(binder)) return false;
  // In JavaScript, assignments such as `exports.a = …` count as declarations.
  if (ts.isIdentifier(binder) || ts.isBinaryExpression(binder) || ts.isPropertyAccessExpression(binder)) return false;
  return !ts.isSourceFile(binder.parent);
}

export function isReference(node: ts.Identifier): boolean {
  const parent = node.parent as ts.Node & Partial<Record<"name" | "propertyName" | "label" | "qualifier", ts.Node>>;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent))
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === node;
  if (ts.isQualifiedName(parent)) return parent.left === node;
  if (ts.isJsxOpeningLikeElement(parent) || ts.isJsxClosingElement(parent)) return !/^[a-z]/.test(node.text);
  return ![parent.name, parent.propertyName, parent.label, parent.qualifier].includes(node);
}

/** Whether a node is a name that is still there at run time. */
export function isValueReference(node: ts.Node): node is ts.Identifier {
  return ts.isIdentifier(node) && isReference(node) && !isInType(node);
}

function isInType(node: ts.Node): boolean {
  const holder = ts.findAncestor(
    node.parent,
    (each) => !ts.isQualifiedName(each) && !ts.isPropertyAccessExpression(each),
  );
  if (!holder || !ts.isExpressionWithTypeArguments(holder)) return holder !== undefined && ts.isTypeNode(holder);
  const clause = holder.parent;
  return (
    ts.isHeritageClause(clause) &&
    (clause.token === ts.SyntaxKind.ImplementsKeyword || ts.isInterfaceDeclaration(clause.parent))
  );
}

/** Whether an expression is assigned to or deleted. */
export const isWritten = (node: ts.Node): boolean =>
  writeTo(node) !== undefined || ts.isDeleteExpression(wrapped(node).parent);
