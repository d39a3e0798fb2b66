import path from "node:path";
import { entriesOf } from "../ratchets/allowances.js";
import { fileOf, isWorse, standingOf, type Match } from "../ratchets/compare.js";
import type { Finding } from "../ratchets/finding.js";
import { crossesHardCap, raise, tighten } from "../ratchets/tighten.js";
import { findingOf } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import { formatBaseline, readBaselines } from "../project/baselines/files.js";
import { examine, selectedIn } from "./check.js";
import { withLock } from "../project/files/lock.js";
import { removeDraft, writeAll } from "../project/files/write.js";
import { policyOf, type Ledger } from "./ledger.js";
import type { Project } from "../project/project.js";

/** What was written into the baselines. */
export interface Recorded {
  paths: string[];
  /** As they stood before they were recorded. */
  findings: Finding[];
}

/** Records every gain and move in the selected files, and repairs what a merge has left. */
export function update(project: Project): Promise<Recorded> {
  return withLedgers(project, true, (ledgers) => {
    const held = (ledger: Ledger): Set<unknown> =>
      new Set(ledger.matches.filter(isWorse).map(({ allowance }) => allowance));
    const findings = ledgers.flatMap((ledger) => {
      const kept = held(ledger);
      return findingsIn(
        project,
        ledger,
        (match) => standingOf(match) !== "frozen" && !kept.has(match.allowance) && !isWorse(match),
      );
    });
    return { paths: store(project, ledgers), findings };
  });
}

/** Records the new and grown debts of the selected files. If one would cross the hard cap, it records none. */
export function accept(
  project: Project,
  reason: string,
  rules: readonly string[],
): Promise<Recorded & { overCap: Finding[] }> {
  return withLedgers(project, false, (all) => {
    const ledgers = all.filter(({ baseline }) => rules.length === 0 || rules.includes(baseline.rule.name));
    const crosses = ({ debt, allowance }: Match): boolean => debt !== undefined && crossesHardCap(debt, allowance);
    const overCap = ledgers.flatMap((ledger) => findingsIn(project, ledger, crosses));
    if (overCap.length > 0) return { paths: [], findings: [], overCap };
    const raised = ledgers.flatMap((ledger) => {
      const accepted = new Set(selectedMatches(project, ledger).filter(isWorse));
      return accepted.size === 0 ? [] : [{ ...ledger, matches: raise(ledger.matches, accepted, reason) }];
    });
    return {
      paths: store(project, raised),
      findings: ledgers.flatMap((ledger) => findingsIn(project, ledger, isWorse)),
      overCap,
    };
  });
}

/** The baselines are read, judged and written under one lock, so that two runs at once lose nothing. */
function withLedgers<T>(project: Project, conflicts: boolean, work: (ledgers: Ledger[]) => T): Promise<T> {
  return withLock(project.root, project.repository?.gitDir, async () => {
    const baselines = readBaselines(project.root, project.settings, { conflicts });
    return work((await examine(project, baselines)).ledgers);
  });
}

function selectedMatches(project: Project, ledger: Ledger): Match[] {
  const selected = selectedIn(project, ledger);
  return ledger.matches.filter((match) => selected(fileOf(match)));
}

function findingsIn(project: Project, ledger: Ledger, wanted: (match: Match) => boolean): Finding[] {
  const policy = policyOf(project, ledger, undefined);
  return selectedMatches(project, ledger)
    .filter(wanted)
    .map((match) => findingOf(match, policy));
}

function store(project: Project, ledgers: readonly Ledger[]): string[] {
  const writes = ledgers.flatMap((ledger) => {
    const { baseline, matches, unjudged, withheld, lost } = ledger;
    const selected = selectedIn(project, ledger);
    const [, doubt] = [...lost].find(([file]) => selected(file)) ?? [];
    if (doubt) throw new Refusal(`${doubt.cause}\n${doubt.remedy}`);
    const entries = [...entriesOf([...tighten(matches, selected), ...withheld]), ...unjudged];
    const content = formatBaseline(baseline, entries);
    const unchanged = baseline.text === undefined ? entries.length === 0 : isSame(baseline, content);
    return unchanged ? [] : [{ name: baseline.path, path: path.join(project.root, baseline.path), content }];
  });
  for (const { baseline } of ledgers) removeDraft(path.join(project.root, baseline.path));
  writeAll(writes);
  return writes.map(({ name }) => name);
}

/** The layout of a JSON list is its owner's business, so only its names count. */
function isSame(baseline: Ledger["baseline"], content: string): boolean {
  if (!baseline.isNameList || baseline.conflict !== null) return baseline.text === content;
  return formatBaseline(baseline, baseline.entries) === content;
}
