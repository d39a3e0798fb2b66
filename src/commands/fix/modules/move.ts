import { ts } from "ts-morph";
import { importsOf, type Import } from "../imports/bindings.js";
import { editImports } from "../imports/edit.js";
import { specifiersToKeep } from "../imports/load-order.js";
import { printImports, printMember } from "../imports/print.js";
import { copyImports, specifierTo } from "../imports/specifiers.js";
import { applyEdits, editedSlice } from "../text/edits.js";
import { sharedHeader } from "../text/header.js";
import { listed, styleOf } from "../text/style.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import type { TopLevel } from "./declarations.js";
import { exportEdits, reexports } from "./exports.js";
import { extentWithHeading } from "./headings.js";
import type { NameReference } from "./references.js";
import { removals } from "./removals.js";

/** Top-level statements on their way to a new module. They need no value that stays. */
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
  const add = fetched.map((name): Import => ({
    local: name,
    imported: name,
    specifier,
    // In `export { Type }` a type passes for a value, unless its import says otherwise.
    typeOnly: isType(name)
      ? marksTypes(module) || usedHere.get(name) === "value"
      : marksTypes(module) && usedHere.get(name) === "type",
  }));
  const remove = dropped.map(({ local }) => local);
  const retype = styleOf(source).typed ? retyped.map(({ local }) => local) : [];
  const after = reexports(passedOn, isType, specifier, source);
  const parts = withHeadings(leaving);
  const taken = [...takenAlong(move, usedThere), ...takenBack(move, usedThere, workspace)];
  const text = moduleText(module, parts, taken, fetched);
  const cuts = removals(source.text, parts);
  const attempt = (keepLoading: ReadonlySet<string>): Workspace => {
    const imports = editImports(source, { add, remove, retype, keepLoading, after });
    const rest = applyEdits(source.text, [...imports, ...cuts]);
    return workspace.with(
      new Map([
        [file, withoutNewGaps(rest, source)],
        [to, text],
      ]),
    );
  };
  const candidates = new Set([...dropped, ...retyped].map((each) => each.specifier));
  const keepLoading = specifiersToKeep(workspace, module, [...candidates], attempt);
  return keepLoading && attempt(keepLoading);
}

function withHeadings(leaving: readonly TopLevel[]): TopLevel[] {
  const statements = new Set<ts.Node>(leaving.map(({ statement }) => statement));
  return leaving.map((part) => ({ ...part, ...extentWithHeading(part.statement, (each) => statements.has(each)) }));
}

/** A paragraph of imports that has gone leaves two blank lines behind. */
function withoutNewGaps(text: string, old: ts.SourceFile): string {
  return old.text.includes("\n\n\n") ? text : text.replace(/\n{3,}/g, "\n\n");
}

const alphabetically = (a: string, b: string): number => a.localeCompare(b, "en");

/** How some statements use each name. */
type Uses = ReadonlyMap<string, "type" | "value">;

/** With decorators, a type may be emitted as a value. */
function usesIn(parts: readonly TopLevel[], source: ts.SourceFile): Uses {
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

function takenAlong({ module, to }: Move, uses: Uses): Import[] {
  return copyImports(module.source, uses.keys(), module.file, to).map((each) => ({
    ...each,
    typeOnly: each.typeOnly || (marksTypes(module) && uses.get(each.local) === "type"),
  }));
}

/** The classes that stay, for their types. */
function takenBack({ module: { file }, staying, to }: Move, uses: Uses, workspace: Workspace): Import[] {
  const names = new Set(staying.flatMap((part) => part.names).filter((name) => uses.has(name)));
  return [...names].map((name) => ({
    local: name,
    imported: name,
    specifier: specifierTo(workspace, to, file, file),
    typeOnly: uses.get(name) === "type",
  }));
}

function moduleText(
  module: TypedModule,
  leaving: readonly TopLevel[],
  imports: readonly Import[],
  fetched: readonly string[],
): string {
  const { source } = module;
  const style = styleOf(source);
  const isCommonJs = style.modules === "commonjs";
  const exporting = leaving.filter(
    ({ exported, names }) => !isCommonJs && !exported && names.some((name) => fetched.includes(name)),
  );
  const edits = exporting.flatMap(({ statement }) => exportEdits(statement, module));
  const body = leaving.map(({ start, end }, index) => {
    const gap = index === 0 || leaving[index - 1]?.end === start ? "" : "\n";
    const own = edits.filter((edit) => edit.start < end);
    return gap + editedSlice(source.text, start, end, own).replace(/\n?$/, "\n");
  });
  const members = fetched.map((name) => printMember(name, name, source));
  const footer = isCommonJs ? `\n${listed("module.exports = {", members, `}${style.semicolon}`, style)}\n` : "";
  return (
    sharedHeader(source) + (imports.length > 0 ? `${printImports(imports, source)}\n` : "") + body.join("") + footer
  );
}
