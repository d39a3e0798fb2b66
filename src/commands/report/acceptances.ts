import { groupBy } from "../../collections.js";
import { compare, isWorse } from "../../ratchets/compare.js";
import { keyOf, type Allowance } from "../../ratchets/entry.js";
import type { Debt } from "../../rules/rule.js";

/**
 * Debts of one name share an entry, and so its reason, though only one of them may have been accepted.
 * This takes the versions of a baseline in order, to learn which values were there before their reason.
 */
export class Acceptances {
  #last: readonly Allowance[] = [];
  /** The values of each entry that has a reason. Those that were never accepted lack it. */
  #entries = new Map<string, Allowance[]>();

  add(allowances: readonly Allowance[]): void {
    const withReason = allowances.filter(({ reason }) => reason !== null);
    const entries = new Map<string, Allowance[]>();
    let last: Map<string, Allowance[]> | undefined;
    for (const [key, values] of groupBy(withReason, keyOf)) {
      const earlier = this.#entries.get(key) ?? (last ??= groupBy(this.#last, keyOf)).get(key) ?? [];
      const told = tellApart(values, earlier);
      // A reason that came with no raise was written for the whole entry.
      const isForAll = !this.#entries.has(key) && told.every(({ reason }) => reason === null);
      entries.set(key, isForAll ? values : told);
    }
    this.#entries = entries;
    this.#last = allowances;
  }

  /** Those of today's allowances that were accepted. */
  among(allowances: Iterable<Allowance>): Set<Allowance> {
    const open = new Map([...this.#entries].map(([key, values]) => [key, [...values]]));
    const isAccepted = (allowance: Allowance): boolean => {
      const values = open.get(keyOf(allowance)) ?? [];
      const at = values.findIndex(({ value, reason }) => value === allowance.value && reason === null);
      if (at !== -1) values.splice(at, 1);
      return allowance.reason !== null && at === -1;
    };
    return new Set([...new Set(allowances)].filter(isAccepted));
  }
}

/** A value was accepted if it is new or higher, or if the one that it continues was. */
function tellApart(values: readonly Allowance[], earlier: readonly Allowance[]): Allowance[] {
  const asDebts = new Map(
    values.map((value): [Debt, Allowance] => [{ ...value, limit: null, head: null, message: "", help: "" }, value]),
  );
  return compare([...asDebts.keys()], earlier).flatMap((match) => {
    const value = match.debt && asDebts.get(match.debt);
    if (!value) return [];
    return isWorse(match) || match.allowance?.reason !== null ? value : { ...value, reason: null };
  });
}
