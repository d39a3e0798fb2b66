import type { Allowance } from "./entry.js";

// The terms of an accepted debt stand inside its reason, as in `hotfix [owner @pay] [until 2027-01-31] [was 17]`.
// A release that does not know them therefore reads and keeps them as text.

export interface Terms {
  /** The reason without the terms. */
  reason: string | null;
  /** The last day on which the entry holds, as YYYY-MM-DD. */
  until: string | null;
  owner: string | null;
  /** The value before the growth that has this date. Back at it, the debt owes nothing. */
  was: number | null;
}

const TERM = /\s*\[(?:until (?<until>\d{4}-\d\d-\d\d)|owner (?<owner>[^\]]+)|was (?<was>\d+))\]/g;

const NO_TERMS: Terms = { reason: null, until: null, owner: null, was: null };

/** Debts that share an entry share its reason, so a term may stand twice. The stricter one counts. */
export function termsOf(stored: string | null): Terms {
  if (stored === null) return NO_TERMS;
  const all = [...stored.matchAll(TERM)].map(({ groups }) => groups ?? {});
  const valuesOf = (term: string): string[] => [...new Set(all.flatMap((groups) => groups[term] ?? []))];
  const earlier = valuesOf("was").map(Number);
  return {
    reason: stored.replace(TERM, "").trim() || null,
    until: valuesOf("until").sort()[0] ?? null,
    owner: valuesOf("owner").join(", ") || null,
    was: earlier.length > 0 ? Math.min(...earlier) : null,
  };
}

export function storedReason({ reason, ...terms }: Terms): string {
  const given = (["owner", "until", "was"] as const).filter((term) => terms[term] !== null);
  return [reason ?? "", ...given.map((term) => `[${term} ${terms[term] ?? ""}]`)].join(" ").trim();
}

/** The reason that an allowance goes on having for a debt of this value. */
export function reasonAt(value: number | null, { reason }: Allowance): string | null {
  const { was } = termsOf(reason);
  return was !== null && value !== null && value <= was ? null : reason;
}

/** Whether a day, as YYYY-MM-DD, has ended in UTC. */
export const isPast = (day: string | null): boolean => day !== null && day < new Date().toISOString().slice(0, 10);
