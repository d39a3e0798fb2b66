import { ts } from "ts-morph";
import { remembered } from "../../collections.js";
import { importedFile } from "./modules.js";
import { hasModifier, isAssignment, ownName, unwrap } from "./nodes.js";
import { declarationOf, declarationsIn, declaredBy } from "./scope.js";

interface Exports {
  /** A declaration, an export specifier or an expression, by exported name. */
  named: Map<string, ts.Node>;
  /** The specifiers of each `export *`. */
  stars: string[];
  /** What is assigned to `module.exports`. */
  whole?: ts.Node;
}

/** What an identifier stands for, through imports and re-exports: a declaration, an expression or a whole file. */
export function originOf(identifier: ts.Identifier): ts.Node | undefined {
  const declaration = declarationOf(identifier);
  return declaration && follow(declaration);
}

/** Follows an import or an export to what it stands for. Any other node stands for itself. */
export function follow(node: ts.Node, seen = new Set<ts.Node>()): ts.Node | undefined {
  if (seen.has(node)) return undefined;
  seen.add(node);
  if (ts.isNamespaceImport(node) || ts.isNamespaceExport(node) || ts.isImportEqualsDeclaration(node))
    return fileOf(node);
  const name = aliasedName(node);
  if (name === undefined) return node;
  if (ts.isExportSpecifier(node) && !node.parent.parent.moduleSpecifier) {
    const local = declarationsIn(node.getSourceFile()).get(name);
    return local && follow(local, seen);
  }
  const file = fileOf(node);
  return file && exportOf(file, name, seen);
}

export function exportOf(file: ts.SourceFile, name: string, seen = new Set<ts.Node>()): ts.Node | undefined {
  const { named, stars, whole } = exportsOf(file);
  const own = named.get(name);
  if (own) return follow(own, seen);
  if (name === "default") return whole;
  for (const specifier of stars) {
    const target = importedFile(specifier, file, name);
    const found = target && !seen.has(target) ? exportOf(target, name, seen.add(target)) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** Every name that a file exports. An `export *` from outside the project makes the answer incomplete. */
export function exportedNames(file: ts.SourceFile): { names: Set<string>; complete: boolean } {
  const names = new Set<string>();
  const files = new Set<ts.SourceFile | undefined>([file]);
  for (const next of files) {
    if (!next) continue;
    const { named, stars } = exportsOf(next);
    for (const name of named.keys()) if (next === file || name !== "default") names.add(name);
    for (const specifier of stars) files.add(importedFile(specifier, next));
  }
  return { names, complete: !files.has(undefined) };
}

/** What `require` gives for a file that replaces its exports, or for JSON. */
export function wholeExport(file: ts.SourceFile): ts.Node | undefined {
  return exportsOf(file).whole;
}

function aliasedName(node: ts.Node): string | undefined {
  if (ts.isImportClause(node)) return "default";
  return ts.isImportSpecifier(node) || ts.isExportSpecifier(node) ? (node.propertyName ?? node.name).text : undefined;
}

function fileOf(alias: ts.Node): ts.SourceFile | undefined {
  const specifier = ts.isImportEqualsDeclaration(alias)
    ? ts.isExternalModuleReference(alias.moduleReference) && alias.moduleReference.expression
    : ts.findAncestor(alias, (node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node))?.moduleSpecifier;
  return specifier && ts.isStringLiteral(specifier) ? importedFile(specifier.text, alias) : undefined;
}

const exportsOf = remembered((file: ts.SourceFile): Exports => {
  const exports: Exports = { named: new Map(), stars: [] };
  for (const statement of file.statements) {
    if (ts.isExportDeclaration(statement)) addReExports(exports, statement);
    else if (ts.isExpressionStatement(statement)) addCommonJs(exports, statement.expression);
    else if (ts.isExportAssignment(statement)) addWhole(exports, statement.expression, statement.isExportEquals);
    else if (hasModifier(statement, ts.SyntaxKind.DefaultKeyword)) exports.named.set("default", statement);
    else if (hasModifier(statement, ts.SyntaxKind.ExportKeyword)) addDeclared(exports, statement);
  }
  return exports;
});

function addDeclared({ named }: Exports, statement: ts.Statement): void {
  for (const declaration of declaredBy(statement)) {
    const name = ownName(declaration) ?? "";
    named.set(name, declarationsIn(statement.parent).get(name) ?? declaration);
  }
}

function addReExports({ named, stars }: Exports, { exportClause, moduleSpecifier }: ts.ExportDeclaration): void {
  if (!exportClause) {
    if (moduleSpecifier && ts.isStringLiteral(moduleSpecifier)) stars.push(moduleSpecifier.text);
    return;
  }
  const aliases = ts.isNamedExports(exportClause) ? exportClause.elements : [exportClause];
  for (const alias of aliases) named.set(alias.name.text, alias);
}

function addCommonJs(exports: Exports, expression: ts.Expression): void {
  if (expression.getSourceFile().fileName.endsWith(".json")) exports.whole = expression;
  if (!isAssignment(expression)) return;
  const target = expression.left.getText();
  const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(target)?.[1];
  if (name !== undefined) exports.named.set(name, expression.right);
  else if (target === "module.exports") addWhole(exports, expression.right, true);
}

function addWhole(exports: Exports, expression: ts.Expression, replacesExports: boolean | undefined): void {
  if (!replacesExports) {
    exports.named.set("default", expression);
    return;
  }
  exports.whole = expression;
  const value = unwrap(expression);
  for (const property of ts.isObjectLiteralExpression(value) ? value.properties : []) {
    const name = ownName(property);
    if (name === undefined) continue;
    if (ts.isShorthandPropertyAssignment(property)) exports.named.set(name, property.name);
    else exports.named.set(name, ts.isPropertyAssignment(property) ? property.initializer : property);
  }
}
