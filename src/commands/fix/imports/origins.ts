import { ts } from "ts-morph";
import { append } from "../../../collections.js";
import { namesOf } from "../modules/declarations.js";
import { modifierOf } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import { isScript } from "../workspace/files.js";
import type { Workspace } from "../workspace/workspace.js";
import { importsOf, isImport } from "./bindings.js";

/** A name at the top of a module. `*` stands for all of them. */
export interface TopName {
  file: string;
  name: string;
}

/** Where a name comes from. Without a specifier it is another name in the same module. */
interface Source {
  name: string;
  specifier?: string | undefined;
}

/** A module's names, from its syntax alone. */
interface Names {
  declared: Map<string, ts.Statement[]>;
  /** Imports and re-exports, by the name that they give. `export *` gives any. */
  forwarded: Map<string, Source[]>;
  isCommonJs: boolean;
}

/** Whether a module has a name at all. `export *` passes every name on, also to modules that lack it. */
export function declares(workspace: Workspace, { file, name }: TopName): boolean {
  const { declared, forwarded } = workspace.summary(file, namesIn);
  return name === "*" || declared.has(name) || forwarded.has(name);
}

/** The statements that declare a name. */
export function statementsOf(workspace: Workspace, { file, name }: TopName): ts.Statement[] {
  const { declared } = workspace.summary(file, namesIn);
  return name === "*" ? [...new Set([...declared.values()].flat())] : (declared.get(name) ?? []);
}

/** The names that a name stands for, one import or re-export further on. */
export function sourcesOf(workspace: Workspace, { file, name }: TopName): TopName[] {
  const { declared, forwarded } = workspace.summary(file, namesIn);
  const starred = declared.has(name) ? [] : (forwarded.get("*") ?? []).map((source) => ({ ...source, name }));
  const sources = name === "*" ? [...forwarded.values()].flat() : (forwarded.get(name) ?? starred);
  return sources.flatMap((source) => {
    const from = source.specifier === undefined ? file : workspace.resolve(source.specifier, file);
    if (from === undefined || !isScript(from)) return [];
    // Any statement of a CommonJS module may go into what it exports.
    return [{ file: from, name: workspace.summary(from, namesIn).isCommonJs ? "*" : source.name }];
  });
}

function namesIn(source: ts.SourceFile): Names {
  const isCommonJs = /\bexports\b/.test(source.text) && styleOf(source).modules === "commonjs";
  const names: Names = { declared: new Map(), forwarded: new Map(), isCommonJs };
  for (const { local, imported, specifier } of importsOf(source)) {
    append(names.forwarded, local, { name: imported, specifier });
  }
  for (const statement of source.statements.filter((each) => !isImport(each))) {
    if (ts.isExportDeclaration(statement)) {
      for (const [name, from] of exportsOf(statement)) append(names.forwarded, name, from);
    } else {
      for (const name of declaredBy(statement)) append(names.declared, name, statement);
    }
  }
  return names;
}

/** A statement that declares nothing, such as `exports.a = …`, goes under the empty name, where `*` finds it. */
function declaredBy(statement: ts.Statement): string[] {
  const isDefault = ts.isExportAssignment(statement) || modifierOf(statement, ts.SyntaxKind.DefaultKeyword);
  const names = [...namesOf(statement), ...(isDefault ? ["default"] : [])];
  return names.length > 0 ? names : [""];
}

function exportsOf({ exportClause, moduleSpecifier: from }: ts.ExportDeclaration): [string, Source][] {
  const specifier = from && ts.isStringLiteral(from) ? from.text : undefined;
  if (!exportClause) return [["*", { name: "*", specifier }]];
  if (ts.isNamespaceExport(exportClause)) return [[exportClause.name.text, { name: "*", specifier }]];
  return exportClause.elements.map((each) => [
    each.name.text,
    { name: (each.propertyName ?? each.name).text, specifier },
  ]);
}
