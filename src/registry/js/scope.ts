import { ts } from "ts-morph";
import { groupBy, remembered } from "../../collections.js";
import { isFunction, ownName, walk } from "./nodes.js";

/** The declaration in its own file that an identifier refers to. For an imported name, that is the import. */
export function declarationOf(identifier: ts.Identifier): ts.Node | undefined {
  const scope = ts.findAncestor(identifier, (node) => isScope(node) && declarationsIn(node).has(identifier.text));
  return scope && declarationsIn(scope).get(identifier.text);
}

/** The `a` of `import { a as b }`, for a use of `b`. */
export function importedAs(use: ts.Node): string | undefined {
  const declaration = ts.isIdentifier(use) ? declarationOf(use) : undefined;
  return declaration && ts.isImportSpecifier(declaration) ? declaration.propertyName?.text : undefined;
}

/** The identifiers in its own file that refer to a declaration. */
export const usesOf = remembered((declaration: ts.Node): ts.Identifier[] => {
  const namesakes = referencesIn(declaration.getSourceFile()).get(ownName(declaration) ?? "") ?? [];
  return namesakes.filter((identifier) => declarationOf(identifier) === declaration);
});

/** Whether a node is an identifier that stands for a value, unlike the `b` of `a.b` or of `const b`. */
export function isReference(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const parent = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node };
  return ts.isShorthandPropertyAssignment(parent) || (parent.name !== node && parent.propertyName !== node);
}

/** Whether a node can hold code that runs. The `extends` clause of a class does, though it counts as a type. */
export function isCode(node: ts.Node): boolean {
  return !ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node);
}

const referencesIn = remembered((file: ts.SourceFile) =>
  groupBy(walk(file, isCode).filter(isReference), ({ text }) => text),
);

/** What a scope declares, by name. A type counts only where no value has its name. */
export const declarationsIn = remembered((scope: ts.Node): Map<string, ts.Node> => {
  const declarations = new Map<string, ts.Node>();
  for (const declaration of partsOf(scope).flatMap(declaredBy)) {
    const name = ownName(declaration);
    const yields = ts.isTypeAliasDeclaration(declaration) || ts.isModuleDeclaration(declaration);
    if (name !== undefined && !(yields && declarations.has(name))) declarations.set(name, declaration);
  }
  return declarations;
});

function isScope(node: ts.Node): boolean {
  return "statements" in node || isFunction(node) || isLoop(node) || ts.isCaseBlock(node) || ts.isCatchClause(node);
}

function isLoop(node: ts.Node): node is ts.ForStatement | ts.ForInOrOfStatement {
  return ts.isForStatement(node) || ts.isForOfStatement(node) || ts.isForInStatement(node);
}

function partsOf(scope: ts.Node): readonly ts.Node[] {
  if (isFunction(scope)) return scope.parameters;
  if (isLoop(scope)) return scope.initializer ? [scope.initializer] : [];
  if (ts.isCatchClause(scope)) return scope.variableDeclaration ? [scope.variableDeclaration] : [];
  if (ts.isCaseBlock(scope)) return scope.clauses.flatMap((clause) => clause.statements);
  return (scope as ts.BlockLike).statements;
}

/** The declarations that a statement or a parameter makes, through any destructuring. */
export function declaredBy(node: ts.Node): ts.Node[] {
  if (ts.isVariableStatement(node)) return declaredBy(node.declarationList);
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(declaredBy);
  if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) {
    return ts.isIdentifier(node.name) ? [node] : [...node.name.elements].flatMap(declaredBy);
  }
  if (ts.isImportDeclaration(node)) return node.importClause ? walk(node.importClause).filter(isImported) : [];
  return ts.isDeclarationStatement(node) && !ts.isInterfaceDeclaration(node) ? [node] : [];
}

function isImported(node: ts.Node): boolean {
  return ts.isImportClause(node) || ts.isImportSpecifier(node) || ts.isNamespaceImport(node);
}
