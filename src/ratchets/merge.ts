import { isWorse, standingOf, type Match } from "./compare.js";
import { sameKey, type Allowance } from "./entry.js";
import type { Lineage } from "./lineage.js";

/** Lets a file that has taken in other frozen files answer to all of their allowances together. */
export function joinMerged(matches: readonly Match[], lineage: Lineage): Match[] {
  const unused = new Set(matches.flatMap((match) => (match.debt ? [] : match.allowance)));
  const shared = sharedAllowances(matches);
  const joined = matches.map((match): Match => {
    const { debt, allowance } = match;
    if (!debt || !isWorse(match) || (allowance && shared.has(allowance))) return match;
    const parts = allowance ? [allowance] : [];
    for (const candidate of unused) if (lineage.contains(debt, candidate, parts)) parts.push(candidate);
    if (parts.length < 2) return match;
    for (const part of parts) unused.delete(part);
    return { debt, allowance: sumOf(parts.sort((a, b) => Number(sameKey(debt, a)) - Number(sameKey(debt, b)))) };
  });
  return joined.filter((match) => standingOf(match) !== "stale" || match.debt || unused.has(match.allowance));
}

function sharedAllowances(matches: readonly Match[]): Set<Allowance> {
  const seen = new Set<Allowance>();
  const shared = new Set<Allowance>();
  for (const { allowance } of matches) if (allowance) (seen.has(allowance) ? shared : seen).add(allowance);
  return shared;
}

/** It has the first part's name. That is never the debt's own, so the merge shows as a move. */
function sumOf(parts: readonly Allowance[]): Allowance {
  const reasons = new Set(parts.flatMap(({ reason }) => reason ?? []));
  return {
    ...(parts[0] as Allowance),
    value: parts.reduce((sum, { value }) => sum + (value ?? 0), 0),
    reason: reasons.size > 0 ? [...reasons].join("; ") : null,
    parts,
  };
}
