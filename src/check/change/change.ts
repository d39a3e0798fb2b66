import { allowanceFor } from "../../ratchets/allowances.js";
import { judgeChange } from "../../ratchets/change.js";
import { compare, type Match } from "../../ratchets/compare.js";
import { keyOf, type Entry } from "../../ratchets/entry.js";
import type { Finding } from "../../ratchets/finding.js";
import { findingOf, type Policy, type StaleLevel } from "../../ratchets/verdicts.js";
import { isSourceFile } from "../../syntax/analyse.js";
import { baseOf, configFindings, sidesOf, type Base } from "./base.js";
import { baselineIn, divide, readBaselines, type BaselineFile } from "../../project/baselines/files.js";
import { outcomeOf, type Outcome, type Verdict } from "../check.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import { History } from "../../project/git/history.js";
import { advise, ledgersOf, policyOf, type Ledger } from "../ledger.js";
import { follow } from "../moves/follow.js";
import type { Project } from "../../project/project.js";
import { registriesDiffer } from "../tools/registries.js";
import { survey, type Extent, type Survey } from "../survey.js";

export interface ChangeOptions {
  allowLoosening: boolean;
  stale: StaleLevel | undefined;
}

interface AtBase {
  /** The base's debts under today's config, and under its own. */
  since: Survey;
  then: Survey;
  baselines: Map<BaselineFile["rule"], BaselineFile>;
}

/** Checks what has changed since the merge base, and only that. */
export async function checkChange(project: Project, baseCommit: BaseCommit, options: ChangeOptions): Promise<Outcome> {
  const baselines = readBaselines(project.root, project.settings);
  const base = await baseOf(project, baseCommit);
  const earlier = earlierBaselines(project, base, baselines);
  const extent = await extentOf(project, base, baselines, earlier);
  const found = await survey(project, project, extent);
  const atBase = { ...(await surveyBase(project, base, extent)), baselines: earlier };

  const verdicts: Verdict[] = [];
  for (const ledger of await ledgersOf(project, found, baselines, new History(project, base.tree))) {
    verdicts.push({ ledger, ...(await judge(project, ledger, found, atBase, options)) });
  }
  return outcomeOf(project, found, verdicts, configFindings(base, options.allowLoosening));
}

function earlierBaselines(project: Project, base: Base, baselines: readonly BaselineFile[]): AtBase["baselines"] {
  const isUnchanged = ({ rule, path }: BaselineFile): boolean =>
    base.settings.baselinePath(rule) === path &&
    base.tree.has(path) &&
    base.tree.idOf(path) === project.tree.idOf(path);
  base.tree.preload(baselines.filter((now) => !isUnchanged(now)).map(({ rule }) => base.settings.baselinePath(rule)));
  return new Map(
    baselines.map((now) => [now.rule, isUnchanged(now) ? now : baselineIn(base.tree, now.rule, base.settings)]),
  );
}

/** The files that differ, and those whose baseline lines do. A changed config or list of names concerns every file. */
async function extentOf(
  project: Project,
  base: Base,
  baselines: readonly BaselineFile[],
  earlier: AtBase["baselines"],
): Promise<Extent> {
  const edited = baselines.map((now) => ({ now, entries: editedEntries(now, earlier.get(now.rule) ?? now) }));
  if (base.reconfigured || edited.some(({ now, entries }) => now.isNameList && entries.length > 0)) {
    return { whole: true, has: () => true, registries: true };
  }
  const changed = new Set(edited.flatMap(({ entries }) => entries.map(({ file }) => file)));
  for (const file of project.scope.files)
    if (project.tree.idOf(file) !== base.tree.idOf(file) || !base.tree.has(file)) changed.add(file);
  for (const file of base.tree.paths) if (!project.tree.has(file) && isSourceFile(file)) changed.add(file);
  const registries =
    edited.some(({ now, entries }) => now.rule.kind === "project" && entries.length > 0) ||
    (await registriesDiffer(project, () => sidesOf(project, base, base.tree.paths).since));
  return { whole: false, has: (file) => changed.has(file), registries };
}

function editedEntries(now: BaselineFile, then: BaselineFile): Entry[] {
  if (now === then) return [];
  const lineOf = (entry: Entry): string => `${keyOf(entry)}\0${entry.values.join()}\0${entry.reason ?? ""}`;
  const missingFrom = (other: BaselineFile): ((entry: Entry) => boolean) => {
    const lines = new Set(other.entries.map(lineOf));
    return (entry) => !lines.has(lineOf(entry));
  };
  return [...now.entries.filter(missingFrom(then)), ...then.entries.filter(missingFrom(now))];
}

async function surveyBase(project: Project, base: Base, extent: Extent): Promise<Pick<AtBase, "since" | "then">> {
  const sides = sidesOf(project, base, extent.registries ? base.tree.paths : base.tree.paths.filter(extent.has));
  const since = await survey(project, sides.since, extent);
  return { since, then: sides.then === sides.since ? since : await survey(project, sides.then, extent) };
}

async function judge(
  project: Project,
  ledger: Ledger,
  found: Survey,
  atBase: AtBase,
  { allowLoosening, stale }: ChangeOptions,
): Promise<{ findings: Finding[]; gains: Finding[] }> {
  const { rule } = ledger.baseline;
  const policy = policyOf(project, ledger, stale);
  const before = atBase.since.debtsOf(rule).map((debt) => ({ ...allowanceFor(debt), namesake: debt.namesake }));
  const earlier = (): Promise<Survey["side"]["tree"][]> => Promise.resolve([atBase.since.side.tree]);
  const { matches: since } = await follow(project, rule, compare(found.debtsOf(rule), before), {
    earlier,
    distrustNamesakes: true,
  });

  const debtsThen = atBase.then.debtsOf(rule);
  const baselineThen = atBase.baselines.get(rule) ?? ledger.baseline;
  const inExtent = ({ file }: Entry): boolean => rule.kind === "project" || found.extent.has(file);
  const then = compare(debtsThen, divide(baselineThen, debtsThen, inExtent).allowances);
  const unknownAtBase = (file: string): boolean =>
    rule.columns !== "none" && atBase.since.facts.get(file)?.fault !== undefined;
  const findings = judgeChange({ now: ledger.matches, since, then, unknownAtBase }, policy, allowLoosening);
  return { findings: findings.map((finding) => advise(finding, ledger)), gains: gainsOf(since, found, policy) };
}

/** A debt that has only split, or whose file no longer parses, is no gain. */
function gainsOf(since: readonly Match[], { facts }: Survey, policy: Policy): Finding[] {
  const findings = since.map((match) => ({ match, finding: findingOf(match, policy) }));
  const split = new Set(
    findings.filter(({ finding }) => finding.status === "moved").map(({ match }) => match.allowance),
  );
  const gained = findings.filter(({ match, finding }) => finding.status === "stale" && !split.has(match.allowance));
  return gained.map(({ finding }) => finding).filter(({ file }) => !facts.get(file)?.fault);
}
