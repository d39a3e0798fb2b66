import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { byValue, keyOf, sameKey, type Allowance } from "./entry.js";

/** A debt with the allowance that it answers to. Either may lack the other, and the pieces of a split share one. */
export type Match =
  | { debt: Debt; allowance: Allowance; reshaped?: Reshaping }
  | {
      debt: Debt;
      allowance?: undefined;
      reshaped?: Reshaping;
      /** It descends from this allowance, which has no room left, or has room only for code that is no copy. */
      refused?: { by: Allowance; asCopy: boolean };
    }
  | { debt?: undefined; allowance: Allowance; reshaped?: undefined };

/** Shown by git: the file has more lines than it had, and no more code. */
export interface Reshaping {
  /** The lines that it had. */
  before: number;
}

export type Standing = "frozen" | "new" | "grew" | "stale" | "moved" | "reshaped";

export function standingOf({ debt, allowance, reshaped }: Match): Standing {
  if (reshaped) return "reshaped";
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

/** How far a debt is above its allowance. Lines that a file gained by being reshaped do not count. */
export function excessOf({ debt, allowance, reshaped }: Match): number {
  const value = reshaped?.before ?? debt?.value ?? 0;
  return Math.max(0, value - (allowance?.value ?? value));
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
  // Nearly every name has one of each, and a linter may bring 100,000 names.
  if (debts.length === 1 && allowances.length === 1) {
    matches.push({ debt: debts[0] as Debt, allowance: allowances[0] as Allowance });
    return;
  }
  // Reversed, so that `pop` gives the first.
  const equal = groupBy(allowances.toReversed(), ({ value }) => value);
  const unequal = debts.filter((debt) => {
    const allowance = equal.get(debt.value)?.pop();
    if (allowance) matches.push({ debt, allowance });
    return !allowance;
  });
  const open = [...equal.values()].flatMap((left) => left.reverse()).sort(byValue);
  for (const [at, debt] of unequal.sort(byValue).entries()) {
    const allowance = open[at];
    matches.push(allowance ? { debt, allowance } : { debt });
  }
  for (const allowance of open.slice(unequal.length)) matches.push({ allowance });
}
