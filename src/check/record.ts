import path from "node:path";
import { formatBaseline, readBaselines, type BaselineFile, type Tolerance } from "../project/baselines/files.js";
import { baselineWrite } from "../project/baselines/write.js";
import { withLock } from "../project/files/lock.js";
import { removeDraft, writeAll } from "../project/files/write.js";
import type { Project } from "../project/project.js";
import { entriesOf } from "../ratchets/allowances.js";
import { fileOf, type Match } from "../ratchets/compare.js";
import type { Entry } from "../ratchets/entry.js";
import type { Finding } from "../ratchets/finding.js";
import type { Origins } from "../ratchets/text/rows.js";
import { tighten } from "../ratchets/tighten.js";
import { findingOf, isTolerated } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import { examine } from "./check.js";
import { selectedIn, type Ledger } from "./ledger.js";
import { isLost, policyOf } from "./verdict.js";

// What `--update` and `accept` have in common: from ledgers to the text of baselines.

/** What is to be written into the baselines. */
export interface Recording {
  /** The new text of each baseline that changes, by its path. */
  texts: Map<string, string>;
  /** As they stood before they were recorded. */
  findings: Finding[];
}

export interface Recorded extends Recording {
  paths: string[];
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
    writeAll([...planned.texts].map(([file, content]) => baselineWrite(root, file, content)));
    return { ...planned, paths: [...planned.texts.keys()] };
  });
}

export function selectedMatches({ selection }: Project, ledger: Ledger): Match[] {
  const selected = selectedIn(selection, ledger);
  return ledger.matches.filter((match) => selected(fileOf(match)));
}

export function findingsIn(project: Project, ledger: Ledger, wanted: (match: Match) => boolean): Finding[] {
  const policy = policyOf(ledger.baseline.rule, project.settings);
  return selectedMatches(project, ledger)
    .filter(wanted)
    .map((match) => findingOf(match, policy));
}

/** The baselines that change once the gains and moves in the selected files are recorded. */
export function tightenedTexts(project: Project, ledgers: readonly Ledger[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const ledger of ledgers) {
    const { baseline } = ledger;
    const entries = tightenedEntries(project, ledger);
    const content = formatBaseline(baseline, entries, originsIn(ledger));
    const unchanged = baseline.text === undefined ? entries.length === 0 : isSame(baseline, content);
    if (!unchanged) texts.set(baseline.path, content);
  }
  return texts;
}

function tightenedEntries({ selection, settings }: Project, ledger: Ledger): Entry[] {
  const { baseline, matches, unjudged, withheld, lost } = ledger;
  const selected = selectedIn(selection, ledger);
  // With a dispatcher out of sight, the handlers in its cases seem paid off too, so nothing can be recorded.
  const [, dispatcher] = [...lost].find(([{ file }, { noun }]) => noun === "case" && selected(file)) ?? [];
  if (dispatcher) throw new Refusal(`${dispatcher.cause}\n${dispatcher.remedy}`);
  const policy = policyOf(baseline.rule, settings);
  const judged = matches.filter((match) => !isLost(match, ledger));
  const allowances = tighten(judged, selected, (match) => isTolerated(match, policy));
  return [...entriesOf([...allowances, ...withheld, ...lost.keys()]), ...unjudged];
}

function originsIn({ matches }: Ledger): Origins {
  const moves = matches.flatMap(({ debt, allowance }) =>
    debt && allowance && debt.file !== allowance.file ? [[debt.file, allowance.file] as const] : [],
  );
  return new Map(moves);
}

/** The layout of a JSON list is its owner's business, so only its names count. */
function isSame(baseline: BaselineFile, content: string): boolean {
  if (!baseline.isNameList || baseline.conflict !== null) return baseline.text === content;
  return formatBaseline(baseline, baseline.entries) === content;
}
