import { ts } from "ts-morph";
import { importsOf, isImport } from "../imports/bindings.js";
import { lineEnd, lineStart } from "../text/edits.js";
import { headerEnd } from "../text/header.js";
import { findAll, modifierOf } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";
import { loadEffectOf, type LoadEffect } from "./load-effects.js";
import { referencesIn, type NameReference } from "./references.js";

/** A statement at the top of a file that is not an import. */
export interface TopLevel {
  statement: ts.Statement;
  /** What it declares. Overloads, and a type and a value of one name, are several statements with the same name. */
  names: string[];
  /** Whether it has the `export` modifier. */
  exported: boolean;
  /** Whether it is gone at run time. */
  isType: boolean;
  /** To top-level names, imports and globals, its own names included. */
  references: NameReference[];
  effect: LoadEffect;
  /** Its whole lines, with the comments that stand directly above and beside it. */
  start: number;
  end: number;
}

export function topLevelOf(module: TypedModule): TopLevel[] {
  return module.source.statements
    .filter((statement) => !isImport(statement))
    .map((statement) => ({
      statement,
      names: namesOf(statement),
      exported: modifierOf(statement, ts.SyntaxKind.ExportKeyword) !== undefined,
      isType: declaresType(statement),
      references: [...referencesIn(statement, module), ...documentedIn(statement, module)],
      effect: loadEffectOf(statement),
      ...extentOf(statement),
    }));
}

function declaresType(node: ts.Node): boolean {
  if (ts.isModuleDeclaration(node)) return node.body !== undefined && declaresType(node.body);
  if (ts.isModuleBlock(node)) return node.statements.every(declaresType);
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}

/** In JavaScript, the imports that JSDoc names as types. */
function documentedIn(node: ts.Statement, { source }: TypedModule): NameReference[] {
  if (styleOf(source).typed) return [];
  const types = node.getFullText().match(/(?<=@\w+\s+)\{.*\}/g) ?? [];
  const words = new Set(types.flatMap((type) => type.split(/[^\w$]+/)));
  return importsOf(source).flatMap(({ local }) => (words.has(local) ? [{ name: local, node, as: "type" }] : []));
}

/** The names that something assigns to after their declaration. */
export function reassignedIn(statements: readonly TopLevel[]): Set<string> {
  return new Set(
    statements.flatMap(({ references }) => references.flatMap(({ name, as }) => (as === "write" ? [name] : []))),
  );
}

export function namesOf(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => boundIn(name));
  const { name } = statement as ts.DeclarationStatement;
  if (name) return ts.isIdentifier(name) ? [name.text] : [];
  const hoisted = findAll(statement, ts.isVariableDeclarationList).filter(
    (list) => !(list.flags & ts.NodeFlags.BlockScoped) && !ts.findAncestor(list, ts.isFunctionLike),
  );
  return hoisted.flatMap(({ declarations }) => declarations.flatMap((declaration) => boundIn(declaration.name)));
}

function boundIn(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundIn(element.name) : []));
}

/** A statement's or a member's whole lines. JSDoc belongs to what follows it, even across a blank line. */
export function extentOf(node: ts.Node): { start: number; end: number } {
  const source = node.getSourceFile();
  const { text } = source;
  const floor = node.pos === 0 ? headerEnd(source) : lineEnd(text, node.pos);
  let start = node.getStart();
  for (const { pos, end } of (ts.getLeadingCommentRanges(text, node.pos) ?? []).toReversed()) {
    const isDoc = text.startsWith("/**", pos) && start === node.getStart();
    if (pos < floor || (!isDoc && /\n\s*\n/.test(text.slice(end, start)))) break;
    start = pos;
  }
  const trailing = ts.getTrailingCommentRanges(text, node.end)?.at(-1)?.end ?? node.end;
  return { start: lineStart(text, start), end: lineEnd(text, trailing) };
}
