import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { allowanceFor } from "./allowances.js";
import { isWorse, standingOf, type Match } from "./compare.js";
import type { Allowance } from "./entry.js";

/**
 * What is left to allow once the gains in the `selected` files are recorded. Nothing is raised or added:
 * each allowance stays, goes, or is replaced by the debts that fit in it. A move is recorded by naming where it ends.
 */
export function tighten(matches: readonly Match[], selected: (file: string) => boolean): Allowance[] {
  return [...groupBy(matches, (match) => match.allowance)].flatMap(([allowance, sharing]) => {
    if (!allowance) return [];
    const debts = sharing.flatMap(({ debt }) => debt ?? []);
    const moved = sharing.flatMap((match) => (match.debt && standingOf(match) === "moved" ? [match.debt] : []));
    const asked = (moved.length > 0 ? moved : [allowance]).some(({ file }) => selected(file));
    return asked && !sharing.some(isWorse) ? debts.map((debt) => allowanceFor(debt, allowance.reason)) : [allowance];
  });
}

/** Replaces the allowances of the `accepted` matches by ones that cover their debts. The one way to raise an entry. */
export function raise(matches: readonly Match[], accepted: ReadonlySet<Match>, reason: string): Match[] {
  return matches.map((match) => {
    const { debt } = match;
    return debt && accepted.has(match) ? { debt, allowance: allowanceFor(debt, reason) } : match;
  });
}

/** Whether allowing the debt would take its file from at or below the hard cap to above it. */
export function crossesHardCap({ value, hardCap }: Debt, before: Allowance | undefined): boolean {
  return hardCap !== undefined && (value ?? 0) > hardCap && (before?.value ?? 0) <= hardCap;
}
