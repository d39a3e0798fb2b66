import path from "node:path";
import { formatBaseline, readBaselines, type BaselineFile, type Tolerance } from "../project/baselines/files.js";
import { withLock } from "../project/files/lock.js";
import { removeDraft, writeAll } from "../project/files/write.js";
import type { Project } from "../project/project.js";
import { entriesOf } from "../ratchets/allowances.js";
import { fileOf, type Match } from "../ratchets/compare.js";
import type { Finding } from "../ratchets/finding.js";
import { tighten } from "../ratchets/tighten.js";
import { findingOf } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import { examine } from "./check.js";
import { selectedIn, type Ledger } from "./ledger.js";
import { policyOf } from "./verdict.js";

// What `--update` and `accept` have in common: from ledgers to the text of baselines.

/** What is to be written into the baselines. */
export interface Recording {
  /** The new text of each baseline that changes, by its path. */
  texts: Map<string, string>;
  /** As they stood before they were recorded. */
  findings: Finding[];
}

export interface Recorded {
  paths: string[];
  findings: Finding[];
}

export async function ledgersOf(project: Project, tolerance: Tolerance): Promise<Ledger[]> {
  return (await examine(project, readBaselines(project, tolerance))).ledgers;
}

/** The baselines are read, judged and written under one lock, so that two runs at once lose nothing. */
export function record<Plan extends Recording>(project: Project, plan: () => Promise<Plan>): Promise<Plan & Recorded> {
  const { root, settings, repository } = project;
  return withLock(root, repository?.gitDir, async () => {
    const planned = await plan();
    for (const rule of settings.rules) removeDraft(path.join(root, settings.baselinePath(rule)));
    writeAll([...planned.texts].map(([file, content]) => ({ path: path.join(root, file), content })));
    return { ...planned, paths: [...planned.texts.keys()] };
  });
}

export function selectedMatches({ selection }: Project, ledger: Ledger): Match[] {
  const selected = selectedIn(selection, ledger);
  return ledger.matches.filter((match) => selected(fileOf(match)));
}

export function findingsIn(project: Project, ledger: Ledger, wanted: (match: Match) => boolean): Finding[] {
  const policy = policyOf(ledger, project.settings);
  return selectedMatches(project, ledger)
    .filter(wanted)
    .map((match) => findingOf(match, policy));
}

/** The baselines that change once the gains and moves in the selected files are recorded. */
export function tightenedTexts({ selection }: Project, ledgers: readonly Ledger[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const ledger of ledgers) {
    const { baseline, matches, unjudged, withheld, lost } = ledger;
    const selected = selectedIn(selection, ledger);
    const [, doubt] = [...lost].find(([file]) => selected(file)) ?? [];
    if (doubt) throw new Refusal(`${doubt.cause}\n${doubt.remedy}`);
    const entries = [...entriesOf([...tighten(matches, selected), ...withheld]), ...unjudged];
    const content = formatBaseline(baseline, entries);
    const unchanged = baseline.text === undefined ? entries.length === 0 : isSame(baseline, content);
    if (!unchanged) texts.set(baseline.path, content);
  }
  return texts;
}

/** The layout of a JSON list is its owner's business, so only its names count. */
function isSame(baseline: BaselineFile, content: string): boolean {
  if (!baseline.isNameList || baseline.conflict !== null) return baseline.text === content;
  return formatBaseline(baseline, baseline.entries) === content;
}
