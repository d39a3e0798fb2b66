import type { Examination } from "../../check/check.js";
import { memoize } from "../../collections.js";
import type { Project } from "../../project/project.js";
import { keyOf } from "../../ratchets/entry.js";
import type { KnownRule } from "../../rules/index.js";
import { languageOf } from "../../syntax/languages.js";
import { Acceptances } from "./acceptances.js";
import { BurnDown, type StillOwed } from "./burn-down.js";
import { isValued } from "./causes.js";
import { acceptedIn, debtsIn } from "./debts.js";
import type { AcceptedRow, DebtRow, RuleTrend } from "./model.js";
import type { ReportHistory } from "./past.js";
import { snapshotsOf } from "./snapshots.js";

/** All that a report is made from. */
export interface RuleSources extends Examination {
  project: Project;
  past: ReportHistory;
  /** In seconds since 1970. */
  today: number;
}

/** One rule's part of the report. */
export function reportOn(
  rule: KnownRule,
  sources: RuleSources,
): { trend: RuleTrend; debts: DebtRow[]; accepted: AcceptedRow[] } {
  const { project, ledgers, past, today } = sources;
  const ledger = ledgers.find(({ baseline }) => baseline.rule === rule);
  const withEntries = ledger ? debtsIn(ledger, project.settings) : [];
  const debts = withEntries.map(({ row }) => row);
  const burnDown = new BurnDown(rule, project.settings, stillOwed(debts, sources));
  const acceptances = new Acceptances();
  let unreadable = 0;
  for (const snapshot of snapshotsOf(project, rule, past.versions.get(rule) ?? [], today)) {
    // To count a broken version as empty would draw a victory that never was.
    if (!snapshot) {
      unreadable++;
      continue;
    }
    burnDown.add(snapshot);
    acceptances.add(snapshot.allowances);
  }
  const { name, summary } = rule;
  const points = burnDown.points(today);
  const trend = { name, summary, valued: isValued(rule), off: !ledger, debts: debts.length, points, unreadable };
  return { trend, debts, accepted: acceptedIn(withEntries, acceptances) };
}

/** Such a debt has lost its entry, or stands in a file that is no longer checked. */
function stillOwed(debts: readonly DebtRow[], { project, found, past }: RuleSources): StillOwed {
  const unfrozen = new Set(debts.filter(({ status }) => status === "new").map(keyOf));
  const isUnchecked = (file: string): boolean =>
    languageOf(file) !== undefined &&
    project.tree.has(file) &&
    (found.facts.get(file)?.generated ?? !found.facts.has(file));
  const isOutOfSight = memoize((file: string) => isUnchecked(past.churn.renames.get(file) ?? file));
  return (allowance) => isOutOfSight(allowance.file) || (unfrozen.size > 0 && unfrozen.has(keyOf(allowance)));
}
