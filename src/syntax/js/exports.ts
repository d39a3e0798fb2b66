import type { TSESTree } from "@typescript-eslint/types";
import type { Imported } from "../tool-facts.js";
import { dottedName, keyOf, type Node } from "./nodes.js";

/** What a file takes from other files, and what it gives them. */
export interface Boundary {
  /** By the name that the file uses. */
  imports: Map<string, Imported>;
  /** The declaration or expression, or the import that is passed on. */
  exports: Map<string, Node | Imported>;
  /** The specifier of each `export *`. */
  stars: string[];
  /** What is assigned to `module.exports`. */
  whole: Node | undefined;
}

export const isImported = (value: Node | Imported): value is Imported => "specifier" in value;

export function boundaryOf(program: Node): Boundary {
  const boundary: Boundary = { imports: new Map(), exports: new Map(), stars: [], whole: undefined };
  for (const statement of program.type === "Program" ? program.body : []) addStatement(boundary, statement);
  return boundary;
}

function addStatement(boundary: Boundary, statement: Node): void {
  if (statement.type === "ImportDeclaration") addImports(boundary, statement);
  else if (statement.type === "ExportNamedDeclaration") addExports(boundary, statement);
  else if (statement.type === "ExportAllDeclaration") addStar(boundary, statement);
  else if (statement.type === "ExportDefaultDeclaration") boundary.exports.set("default", statement.declaration);
  else if (statement.type === "TSExportAssignment") boundary.whole = statement.expression;
  else if (statement.type === "ExpressionStatement") addCommonJs(boundary, statement.expression);
}

const nameOf = (name: Node): string => keyOf(name, false) ?? "";

function addImports({ imports }: Boundary, { source, specifiers }: TSESTree.ImportDeclaration): void {
  for (const node of specifiers) {
    const name = node.type === "ImportSpecifier" ? nameOf(node.imported) : "default";
    const path = node.type === "ImportNamespaceSpecifier" ? [] : [name];
    imports.set(node.local.name, { specifier: source.value, path });
  }
}

function addExports({ exports }: Boundary, { source, specifiers, declaration }: TSESTree.ExportNamedDeclaration): void {
  for (const { local, exported } of specifiers) {
    exports.set(nameOf(exported), source ? { specifier: source.value, path: [nameOf(local)] } : local);
  }
  if (declaration?.type === "VariableDeclaration") {
    for (const { id, init } of declaration.declarations) if (init) exports.set(nameOf(id), init);
  } else if (declaration && "id" in declaration && declaration.id && !/Interface|TypeAlias/.test(declaration.type)) {
    exports.set(nameOf(declaration.id), declaration);
  }
}

function addStar({ exports, stars }: Boundary, { source, exported }: TSESTree.ExportAllDeclaration): void {
  if (exported) exports.set(nameOf(exported), { specifier: source.value, path: [] });
  else stars.push(source.value);
}

function addCommonJs(boundary: Boundary, expression: Node): void {
  if (expression.type !== "AssignmentExpression") return;
  const target = dottedName(expression.left) ?? "";
  const name = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
  if (name !== undefined) boundary.exports.set(name, expression.right);
  else if (target === "module.exports") boundary.whole = expression.right;
}
