import { posix } from "node:path";
import { ts } from "ts-morph";
import { append, memoize, remembered } from "../../../collections.js";
import { isValueReference } from "../modules/references.js";
import { findAll, isRequire } from "../text/nodes.js";
import { isScript } from "../workspace/files.js";
import type { Workspace } from "../workspace/workspace.js";
import { bareImportOf, bindingsOf, isTypeImport, type Import } from "./bindings.js";

/** One mention of another module. */
export interface ImportEdge {
  specifier: string;
  /** Undefined for a package, or for what is not found. */
  file: string | undefined;
  /** `load`: while this module loads. `later`: when some function asks. `types`: never. */
  when: "load" | "later" | "types";
  /** Whether it is loaded for its effects: it gives no names, or it is a style sheet, whose order shows. */
  bare: boolean;
}

export { isScript };

const STYLE_SHEET = /\.(p?css|s[ac]ss|less|styl)(\.[jt]s)?$/;

/** In the order of the text, which is the order of loading. */
export function linksOf(workspace: Workspace, file: string): ImportEdge[] {
  if (!isScript(file)) return [];
  const mentions = workspace.summary(file, erasesImports(workspace, file) ? mentionsAfterErasure : mentionsIn);
  return mentions.map((each) => ({
    ...each,
    bare: each.bare || STYLE_SHEET.test(each.specifier),
    file: workspace.resolve(each.specifier, file),
  }));
}

/** Whether the compiler drops an import of which no value is used. */
function erasesImports(workspace: Workspace, file: string): boolean {
  if (!/\.[cm]?tsx?$/.test(file)) return false;
  const { configFilePath, verbatimModuleSyntax, emitDecoratorMetadata } = workspace.tsconfigOf(file).options;
  return configFilePath !== undefined && !verbatimModuleSyntax && !emitDecoratorMetadata;
}

/** A search for a cycle passes through most of a package, and each import of a file starts one. */
const loadsIn = remembered((workspace: Workspace) =>
  memoize((file: string): string[] => {
    const nameOf = (link: ImportEdge): string | never[] => link.file ?? (link.bare ? link.specifier : []);
    return linksOf(workspace, file).flatMap((link) => (link.when === "load" ? nameOf(link) : []));
  }),
);

/** What is loaded before a file runs: the project's files, and the packages that it imports for their effects. */
export const loadedBy = (workspace: Workspace, file: string): readonly string[] => loadsIn(workspace)(file);

/** All that loading a file runs, in order. The file itself comes last. */
export function loadOrder(workspace: Workspace, file: string): string[] {
  const order: string[] = [];
  const seen = new Set<string>();
  const visit = (name: string): void => {
    seen.add(name);
    for (const next of loadedBy(workspace, name)) if (!seen.has(next)) visit(next);
    order.push(name);
  };
  visit(file);
  return order;
}

/** Whether loading `from` loads `to`. */
export const leadsTo = (workspace: Workspace, from: string, to: string): boolean =>
  loadOrder(workspace, from).includes(to);

/** Whether each of two files loads the other. */
export const shareCycle = (workspace: Workspace, one: string, other: string): boolean =>
  leadsTo(workspace, one, other) && leadsTo(workspace, other, one);

/** The file, and those that it loads and that load it in turn. */
export const cycleOf = (workspace: Workspace, file: string): string[] => cyclesFrom(workspace, file)[0] ?? [];

/** All that a file loads, by import cycle, with its own first. A module that is in none stands alone. */
export function cyclesFrom(workspace: Workspace, file: string): string[][] {
  const order = loadOrder(workspace, file);
  const importers = new Map<string, string[]>();
  for (const importer of order) {
    for (const imported of loadedBy(workspace, importer)) append(importers, imported, importer);
  }
  // Kosaraju's algorithm: going back from the last to finish, the importers that are left are those of its cycle.
  const open = new Set(order);
  return order.toReversed().flatMap((first) => {
    if (!open.delete(first)) return [];
    const cycle = [first];
    for (const member of cycle) cycle.push(...(importers.get(member) ?? []).filter((each) => open.delete(each)));
    return [cycle];
  });
}

/** The files that import this one. Only those that spell its name or its folder's are parsed. */
export function importersOf(workspace: Workspace, file: string): string[] {
  return mentioning(workspace, file).filter((other) => linksOf(workspace, other).some((link) => link.file === file));
}

/** `"."` and `".."` name a file that they do not spell: an index, or a package's entry. */
const IMPORT_OF_DOTS = /(from |require\(|import\(?)\s*["'][./]+["']/;

/** The scripts that have a string which might be the path of this file. */
function mentioning(workspace: Workspace, file: string): string[] {
  const { name, dir } = posix.parse(file);
  const words = name === "index" && dir !== "" ? [name, posix.basename(dir)] : [name];
  const patterns = [
    ...words.map((word) => new RegExp(`["'\`/.]${literally(word)}(\\.\\w+|/)?["'\`?]`)),
    IMPORT_OF_DOTS,
  ];
  const found = new Set(patterns.flatMap((pattern) => workspace.scriptsMatching(pattern)));
  return [...found].filter((other) => other !== file).sort();
}

export const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

type Mention = Omit<ImportEdge, "file">;

const mentionsIn = (source: ts.SourceFile): Mention[] => mentionsWhere(source, () => true);

function mentionsAfterErasure(source: ts.SourceFile): Mention[] {
  // Classic JSX uses an import that it does not name.
  const values = new Set(["React", ...findAll(source, isValueReference).map(({ text }) => text)]);
  return mentionsWhere(source, ({ local, typeOnly }) => !typeOnly && values.has(local));
}

/** `loads` tells whether a name keeps its import alive, where the statement does not say `import type`. */
function mentionsWhere(source: ts.SourceFile, loads: (binding: Import) => boolean): Mention[] {
  const hasCalls = /\b(require|import)\s*\(/.test(source.text);
  return source.statements.flatMap((statement) => {
    const bare = bareImportOf(statement) !== undefined;
    const declared = declaredIn(statement, loads);
    if (declared) return [{ ...declared, bare }];
    return hasCalls ? findAll(statement, ts.isCallExpression).flatMap((call) => calledIn(call, bare)) : [];
  });
}

function declaredIn(statement: ts.Statement, loads: (binding: Import) => boolean): Omit<Mention, "bare"> | undefined {
  if (ts.isExportDeclaration(statement)) {
    const { moduleSpecifier: from, isTypeOnly } = statement;
    return from && ts.isStringLiteral(from) ? { specifier: from.text, when: isTypeOnly ? "types" : "load" } : undefined;
  }
  if (!ts.isImportDeclaration(statement) && !ts.isImportEqualsDeclaration(statement)) return undefined;
  const bindings = bindingsOf(statement);
  const specifier = bindings[0]?.specifier ?? bareImportOf(statement);
  const ofTypes = isTypeImport(statement) || (bindings.length > 0 && !bindings.some(loads));
  return specifier === undefined ? undefined : { specifier, when: ofTypes ? "types" : "load" };
}

function calledIn(call: ts.CallExpression, bare: boolean): Mention[] {
  const [argument] = call.arguments;
  const isDynamic = call.expression.kind === ts.SyntaxKind.ImportKeyword;
  const isDeferred = isDynamic || ts.findAncestor(call, ts.isFunctionLike) !== undefined;
  if (!argument || !ts.isStringLiteralLike(argument) || !(isDynamic || isRequire(call))) return [];
  return [{ specifier: argument.text, when: isDeferred ? "later" : "load", bare }];
}
