import { ts } from "ts-morph";
import { hasPackKeys } from "../../../../registry/js/packs.js";
import { unwrap } from "../../functions/tree.js";
import { findAll } from "../../text/nodes.js";
import type { Workspace } from "../../workspace/workspace.js";
import { keyOf, propertyOf } from "../names.js";
import { stringValueOf } from "./dispatcher.js";

/** A pack that the project has. */
export interface ExistingPack {
  file: string;
  literal: ts.ObjectLiteralExpression;
  /** Its lists, where they are written out in its file. */
  definitions: ts.ArrayLiteralExpression | undefined;
  handlers: ts.ObjectLiteralExpression | undefined;
  grants: ts.ObjectLiteralExpression | undefined;
  /** The names of its definitions, in order. Undefined stands for any number that cannot be read. */
  defined: (string | undefined)[];
  handled: string[];
}

/** The list of packs that a dispatcher's lookup goes through. */
export interface ExistingRegistry {
  file: string;
  list: ts.ArrayLiteralExpression;
  packs: ExistingPack[];
}

/** `root` is the name that the lookup starts with, as `registry` in `registry.handlerOf(name)`. */
export function registryOf(root: ts.Node, checker: ts.TypeChecker, workspace: Workspace): ExistingRegistry | undefined {
  const declaration = declarationOf(root, checker);
  if (!declaration || declaration.getSourceFile().isDeclarationFile) return undefined;
  const literalsOf = (list: ts.ArrayLiteralExpression): ts.ObjectLiteralExpression[] =>
    list.elements
      .map((each) => valueOf(each, checker))
      .filter(ts.isObjectLiteralExpression)
      .filter(hasPackKeys);
  const holdsPacks = (list: ts.ArrayLiteralExpression): boolean =>
    list.elements.length > 0 && literalsOf(list).length === list.elements.length;
  const own = findAll(declaration, ts.isArrayLiteralExpression);
  const [other, second] = findAll(declaration.getSourceFile(), ts.isArrayLiteralExpression).filter(holdsPacks);
  const list = own.find(holdsPacks) ?? (second ? undefined : other);
  if (!list) return undefined;
  const packs = literalsOf(list).map((literal) => packOf(literal, checker, workspace));
  return { file: workspace.fileOf(list), list, packs };
}

/** Where a name is declared, behind any imports. */
export function declarationOf(name: ts.Node, checker: ts.TypeChecker): ts.Declaration | undefined {
  const { parent } = name;
  const isShorthand = ts.isShorthandPropertyAssignment(parent);
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(name);
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const declaration = target?.valueDeclaration ?? target?.declarations?.[0];
  // As in `module.exports = { pack }`.
  const isPassedOn = declaration && ts.isShorthandPropertyAssignment(declaration);
  return isPassedOn ? declarationOf(declaration.name, checker) : declaration;
}

/** What an expression is, or what the constant that it names was given. */
export function valueOf(expression: ts.Expression, checker: ts.TypeChecker): ts.Expression {
  const node = unwrap(expression);
  const declaration = ts.isIdentifier(node) ? declarationOf(node, checker) : undefined;
  if (declaration && ts.isExportAssignment(declaration)) return unwrap(declaration.expression);
  if (declaration && ts.isBinaryExpression(declaration.parent)) return unwrap(declaration.parent.right);
  return declaration && ts.isVariableDeclaration(declaration) ? unwrap(declaration.initializer ?? node) : node;
}

export function definedName(definition: ts.Expression, checker: ts.TypeChecker): string | undefined {
  const name = ts.isObjectLiteralExpression(definition) ? propertyOf(definition, "name") : undefined;
  return name && stringValueOf(name, checker);
}

function packOf(literal: ts.ObjectLiteralExpression, checker: ts.TypeChecker, workspace: Workspace): ExistingPack {
  const part = <ModulePart extends ts.Node>(
    key: string,
    is: (node: ts.Node) => node is ModulePart,
  ): ModulePart | undefined => {
    const written = propertyOf(literal, key);
    const value = written && valueOf(written, checker);
    return value && is(value) && value.getSourceFile() === literal.getSourceFile() ? value : undefined;
  };
  const definitions = part("definitions", ts.isArrayLiteralExpression);
  const handlers = part("handlers", ts.isObjectLiteralExpression);
  return {
    file: workspace.fileOf(literal),
    literal,
    definitions,
    handlers,
    grants: part("grants", ts.isObjectLiteralExpression),
    defined: definitions?.elements.map((each) => definedName(valueOf(each, checker), checker)) ?? [undefined],
    handled: handlers?.properties.flatMap((each) => keyOf(each) ?? []) ?? [],
  };
}
