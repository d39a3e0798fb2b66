import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { byValue, keyOf, sameKey, type Allowance } from "./entry.js";

/** A debt with the allowance that it answers to. Either may lack the other, and the pieces of a split share one. */
export type Match =
  | { debt: Debt; allowance: Allowance }
  | {
      debt: Debt;
      allowance?: undefined;
      /** It descends from this one, which has no room left. */ crowdedOut?: Allowance;
    }
  | { debt?: undefined; allowance: Allowance };

export type Standing = "frozen" | "new" | "grew" | "stale" | "moved";

export function standingOf({ debt, allowance }: Match): Standing {
  if (!allowance) return "new";
  if (!debt) return "stale";
  const change = (debt.value ?? 0) - (allowance.value ?? 0);
  if (change > 0) return "grew";
  if (!sameKey(debt, allowance)) return "moved";
  return change < 0 ? "stale" : "frozen";
}

export function isWorse(match: Match): boolean {
  const standing = standingOf(match);
  return standing === "new" || standing === "grew";
}

/** The file that a match is reported in. */
export function fileOf({ debt, allowance }: Match): string {
  return (debt ?? allowance).file;
}

/** Pairs debts with allowances by name. */
export function compare(debts: readonly Debt[], allowances: readonly Allowance[]): Match[] {
  const open = groupBy(allowances, keyOf);
  const matches: Match[] = [];
  for (const [key, namesakes] of groupBy(debts, keyOf)) {
    pairByValue(namesakes, open.get(key) ?? [], matches);
    open.delete(key);
  }
  for (const unused of open.values()) for (const allowance of unused) matches.push({ allowance });
  return matches;
}

/** Equal values first, then largest to largest. */
function pairByValue(debts: readonly Debt[], allowances: readonly Allowance[], matches: Match[]): void {
  const open = [...allowances];
  const unequal = debts.filter((debt) => {
    const at = open.findIndex(({ value }) => value === debt.value);
    if (at !== -1) matches.push({ debt, allowance: open.splice(at, 1)[0] as Allowance });
    return at === -1;
  });
  open.sort(byValue);
  for (const debt of unequal.sort(byValue)) {
    const allowance = open.shift();
    matches.push(allowance ? { debt, allowance } : { debt });
  }
  for (const allowance of open) matches.push({ allowance });
}
