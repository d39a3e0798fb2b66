import type { Ledger } from "../../check/ledger.js";
import { verdictOf } from "../../check/verdict.js";
import { byCodePoint } from "../../collections.js";
import type { Settings } from "../../project/config/settings.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import type { Allowance } from "../../ratchets/entry.js";
import { termsOf } from "../../ratchets/terms.js";
import { isLinter, reportedName } from "../../rules/linter.js";
import type { Acceptances } from "./acceptances.js";
import { limitAt } from "./causes.js";
import type { AcceptedRow, DebtRow } from "./model.js";

/** A debt, with the allowance that it answers to. */
export interface DebtWithEntry {
  row: DebtRow;
  allowance: Allowance | undefined;
}

/** What one rule finds, and what its baseline holds where this run could not look. */
export function debtsIn(ledger: Ledger, settings: Settings): DebtWithEntry[] {
  const { rule } = ledger.baseline;
  const measured = verdictOf(ledger, settings).judgements.flatMap(({ match: { debt, allowance }, finding }) =>
    debt ? { row: rowOf(finding), allowance } : [],
  );
  const unmeasured = [...allowancesOf(ledger.unjudged, []), ...ledger.withheld, ...ledger.lost.keys()].map(
    (allowance) => {
      const limit = limitAt(settings, rule, allowance.file) ?? null;
      const row = rowOf({
        ...allowance,
        rule: reportedName(rule, allowance.detail),
        status: "unmeasured",
        line: null,
        limit,
      });
      // The report runs no linter, so a linter's entries are all that is known. Each finding weighs as one debt.
      return { row: isLinter(rule) ? { ...row, detail: null, weight: row.value ?? 1 } : row, allowance };
    },
  );
  return [...measured, ...unmeasured].sort(
    (a, b) => byCodePoint(a.row.file, b.row.file) || (a.row.line ?? 0) - (b.row.line ?? 0),
  );
}

function rowOf({ rule, status, file, line, subject, detail, value, limit }: Omit<DebtRow, "weight">): DebtRow {
  const weight = value === null || limit === null ? 1 : Math.round((value / Math.max(1, limit)) * 100) / 100;
  return { rule, status, file, line, subject, detail, value, limit, weight };
}

export function acceptedIn(withEntries: readonly DebtWithEntry[], acceptances: Acceptances): AcceptedRow[] {
  const accepted = acceptances.among(withEntries.flatMap(({ allowance }) => allowance ?? []));
  return withEntries.flatMap(({ row, allowance }) => {
    if (!allowance || !accepted.has(allowance)) return [];
    const { reason, until, owner } = termsOf(allowance.reason);
    return { ...row, allowed: allowance.value, reason, until, owner };
  });
}
