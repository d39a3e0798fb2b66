import { importsOf } from "../imports/bindings.js";
import { editImports } from "../imports/edit.js";
import { specifiersToKeep } from "../imports/load-order.js";
import { extentOf } from "../modules/declarations.js";
import { removals } from "../modules/removals.js";
import { applyEdits, lineEnd, lineStart } from "../text/edits.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Part } from "./outline.js";
import type { Division, SuiteSurvey } from "./survey.js";

/** Comments that hold for more than the statement below them. */
const PRAGMA = /@(vitest|jest)-environment|eslint-(disable|enable)(?!-)/;

/** Both files are the old text with parts left out, so all keeps its order. Undefined where modules would load otherwise. */
export function divided(
  workspace: Workspace,
  survey: SuiteSurvey,
  { here, there }: Division,
  to: string,
): Workspace | undefined {
  const { file, source } = survey.module;
  const copied = workspace.with(new Map([[to, source.text]]));
  const created = reduced(copied, survey, to, there);
  return created && reduced(created, survey, file, here);
}

function reduced(
  workspace: Workspace,
  survey: SuiteSurvey,
  file: string,
  kept: ReadonlySet<Part>,
): Workspace | undefined {
  const { module, parts, usesOf } = survey;
  const { source } = module;
  const isNew = file !== module.file;
  const namesIn = (some: Iterable<Part>): Set<string> =>
    new Set([...some].flatMap(usesOf).flatMap(({ name, declaredBy }) => (declaredBy.length === 0 ? [name] : [])));
  const used = namesIn(kept);
  const usedBefore = namesIn(parts);
  const dropped = importsOf(source).filter(({ local }) => !used.has(local) && usedBefore.has(local));
  const gone = parts.filter((part) => !kept.has(part) && (!part.parent || kept.has(part.parent)));
  const cuts = removals(
    source.text,
    gone.map((part) => linesOf(part, isNew)),
  );
  const attempt = (keepLoading: ReadonlySet<string>): Workspace => {
    const imports = editImports(source, { remove: dropped.map(({ local }) => local), keepLoading });
    return workspace.with(new Map([[file, applyEdits(source.text, [...imports, ...cuts])]]));
  };
  const candidates = new Set(dropped.map(({ specifier }) => specifier));
  // The new file starts as a copy in the same folder, so the old one's tree saves compiling it.
  const keepLoading = specifiersToKeep(workspace, { ...module, file }, [...candidates], attempt);
  return keepLoading && attempt(keepLoading);
}

/** A comment that stands apart stays in the old file, and is not copied with what it does not speak of. */
function linesOf({ statement }: Part, isNew: boolean): { start: number; end: number } {
  const { text } = statement.getSourceFile();
  const { start, end } = extentOf(statement);
  if (PRAGMA.test(text.slice(statement.pos, statement.getStart()))) {
    return {
      start: PRAGMA.test(text.slice(start, statement.getStart())) ? lineStart(text, statement.getStart()) : start,
      end,
    };
  }
  const apart = isNew && statement.pos > 0 ? text.slice(lineEnd(text, statement.pos), start).trimStart() : "";
  return { start: lineStart(text, start - apart.length), end };
}
