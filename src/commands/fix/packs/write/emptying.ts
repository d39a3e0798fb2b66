import { importsOf, isImport, lastOpeningImport, type ImportBinding, type Import } from "../../imports/bindings.js";
import { editImports } from "../../imports/edit.js";
import { literally } from "../../imports/graph.js";
import { printImports } from "../../imports/print.js";
import { insert, lineEnd, type Edit } from "../../text/edits.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { effectIn, loadOffset } from "../plan/loading.js";

/** The changes to a file that loses code. Which modules it goes on loading is settled last. */
export interface Emptying {
  /** The specifiers of the imports that lose a name. */
  thinned: string[];
  edits(keepLoading: ReadonlySet<string>): Edit[];
}

/** `spent` are the imported names that the file no longer needs. */
export function emptying(
  { source, checker }: TypedModule,
  code: readonly Edit[],
  add: readonly Import[],
  spent: ReadonlySet<string>,
): Emptying {
  const imports = importsOf(source);
  const thinned = new Set(imports.filter(({ local }) => spent.has(local)).map(({ statement }) => statement));
  const removed = imports.filter((each) => spent.has(each.local) || (thinned.has(each.statement) && isUnused(each)));
  const loaded = loadOffset(source);
  // Code between the `require`s, such as `dotenv.config()`, may depend on what was loaded before it, and the reverse.
  const between = source.statements.filter((each) => each.end <= loaded && !isImport(each));
  const act = between.findLast((each) => effectIn(each, checker) === "acts");
  const early = removed.filter(({ statement }) => act && statement.end <= act.pos).map(({ specifier }) => specifier);
  const isLate = loaded > (lastOpeningImport(source)?.end ?? 0);
  const missing = add.filter(({ local }) => imports.every((each) => each.local !== local || removed.includes(each)));
  const late = isLate ? [insert(lineEnd(source.text, loaded), printImports(missing, source))] : [];
  const changes = { add: isLate ? [] : add, remove: removed.map(({ local }) => local) };
  return {
    thinned: [...new Set(removed.map(({ specifier }) => specifier))],
    edits: (kept) => [
      ...editImports(source, { ...changes, keepLoading: new Set([...early, ...kept]) }),
      ...late,
      ...code,
    ],
  };
}

/** Deletes runs of whole lines, each with the blank lines that would be one too many. */
export function removalsOf(extents: readonly Pick<Edit, "start" | "end">[], text: string): Edit[] {
  const runs: Edit[] = [];
  for (const { start, end } of extents.toSorted((a, b) => a.start - b.start)) {
    const previous = runs.at(-1);
    if (previous && text.slice(previous.end, start).trim() === "") previous.end = end;
    else runs.push({ start, end, text: "" });
  }
  return runs.map((run) => {
    const before = text.slice(Math.max(0, run.start - 80), run.start);
    const after = text.slice(run.end, run.end + 80);
    const blankBefore = /(?<=\n)([ \t]*\n)+$/.exec(before)?.[0] ?? "";
    const blankAfter = /^([ \t]*\n)*/.exec(after)?.[0] ?? "";
    if (/^\s*(\}|$)/.test(after)) return { ...run, start: run.start - blankBefore.length };
    return blankBefore || /(^|\{[ \t]*\n)$/.test(before) ? { ...run, end: run.end + blankAfter.length } : run;
  });
}

/** A name that nothing used before either would keep its statement alive. JSX may use a default import unseen. */
function isUnused({ local, imported, statement }: ImportBinding): boolean {
  const { text } = statement.getSourceFile();
  const outside = text.slice(0, statement.getStart()) + text.slice(statement.end);
  return (
    imported !== "default" && imported !== "*" && !new RegExp(`(?<![\\w$])${literally(local)}(?![\\w$])`).test(outside)
  );
}
