import { ts } from "ts-morph";
import { importsOf, type Import } from "../imports/bindings.js";
import { editImports } from "../imports/edit.js";
import { specifiersToKeep } from "../imports/load-order.js";
import { braced, printImports } from "../imports/print.js";
import { copyImports, specifierTo } from "../imports/specifiers.js";
import { editedSlice, insert, type Edit } from "../text/edits.js";
import { sharedHeader } from "../text/header.js";
import { listed, quoted, styleOf } from "../text/style.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import type { TopLevel } from "./declarations.js";
import type { NameReference } from "./references.js";
import { removals } from "./removals.js";

/** Top-level statements on their way to a new module. They need nothing that stays. */
export interface Move {
  module: TypedModule;
  leaving: readonly TopLevel[];
  staying: readonly TopLevel[];
  to: string;
}

/** The state after a move, or undefined where no order of imports would load the same modules in the same order. */
export function moved(workspace: Workspace, move: Move): Workspace | undefined {
  const { module, leaving, staying, to } = move;
  const { file, source } = module;
  const specifier = specifierTo(workspace, file, to);
  const usedThere = usesIn(leaving, source);
  const usedHere = usesIn(staying, source);
  const names = [...new Set(leaving.flatMap((part) => part.names))];
  const isType = (name: string): boolean => leaving.every((part) => part.isType || !part.names.includes(name));
  const fetched = names.filter((name) => usedHere.has(name)).sort(alphabetically);
  const passedOn = names
    .filter((name) => leaving.some((part) => part.exported && part.names.includes(name)))
    .sort(alphabetically);

  const shared = importsOf(source).filter(({ local }) => usedThere.has(local));
  const dropped = shared.filter(({ local }) => !usedHere.has(local));
  const retyped = shared.filter(
    ({ local, typeOnly }) => !typeOnly && usedHere.get(local) === "type" && usedThere.get(local) === "value",
  );
  const add: Import[] = [
    ...retyped.map((each) => ({ ...each, typeOnly: true })),
    ...fetched.map((name) => ({
      local: name,
      imported: name,
      specifier,
      typeOnly: marksTypes(module) && (isType(name) || usedHere.get(name) === "type"),
    })),
  ];
  const remove = [...dropped, ...retyped].map(({ local }) => local);
  const after = reexports(passedOn, isType, specifier, source);
  const text = moduleText(move, usedThere, fetched);
  const attempt = (keepLoading: ReadonlySet<string>): Workspace => {
    const edits = [...editImports(source, { add, remove, keepLoading, after }), ...removals(source.text, leaving)];
    return workspace.with(
      new Map<string, string | Edit[]>([
        [file, edits],
        [to, text],
      ]),
    );
  };
  const candidates = new Set([...dropped, ...retyped].map((each) => each.specifier));
  const keepLoading = specifiersToKeep(workspace, file, [...candidates], attempt);
  return keepLoading && attempt(keepLoading);
}

const alphabetically = (a: string, b: string): number => a.localeCompare(b, "en");

/** With decorators, a type may be emitted as a value. */
function usesIn(parts: readonly TopLevel[], source: ts.SourceFile): Map<string, "type" | "value"> {
  const references: NameReference[] = parts.flatMap((part) => part.references);
  const hasDecorators = /^\s*@\w/m.test(source.text.replace(/\/\*[^]*?\*\//g, ""));
  const uses = new Map<string, "type" | "value">();
  for (const { name, as } of references) {
    uses.set(name, as === "type" && !hasDecorators && uses.get(name) !== "value" ? "type" : "value");
  }
  return uses;
}

/** Whether the file says `import type`, or has to. */
function marksTypes({ source, tsconfig: { options } }: TypedModule): boolean {
  const isRequired = options.verbatimModuleSyntax === true || options.isolatedModules === true;
  const imports = importsOf(source);
  return styleOf(source).typed && (isRequired || imports.length === 0 || imports.some(({ typeOnly }) => typeOnly));
}

function moduleText(
  { module, leaving, to }: Move,
  uses: ReadonlyMap<string, "type" | "value">,
  fetched: readonly string[],
): string {
  const { file, source } = module;
  const style = styleOf(source);
  const imports = copyImports(source, uses.keys(), file, to).map((each) => {
    return { ...each, typeOnly: each.typeOnly || (marksTypes(module) && uses.get(each.local) === "type") };
  });
  const isCommonJs = style.modules === "commonjs";
  const exporting = leaving.filter(
    ({ exported, names }) => !isCommonJs && !exported && names.some((name) => fetched.includes(name)),
  );
  const edits = exporting.map(({ statement }) => insert(statement.getStart(), "export "));
  const body = leaving.map(({ start, end }, index) => {
    const gap = index === 0 || leaving[index - 1]?.end === start ? "" : "\n";
    const own = edits.filter((edit) => edit.start < end);
    return gap + editedSlice(source.text, start, end, own).replace(/\n?$/, "\n");
  });
  const footer = isCommonJs ? `\n${listed("module.exports = {", fetched, `}${style.semicolon}`, style)}\n` : "";
  return (
    sharedHeader(source) + (imports.length > 0 ? `${printImports(imports, source)}\n` : "") + body.join("") + footer
  );
}

/** The old file goes on exporting all that it did, so no importer changes, whether or not it is in this project. */
function reexports(
  names: readonly string[],
  isType: (name: string) => boolean,
  specifier: string,
  source: ts.SourceFile,
): string {
  const style = styleOf(source);
  const from = `} from ${quoted(specifier, style)}${style.semicolon}`;
  const statement = (keyword: string, items: readonly string[]): string =>
    items.length === 0 ? "" : `${braced(keyword, items, from, style)}\n`;
  return (
    statement(
      "export {",
      names.filter((name) => !isType(name)),
    ) + statement("export type {", names.filter(isType))
  );
}
