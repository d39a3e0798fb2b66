import type { Ledger } from "../../check/ledger.js";
import { allowanceFor, entriesOf } from "../../ratchets/allowances.js";
import { compare } from "../../ratchets/compare.js";
import { keyOf, type Allowance, type Entry } from "../../ratchets/entry.js";
import type { Debt } from "../../rules/rule.js";

/** One baseline as a later version would have recorded it. */
export interface Recount {
  entries: Entry[];
  /** How many debts are seen for the first time, have another value, and are debts no more. */
  changes: { added: number; changed: number; dropped: number };
}

/**
 * Takes a ledger of the old version, and the same code's `debts` under the new one, which reads the file as `listed`.
 * What both measure alike stays as it is, so a debt that only warns is not frozen on the way.
 */
export function recount(
  { matches, unjudged, withheld }: Ledger,
  debts: readonly Debt[],
  listed: readonly Entry[],
): Recount {
  const covering = new Map(
    matches.flatMap(({ debt, allowance }) => (debt ? [[allowanceFor(debt), allowance] as const] : [])),
  );
  const kept = new Map(matches.flatMap(({ allowance }) => (allowance ? [[allowance, allowance] as const] : [])));
  const unseen: Debt[] = [];
  const dropped: Allowance[] = [];

  for (const { debt, allowance: asBefore } of compare(debts, [...covering.keys()])) {
    const entry = asBefore && covering.get(asBefore);
    if (!asBefore) unseen.push(debt);
    else if (entry && !debt && kept.delete(entry)) dropped.push(entry);
    else if (entry && debt && debt.value !== asBefore.value) kept.set(entry, shifted(entry, asBefore, debt));
  }

  // An entry whose debt was paid off gives way to one that is seen under its name.
  const unseenKeys = new Set(unseen.map(keyOf));
  for (const { debt, allowance } of matches) if (!debt && unseenKeys.has(keyOf(allowance))) kept.delete(allowance);

  const added = unseen.map((debt) => allowanceFor(debt, reasonFor(debt, dropped, listed)));
  const changed = [...kept].filter(([before, after]) => before !== after).length;
  return {
    entries: [...entriesOf([...kept.values(), ...added, ...withheld]), ...unjudged],
    changes: { added: added.length, changed, dropped: dropped.length },
  };
}

/** A debt that was above its entry stays above it by as much. */
function shifted(entry: Allowance, before: Allowance, after: Debt): Allowance {
  const excess = Math.max(0, (before.value ?? 0) - (entry.value ?? 0));
  return { ...entry, value: Math.max(0, (after.value ?? 0) - excess) };
}

/** A debt that the new version names or places differently keeps the reason of its old entry. */
function reasonFor(debt: Debt, dropped: readonly Allowance[], listed: readonly Entry[]): string | null {
  const row = listed.find((entry) => entry.reason !== null && keyOf(entry) === keyOf(debt));
  const renamed = dropped.find(
    ({ file, subject, value }) =>
      value === debt.value && (file === debt.file || (subject !== null && subject === debt.subject)),
  );
  return row?.reason ?? renamed?.reason ?? null;
}
