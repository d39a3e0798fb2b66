import { ts } from "ts-morph";
import { groupBy } from "../../../collections.js";
import { insert, lineEnd, lineStart, replace, type Edit } from "../text/edits.js";
import { headerEnd } from "../text/header.js";
import { styleOf } from "../text/style.js";
import {
  importsOf,
  isDirective,
  isTypeImport,
  lastOpeningImport,
  type ImportBinding,
  type Import,
} from "./bindings.js";
import { braced, marksTypesInline, printImports, printKeptImport, specifierText } from "./print.js";

/** What is to change in a file's imports. */
export interface ImportChanges {
  /** Those whose local name is imported already, and stays, are left out. */
  add?: readonly Import[];
  /** Local names. */
  remove?: Iterable<string>;
  /** Local names that are from now on imported as types. */
  retype?: readonly string[];
  /** Specifiers that must still be loaded where they are, although none of their names is left. */
  keepLoading?: ReadonlySet<string>;
  /** Whole lines to follow the imports, as a paragraph of their own. */
  after?: string;
}

/** A name joins a list from the same module where there is one. Other new imports follow those that open the file. */
export function editImports(source: ts.SourceFile, changes: ImportChanges): Edit[] {
  const removed = new Set(changes.remove);
  const retyped = new Set(changes.retype);
  const bindings = importsOf(source).map((each) => ({ ...each, typeOnly: each.typeOnly || retyped.has(each.local) }));
  const stays = ({ local }: Import): boolean => !removed.has(local);
  const staying = bindings.filter(stays);
  const taken = new Set(staying.map(({ local }) => local));
  const added = [...new Map(changes.add?.map((each) => [each.local, each])).values()].filter(
    ({ local }) => !taken.has(local),
  );
  const homes = groupBy(added, (each) => homeOf(each, staying, source));
  const edits = [...groupBy(bindings, ({ statement }) => statement)].flatMap(([statement, own]) => {
    const joining = homes.get(statement) ?? [];
    if (own.every((each) => stays(each) && !retyped.has(each.local)) && joining.length === 0) return [];
    const kept = own.filter(stays);
    const loaded = new Set(own.map(({ specifier }) => specifier).filter((each) => changes.keepLoading?.has(each)));
    const needsBare = !isTypeImport(statement) && [...kept, ...joining].every(({ typeOnly }) => typeOnly);
    const bare = needsBare ? [...loaded].map((each) => printKeptImport(each, styleOf(source))).join("") : "";
    if (kept.length === 0) return [withoutStatement(statement, bare)];
    const edit = rewritten(statement, kept, joining);
    return [{ ...edit, text: bare + edit.text }];
  });
  const siblings = groupBy(homes.get(undefined) ?? [], (each) => siblingOf(each, staying));
  for (const [sibling, types] of siblings) {
    if (sibling) edits.push(insert(lineEnd(source.text, sibling.end), printImports(types, source)));
  }
  const imports = printImports(siblings.get(undefined) ?? [], source);
  const hasImports = imports !== "" || staying.length > 0;
  const lines = imports + (changes.after && hasImports ? "\n" : "") + (changes.after ?? "");
  return lines === "" ? edits : [...edits, afterImports(source, lines)];
}

export const addImports = (source: ts.SourceFile, add: readonly Import[]): Edit[] => editImports(source, { add });

/** Inserts whole lines after the imports that open a file. */
export function afterImports(source: ts.SourceFile, lines: string): Edit {
  const last = lastOpeningImport(source);
  if (!last) return insert(headerEnd(source), `${lines}\n`);
  const sharesLine = source.statements.some(
    (each) => each.pos === last.end && each.getStart() < lineEnd(source.text, last.end),
  );
  if (sharesLine) return insert(last.end, `\n${lines}`);
  return insert(lineEnd(source.text, last.end), isDirective(last) ? `\n${lines}` : lines);
}

function homeOf(added: Import, bindings: readonly ImportBinding[], source: ts.SourceFile): ts.Statement | undefined {
  if (added.imported === "*" || added.imported === "default") return undefined;
  const lists = bindings.filter(({ specifier, node }) => specifier === added.specifier && ts.isImportSpecifier(node));
  const ofTypes = ({ statement }: ImportBinding): boolean => isTypeImport(statement);
  const inline = added.typeOnly && marksTypesInline(source) ? lists[0] : undefined;
  return (lists.find((each) => ofTypes(each) === added.typeOnly) ?? inline)?.statement;
}

/** A type loads nothing, so its import can follow another of the same module, where that ends its line. */
function siblingOf({ typeOnly, specifier }: Import, bindings: readonly ImportBinding[]): ts.Statement | undefined {
  const statement = typeOnly ? bindings.find((each) => each.specifier === specifier)?.statement : undefined;
  const isLast =
    statement && ts.isImportDeclaration(statement) && statement.getSourceFile().text[statement.end] === "\n";
  return isLast ? statement : undefined;
}

function withoutStatement(statement: ts.Statement, replacement: string): Edit {
  const { text } = statement.getSourceFile();
  const start = lineStart(text, statement.getStart());
  const end = lineEnd(text, statement.end);
  const alone = /^\s*(\/\/.*\s*)?$/.test(text.slice(start, statement.getStart()) + text.slice(statement.end, end));
  return alone ? { start, end, text: replacement } : replace(statement, replacement);
}

function rewritten(statement: ts.Statement, kept: readonly ImportBinding[], joining: readonly Import[]): Edit {
  const source = statement.getSourceFile();
  const style = styleOf(source);
  if (!ts.isImportDeclaration(statement)) return replace(statement, printImports(kept, source).trimEnd());
  const named = kept.filter(({ node }) => ts.isImportSpecifier(node));
  const all = [...named, ...joining];
  // Under verbatimModuleSyntax, a list of types alone would still load the module.
  const isOneClause = named.length === kept.length || all.length + kept.length === 1;
  const ofTypes = isTypeImport(statement) || (isOneClause && [...kept, ...joining].every(({ typeOnly }) => typeOnly));
  const isSorted = named.every((each, index) => byName(named[index - 1] ?? each, each) <= 0);
  const items = (isSorted ? all.toSorted(byName) : all).map((each) => specifierText(each, !ofTypes));
  const others = kept.filter((each) => !named.includes(each)).map(({ node }) => node.getText());
  const keyword = ofTypes ? "import type" : "import";
  const from = ` from ${source.text.slice(statement.moduleSpecifier.getStart(), statement.end)}`;
  if (items.length === 0) return replace(statement, `${keyword} ${others.join(", ")}${from}`);
  return replace(statement, braced(`${keyword} ${[...others, "{"].join(", ")}`, items, `}${from}`, style));
}

export const byName = (a: Import, b: Import): number => a.imported.localeCompare(b.imported, "en");
