import { count } from "../plain.js";
import { GENERATED_SINCE } from "../project/files/scope.js";
import { differing, type Tree } from "../project/files/tree.js";
import type { Project } from "../project/project.js";
import { reportsFaults } from "../rules/rule.js";
import type { Outcome } from "./outcome.js";
import { filesWhere, unparsedFiles, type Survey } from "./survey.js";

// What a check has left out, so that silence is never taken for a pass.

export function noticesOf(project: Project, found: Survey, grounds: Outcome["grounds"]): string[] {
  return [...scopeNotices(project), ...generatedNotice(project, found), ...silentFaults(project, found, grounds)];
}

/** "src/a.ts and 2 other files". */
function someOf([first, ...others]: readonly string[]): string {
  return `${first ?? ""}${others.length > 0 ? ` and ${count(others.length, "other file")}` : ""}`;
}

/** A parse error that is frozen, or whose rule is off, fails nothing, but the file is still unchecked. */
function silentFaults({ selection }: Project, found: Survey, grounds: Outcome["grounds"]): string[] {
  const told = new Set(
    [...grounds].flatMap(([{ severity, file }, { rule }]) => (reportsFaults(rule) && severity !== "note" ? file : [])),
  );
  const files = unparsedFiles(found).filter((file) => selection.has(file) && !told.has(file));
  return files.length === 0 ? [] : [`The code in ${someOf(files)} is not checked until it parses.`];
}

function generatedNotice({ scope, selection, settings }: Project, { facts }: Survey): string[] {
  if (settings.version < GENERATED_SINCE) return [];
  const byHeader = filesWhere(facts, ({ generated }) => generated === true);
  const files = [...scope.generated, ...byHeader].filter(selection.has).sort();
  if (files.length === 0) return [];
  return [
    `Left out ${count(files.length, "generated file")}: ${files[0] ?? ""}${files.length > 1 ? " and more" : ""}.`,
  ];
}

export function scopeNotices(project: Project): string[] {
  const { scope, selection, notices } = project;
  const nested = scope.nested.filter((folder) => selection.has(folder.slice(0, -1)));
  return [
    ...notices,
    ...nested.map((folder) => `${folder} is a project of its own, and was left out.`),
    ...laterLanguages(project),
    ...idleArguments(project),
  ];
}

/** The files that a later version of the config would check. */
function laterLanguages({ scope, selection }: Project): string[] {
  const files = scope.later.filter(selection.has);
  if (files.length === 0) return [];
  const kinds = [...new Set(files.map((file) => file.slice(file.lastIndexOf("."))))].sort().join(" and ");
  return [`Left out ${count(files.length, `${kinds} file`)}. "ratchetlint init --upgrade" brings in that kind.`];
}

function idleArguments({ scope, selection, tree }: Project): string[] {
  if (selection.whole || scope.files.some(selection.has)) return [];
  const why = (path: string): string =>
    (tree.has(path) ? scope.whyOut(path)?.phrase : undefined) ?? "it holds no file in scope, or git ignores it";
  return selection.paths.slice(0, 5).map((path) => `${path} was not checked: ${why(path)}.`);
}

/** Source files that a change has added where the defaults do not look. */
export function skippedFolderNotice({ scope, selection, tree }: Project, base: Tree): string[] {
  const added = differing(tree, base, (file) => !base.has(file) && selection.has(file));
  const files = added.filter((file) => scope.whyOut(file)?.kind === "folder").sort();
  const [first] = files;
  if (first === undefined) return [];
  return [`The new code in ${someOf(files)} is not checked, because ${scope.whyOut(first)?.phrase ?? ""}.`];
}
