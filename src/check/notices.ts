import { count } from "../plain.js";
import { reportsFaults } from "../rules/rule.js";
import type { Outcome } from "./outcome.js";
import { exclusions } from "../project/files/scope.js";
import type { Project } from "../project/project.js";
import { unparsedFiles, type Survey } from "./survey.js";

/** Says what a check has left out. */
export function noticesOf(project: Project, found: Survey, grounds: Outcome["grounds"]): string[] {
  return [...scopeNotices(project), ...silentFaults(project, found, grounds)];
}

/** A parse error that is frozen, or whose rule is off, fails nothing, but the file is still unchecked. */
function silentFaults({ selection }: Project, found: Survey, grounds: Outcome["grounds"]): string[] {
  const told = new Set(
    [...grounds].flatMap(([{ severity, file }, { rule }]) => (reportsFaults(rule) && severity !== "note" ? file : [])),
  );
  const [first, ...others] = unparsedFiles(found).filter((file) => selection.has(file) && !told.has(file));
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${count(others.length, "other file")}` : "";
  return [`The code in ${first}${more} is not checked until it parses.`];
}

export function scopeNotices({ scope, selection, notices, settings, tree }: Project): string[] {
  const nested = scope.nested.filter((folder) => selection.has(folder.slice(0, -1)));
  const all = [...notices, ...nested.map((folder) => `${folder} is a project of its own, and was left out.`)];
  if (selection.whole || scope.files.some(selection.has)) return all;
  const whyOut = exclusions(settings.config);
  const why = (path: string): string =>
    (tree.has(path) ? whyOut(path) : undefined) ?? "it holds no file in scope, or git ignores it";
  return [...all, ...selection.paths.slice(0, 5).map((path) => `${path} was not checked: ${why(path)}.`)];
}
