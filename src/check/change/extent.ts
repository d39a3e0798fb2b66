import { baselineIn, type BaselineFile } from "../../project/baselines/files.js";
import { differing, type Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { keyOf, type Entry } from "../../ratchets/entry.js";
import { isPast, termsOf } from "../../ratchets/terms.js";
import { isSourceFile } from "../../syntax/languages.js";
import { EVERY_FILE, type Extent } from "../survey.js";
import { relinkedFiles } from "../tools/changes.js";
import { registriesDiffer } from "../tools/registries.js";
import { sidesOf, type Base } from "./base.js";

/** Today's baselines, each with the one that its rule had at the base. */
export type BaselinePairs = Map<BaselineFile, BaselineFile>;

export function pairBaselines(project: Project, base: Base, baselines: readonly BaselineFile[]): BaselinePairs {
  const isUnchanged = ({ rule, path }: BaselineFile): boolean =>
    base.settings.baselinePath(rule) === path &&
    base.tree.has(path) &&
    base.tree.idOf(path) === project.tree.idOf(path);
  const edited = baselines.filter((baseline) => !isUnchanged(baseline));
  base.tree.preload(edited.map(({ rule }) => base.settings.baselinePath(rule)));
  return new Map(
    baselines.map((baseline) => [baseline, edited.includes(baseline) ? baselineIn(base, baseline.rule) : baseline]),
  );
}

/** The files that differ, and those whose baseline lines do. A changed config or list of names concerns every file. */
export async function extentOf(project: Project, base: Base, baselines: BaselinePairs): Promise<Extent> {
  const edits = [...baselines].map(([baseline, atBase]) => ({ baseline, entries: editedEntries(baseline, atBase) }));
  const edited = edits.filter(({ entries }) => entries.length > 0);
  if (base.reconfigured || edited.some(({ baseline }) => baseline.isNameList)) return EVERY_FILE;

  const current = [...baselines.keys()];
  const sources = changedSources(project, base.tree);
  // One request to git serves all the questions that follow.
  base.tree.preload(sources.filter((file) => !project.scope.whyOut(file)));
  const changed = new Set([
    ...sources,
    ...edited.flatMap(({ entries }) => entries.map(({ file }) => file)),
    // What has come due is worth a note, whoever changes what.
    ...current.flatMap(({ entries }) => entries.filter(isDue).map(({ file }) => file)),
  ]);
  const relinked = await relinkedFiles(project, { tree: base.tree, settings: base.today }, changed, current);
  for (const file of relinked ?? []) changed.add(file);
  const registries =
    edited.some(({ baseline }) => baseline.rule.kind === "project") ||
    (await registriesDiffer(project, () => sidesOf(project, base, base.tree.paths).underToday));
  return { whole: false, has: (file) => changed.has(file), registries, links: relinked !== undefined };
}

/** Those that are new, edited or deleted. */
function changedSources({ tree, scope, settings }: Project, base: Tree): string[] {
  return differing(tree, base, (file) => (tree.has(file) ? !scope.whyOut(file) : isSourceFile(file, settings.version)));
}

const isDue = ({ reason }: Entry): boolean => isPast(termsOf(reason).until);

function editedEntries(baseline: BaselineFile, atBase: BaselineFile): Entry[] {
  if (baseline === atBase) return [];
  const lineOf = (entry: Entry): string => `${keyOf(entry)}\0${entry.values.join()}\0${entry.reason ?? ""}`;
  const missingFrom = (other: BaselineFile): ((entry: Entry) => boolean) => {
    const lines = new Set(other.entries.map(lineOf));
    return (entry) => !lines.has(lineOf(entry));
  };
  return [...baseline.entries.filter(missingFrom(atBase)), ...atBase.entries.filter(missingFrom(baseline))];
}
