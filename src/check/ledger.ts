import { divide, type BaselineFile } from "../project/baselines/files.js";
import type { Selection } from "../project/files/root.js";
import { compare, standingOf, type Match } from "../ratchets/compare.js";
import type { Allowance, Entry } from "../ratchets/entry.js";
import { judgedBy, type Debts } from "./survey.js";
import type { Lost } from "./unseen/lost.js";

/** One rule's debts set against its baseline. */
export interface Ledger {
  baseline: BaselineFile;
  matches: Match[];
  /** The entries that this run cannot judge, and leaves as they are. */
  unjudged: Entry[];
  /** Likewise for single values of an entry. */
  withheld: Allowance[];
  /** Why a `new` debt might in truth be frozen code that has moved. */
  gap: string | undefined;
  /** The allowances that only seem paid off. */
  lost: Map<Allowance, Lost>;
  /** The files that a correction has taken out of scope. Their entries ask for nothing, and go with the next update. */
  needless: Set<string>;
}

/** Pairs a rule's debts with its entries, by name alone. */
export function ledgerOf(baseline: BaselineFile, found: Debts): Ledger {
  const debts = found.debtsOf(baseline.rule);
  const { allowances, unjudged } = divide(baseline, debts, judgedBy(found, baseline));
  const matches = compare(debts, allowances);
  return { baseline, matches, unjudged, withheld: [], gap: undefined, lost: new Map(), needless: new Set() };
}

/** Whether anything in the ledger could be one end of a move. */
export function isOutOfPlace({ baseline, matches }: Ledger): boolean {
  if (baseline.rule.kind !== "file" || baseline.entries.length === 0) return false;
  return matches.some((match) => standingOf(match) !== "frozen");
}

/** Whether the path arguments ask about a file of this ledger. A name in a list belongs to no file, so only to the whole. */
export function selectedIn(selection: Selection, { baseline }: Ledger): (file: string) => boolean {
  return (file) => selection.whole || (selection.has(file) && file !== baseline.path);
}
