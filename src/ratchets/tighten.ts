import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { allowanceFor } from "./allowances.js";
import { excessOf, isWorse, type Match } from "./compare.js";
import { sameKey, type Allowance } from "./entry.js";
import { reasonAt } from "./terms.js";

/**
 * What is left to allow once the gains in the `selected` files are recorded. Each allowance stays, goes, or is replaced
 * by the debts that fit in it, and only a reshaped file is given more. A move is recorded by naming where it ends.
 */
export function tighten(
  matches: readonly Match[],
  selected: (file: string) => boolean,
  isTolerated: (match: Match) => boolean = () => false,
): Allowance[] {
  const groups = groupBy(matches, (match) => match.allowance ?? match);
  return [...groups.values()].flatMap((sharing) => {
    const [{ allowance }] = sharing as [Match];
    const isBlocked = sharing.some((match) => isWorse(match) && !isTolerated(match));
    if (!isBlocked && endsOf(sharing).some(selected)) return sharing.flatMap(recorded);
    return allowance ? (allowance.parts ?? [allowance]) : [];
  });
}

/** The files in which the debts of one allowance have arrived, or else its own. */
function endsOf(sharing: readonly Match[]): string[] {
  const arrived = sharing.flatMap(({ debt, allowance }) =>
    debt && !(allowance && sameKey(debt, allowance)) ? debt.file : [],
  );
  return arrived.length > 0 ? arrived : sharing.flatMap(({ allowance }) => allowance?.file ?? []);
}

/** What a debt has taken of its headroom stays above the entry, so that it cannot add up. */
function recorded(match: Match): Allowance[] {
  const { debt, allowance } = match;
  if (!debt) return [];
  const value = debt.value === null ? null : debt.value - excessOf(match);
  return [{ ...allowanceFor(debt, allowance && reasonAt(debt.value, allowance)), value }];
}

/** Replaces the allowances of the `accepted` matches by ones that cover their debts. The one way to raise an entry. */
export function raise(matches: readonly Match[], accepted: ReadonlyMap<Match, string>): Match[] {
  return matches.map((match) => {
    const { debt } = match;
    const reason = accepted.get(match);
    return debt && reason !== undefined ? { debt, allowance: allowanceFor(debt, reason) } : match;
  });
}

/** Whether allowing the debt would take its file from at or below the hard cap to above it. */
export function crossesHardCap({ value, hardCap }: Debt, before: Allowance | undefined): boolean {
  return hardCap !== undefined && (value ?? 0) > hardCap && (before?.value ?? 0) <= hardCap;
}
