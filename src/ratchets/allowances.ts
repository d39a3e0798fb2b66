import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { byValue, keyOf, type Allowance, type Entry } from "./entry.js";

/** What a baseline allows. It takes the debts because they decide between duplicate entries. */
export function allowancesOf(entries: readonly Entry[], debts: readonly Debt[]): Allowance[] {
  let debtsByKey: Map<string, Debt[]> | undefined;
  return [...groupBy(entries, keyOf)].flatMap(([key, duplicates]) => {
    const { file, subject, detail, values, reason } =
      duplicates.length === 1
        ? (duplicates[0] as Entry)
        : settle(duplicates, ((debtsByKey ??= groupBy(debts, keyOf)).get(key) ?? []).toSorted(byValue));
    return (values.length > 0 ? values : [null]).map((value) => ({ file, subject, detail, value, reason }));
  });
}

/** The tighter of duplicates counts, unless the debt needs a looser one that was accepted with a reason. */
function settle(duplicates: Entry[], owed: readonly Debt[]): Entry {
  const tightest = duplicates.reduce(tighter);
  const covers = ({ values }: Entry): boolean => owed.every(({ value }, at) => (value ?? 0) <= (values[at] ?? 0));
  // With no debt under this name, it may have moved, and may need the accepted one there.
  if (owed.length > 0 && covers(tightest)) return tightest;
  const accepted = duplicates.filter((entry) => entry.reason !== null).sort((a, b) => total(a) - total(b));
  return accepted.find(covers) ?? accepted.at(-1) ?? tightest;
}

const total = ({ values }: Entry): number => values.reduce((sum, value) => sum + value, 0);

/** Each side of a merge may have lowered another of the values under one name. */
function tighter(a: Entry, b: Entry): Entry {
  const values = a.values.slice(0, b.values.length).map((value, at) => Math.min(value, b.values[at] ?? value));
  const [low, high] = total(b) < total(a) ? [b, a] : [a, b];
  return { ...a, values, reason: low.reason ?? (total(low) === total(high) ? high.reason : null) };
}

export function entriesOf(allowances: readonly Allowance[]): Entry[] {
  return [...groupBy(allowances, keyOf).values()].map((group) => {
    const [{ file, subject, detail }] = group as [Allowance];
    const values = group.toSorted(byValue).flatMap(({ value }) => value ?? []);
    const reasons = new Set(group.flatMap(({ reason }) => reason ?? []));
    return { file, subject, detail, values, reason: reasons.size > 0 ? [...reasons].join("; ") : null };
  });
}

/** The allowance that covers exactly this debt. */
export function allowanceFor({ file, subject, detail, value }: Debt, reason: string | null = null): Allowance {
  return { file, subject, detail, value, reason };
}
