import { count } from "../../plain.js";
import type { BaselineFile } from "../../project/baselines/files.js";
import type { Project } from "../../project/project.js";
import type { Ledger } from "../ledger.js";
import type { LintedByRule } from "./linted.js";

/** Says that a linter has no report, or what was left out of it. */
export function reportNotices(project: Project, byRule: LintedByRule | undefined, { rule }: BaselineFile): string[] {
  if (rule.kind !== "linter") return [];
  const { name } = rule;
  const linted = byRule?.get(rule);
  if (!linted) return [`${name} has no report, so its entries are left alone. Give one with --from ${name}=<file>.`];
  const named = (files: readonly string[]): string[] => summary(project, files);
  return [
    ...named(linted.outdated).map((files) => `The ${name} report is out of date for ${files}. Run ${name} again.`),
    ...named(linted.outside).map((files) => `What ${name} found in ${files} is out of scope, and was left out.`),
    ...named(linted.unparsed).map((files) => `${name} is not checked in ${files}, because of a parse error.`),
  ];
}

/** Those notices, and which further entries a report could not judge. */
export function linterNotices(
  project: Project,
  byRule: LintedByRule | undefined,
  { baseline, unjudged, withheld }: Ledger,
): string[] {
  const { rule } = baseline;
  const notices = reportNotices(project, byRule, baseline);
  const linted = byRule?.get(rule);
  if (!linted) return notices;
  const explained = new Set([...linted.outdated, ...linted.outside, ...linted.unparsed]);
  const uncovered = summary(
    project,
    unjudged.flatMap(({ file }) => (explained.has(file) ? [] : file)),
  );
  const left = summary(
    project,
    withheld.map(({ file }) => file),
  );
  return [
    ...notices,
    ...uncovered.map((files) => `The ${rule.name} report does not cover ${files}, whose entries are left alone.`),
    ...left.map((files) => `Entries of ${files} stay: their code may be in a file that ${rule.name} did not lint.`),
  ];
}

/** "a.ts and 2 other files", or nothing where none of them is selected. */
function summary({ selection }: Project, files: readonly string[]): string[] {
  const [first, ...others] = [...new Set(files)].filter(selection.has).sort();
  if (first === undefined) return [];
  return [others.length > 0 ? `${first} and ${count(others.length, "other file")}` : first];
}
