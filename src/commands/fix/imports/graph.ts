import { posix } from "node:path";
import { ts } from "ts-morph";
import { findAll, isRequire } from "../text/nodes.js";
import { isScript } from "../workspace/files.js";
import type { Workspace } from "../workspace/workspace.js";
import { bareImportOf, bindingsOf } from "./bindings.js";

/** One mention of another module. */
export interface ImportEdge {
  specifier: string;
  /** Undefined for a package, or for what is not found. */
  file: string | undefined;
  /** `load`: while this module loads. `later`: when some function asks. `types`: never. */
  when: "load" | "later" | "types";
  /** Whether it is loaded for its effects alone. */
  bare: boolean;
}

export { isScript };

/** In the order of the text, which is the order of loading. */
export function linksOf(workspace: Workspace, file: string): ImportEdge[] {
  if (!isScript(file)) return [];
  return workspace
    .summary(file, mentionsIn)
    .map((each) => ({ ...each, file: workspace.resolve(each.specifier, file) }));
}

/** A search for a cycle passes through most of a package, and each import of a file starts one. */
const loads = new WeakMap<Workspace, Map<string, string[]>>();

/** The project's files that are loaded before this one runs. */
export function loadedBy(workspace: Workspace, file: string): readonly string[] {
  const known = loads.get(workspace) ?? new Map<string, string[]>();
  const files =
    known.get(file) ?? linksOf(workspace, file).flatMap((link) => (link.when === "load" && link.file) || []);
  loads.set(workspace, known.set(file, files));
  return files;
}

/** Whether loading `from` loads `to`. */
export function leadsTo(workspace: Workspace, from: string, to: string): boolean {
  const seen = new Set([from]);
  for (const file of seen) {
    if (file === to) return true;
    for (const next of loadedBy(workspace, file)) seen.add(next);
  }
  return false;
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

function mentionsIn(source: ts.SourceFile): Omit<ImportEdge, "file">[] {
  const hasCalls = /\b(require|import)\s*\(/.test(source.text);
  return source.statements.flatMap((statement) => {
    const bare = bareImportOf(statement) !== undefined;
    const declared = declaredIn(statement);
    if (declared) return [{ ...declared, bare }];
    return hasCalls ? findAll(statement, ts.isCallExpression).flatMap((call) => calledIn(call, bare)) : [];
  });
}

function declaredIn(statement: ts.Statement): Pick<ImportEdge, "specifier" | "when"> | undefined {
  if (ts.isExportDeclaration(statement)) {
    const { moduleSpecifier: from, isTypeOnly } = statement;
    return from && ts.isStringLiteral(from) ? { specifier: from.text, when: isTypeOnly ? "types" : "load" } : undefined;
  }
  if (!ts.isImportDeclaration(statement) && !ts.isImportEqualsDeclaration(statement)) return undefined;
  const bindings = bindingsOf(statement);
  const specifier = bindings[0]?.specifier ?? bareImportOf(statement);
  const ofTypes = bindings.length > 0 && bindings.every(({ typeOnly }) => typeOnly);
  return specifier === undefined ? undefined : { specifier, when: ofTypes ? "types" : "load" };
}

function calledIn(call: ts.CallExpression, bare: boolean): Omit<ImportEdge, "file">[] {
  const [argument] = call.arguments;
  const isDynamic = call.expression.kind === ts.SyntaxKind.ImportKeyword;
  const isDeferred = isDynamic || ts.findAncestor(call, ts.isFunctionLike) !== undefined;
  if (!argument || !ts.isStringLiteralLike(argument) || !(isDynamic || isRequire(call))) return [];
  return [{ specifier: argument.text, when: isDeferred ? "later" : "load", bare }];
}
