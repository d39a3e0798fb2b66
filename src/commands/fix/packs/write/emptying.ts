import type { ModuleInProject } from "../../functions/subject.js";
import { importsOf, lastOpeningImport, type ImportBinding, type Import } from "../../imports/bindings.js";
import { editImports } from "../../imports/edit.js";
import { literally } from "../../imports/graph.js";
import { isMetByOwnCode } from "../../imports/load-order.js";
import { printImports } from "../../imports/print.js";
import { insert, lineEnd, type Edit } from "../../text/edits.js";
import { registryPlaceIn } from "../plan/loading.js";

/** The changes to a file that loses code. Which modules it goes on loading is settled last. */
export interface Emptying {
  /** The specifiers of the imports that lose a name. */
  thinned: string[];
  edits(keepLoading: ReadonlySet<string>): Edit[];
}

/** `spent` are the imported names that the file no longer needs. */
export function emptying(
  module: ModuleInProject,
  code: readonly Edit[],
  add: readonly Import[],
  spent: ReadonlySet<string>,
): Emptying {
  const { source, workspace } = module;
  const imports = importsOf(source);
  const thinned = new Set(imports.filter(({ local }) => spent.has(local)).map(({ statement }) => statement));
  const removed = imports.filter((each) => spent.has(each.local) || (thinned.has(each.statement) && isUnused(each)));
  const early = removed.map(({ specifier }) => specifier).filter((each) => isMetByOwnCode(workspace, module, each));
  const loaded = registryPlaceIn(module).earliest;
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

/** A name that nothing used before either would keep its statement alive. JSX may use a default import unseen. */
function isUnused({ local, imported, statement }: ImportBinding): boolean {
  const { text } = statement.getSourceFile();
  const outside = text.slice(0, statement.getStart()) + text.slice(statement.end);
  return (
    imported !== "default" && imported !== "*" && !new RegExp(`(?<![\\w$])${literally(local)}(?![\\w$])`).test(outside)
  );
}
