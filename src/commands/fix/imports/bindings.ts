import { ts } from "ts-morph";
import { remembered } from "../../../collections.js";
import { isRequire } from "../text/nodes.js";
import { styleOf } from "../text/style.js";

/** One name that a file takes from another module, by `import` or by `require`. */
export interface Import {
  local: string;
  /** An export's name, `default`, or `*` for the namespace or all that `require` gives. */
  imported: string;
  specifier: string;
  typeOnly: boolean;
  /** As in `with { type: "json" }`. */
  attributes?: string | undefined;
  /** Whether it is TypeScript's `import x = require("…")`. */
  equals?: boolean;
}

/** An import as it stands in a file. */
export interface ImportBinding extends Import {
  statement: ts.Statement;
  /** The specifier, binding element, declaration or name that goes when the import does. */
  node: ts.Node;
}

export const importsOf = remembered((source: ts.SourceFile): readonly ImportBinding[] =>
  source.statements.flatMap(bindingsOf),
);

/** None for a statement that does anything but import. */
export function bindingsOf(statement: ts.Statement): ImportBinding[] {
  if (ts.isImportDeclaration(statement)) return declared(statement);
  if (ts.isImportEqualsDeclaration(statement)) return assigned(statement);
  if (!ts.isVariableStatement(statement) || statement.modifiers) return [];
  const each = statement.declarationList.declarations.map((declaration) => required(declaration, statement));
  return each.every((bindings) => bindings.length > 0) ? each.flat() : [];
}

function declared(statement: ts.ImportDeclaration): ImportBinding[] {
  const { importClause: clause, moduleSpecifier, attributes } = statement;
  if (!clause || !ts.isStringLiteral(moduleSpecifier)) return [];
  const bind = (node: ts.Node, local: string, imported: string, marked = false): ImportBinding => ({
    local,
    imported,
    specifier: moduleSpecifier.text,
    typeOnly: marked || clause.phaseModifier === ts.SyntaxKind.TypeKeyword,
    attributes: attributes?.getText(),
    statement,
    node,
  });
  const { name, namedBindings: named } = clause;
  const first = name ? [bind(name, name.text, "default")] : [];
  if (!named) return first;
  if (ts.isNamespaceImport(named)) return [...first, bind(named, named.name.text, "*")];
  const rest = named.elements.map((each) => {
    return bind(each, each.name.text, (each.propertyName ?? each.name).getText(), each.isTypeOnly);
  });
  return [...first, ...rest];
}

function assigned(statement: ts.ImportEqualsDeclaration): ImportBinding[] {
  const { moduleReference: reference, name, isTypeOnly: typeOnly, modifiers } = statement;
  if (modifiers || !ts.isExternalModuleReference(reference) || !ts.isStringLiteral(reference.expression)) return [];
  const specifier = reference.expression.text;
  return [{ local: name.text, imported: "*", specifier, typeOnly, equals: true, statement, node: statement }];
}

function required(declaration: ts.VariableDeclaration, statement: ts.Statement): ImportBinding[] {
  const { name, initializer: value } = declaration;
  if (!value) return [];
  const member = ts.isPropertyAccessExpression(value) && ts.isIdentifier(name) ? value : undefined;
  const call = member?.expression ?? value;
  if (!isRequire(call) || ts.isArrayBindingPattern(name)) return [];
  // Elsewhere `require` is a function like any other.
  if (styleOf(statement.getSourceFile()).modules !== "commonjs") return [];
  const common = { specifier: call.arguments[0].text, typeOnly: false, statement };
  if (ts.isIdentifier(name))
    return [{ ...common, local: name.text, imported: member?.name.text ?? "*", node: declaration }];
  if (name.elements.some((each) => each.initializer ?? each.dotDotDotToken ?? !ts.isIdentifier(each.name))) return [];
  return name.elements.map((node) => {
    return { ...common, local: node.name.getText(), imported: (node.propertyName ?? node.name).getText(), node };
  });
}

/** The specifier of `import "…"` or of a `require("…")` that stands alone. */
export function bareImportOf(statement: ts.Statement): string | undefined {
  if (ts.isExpressionStatement(statement) && isRequire(statement.expression))
    return statement.expression.arguments[0].text;
  if (!ts.isImportDeclaration(statement) || statement.importClause) return undefined;
  return ts.isStringLiteral(statement.moduleSpecifier) ? statement.moduleSpecifier.text : undefined;
}

export const isImport = (statement: ts.Statement): boolean =>
  ts.isImportDeclaration(statement) || bindingsOf(statement).length > 0 || bareImportOf(statement) !== undefined;

/** Whether a statement says `import type`. */
export function isTypeImport(statement: ts.Statement): boolean {
  if (ts.isImportEqualsDeclaration(statement)) return statement.isTypeOnly;
  return ts.isImportDeclaration(statement) && statement.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword;
}

export const isDirective = (statement: ts.Statement): boolean =>
  ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression);

/** The last import of those that open a file, or else its last directive. Variables may stand between `require`s. */
export function lastOpeningImport(source: ts.SourceFile): ts.Statement | undefined {
  const declaration = source.statements.findLast(ts.isImportDeclaration);
  if (declaration) return declaration;
  const end = source.statements.findIndex(
    (each) => !isImport(each) && !isDirective(each) && !ts.isVariableStatement(each),
  );
  return source.statements
    .slice(0, end === -1 ? undefined : end)
    .findLast((each) => isImport(each) || isDirective(each));
}
