import { fileOf, isWorse, type Match } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import { reportsFaults } from "../../rules/rule.js";
import type { Ledger } from "../ledger.js";
import type { Debts } from "../survey.js";

/** An entry whose name turns up in a file that has stopped parsing may have moved there, so it cannot be judged yet. */
export function withholdUnparsed(ledgers: Ledger[], found: Debts): Ledger[] {
  const faults = ledgers.find(({ baseline }) => reportsFaults(baseline.rule))?.matches.filter(isWorse) ?? [];
  const texts = faults.map((match) => found.textOf(fileOf(match)) ?? "");
  return texts.length === 0 ? ledgers : ledgers.map((ledger) => withholding(ledger, texts));
}

function withholding(ledger: Ledger, unparsed: readonly string[]): Ledger {
  const mayHaveMoved = ({ debt, allowance }: Match): boolean => {
    // A registry is read as a whole, so one broken file can hide the debts of any other.
    if (ledger.baseline.rule.kind === "project") return !debt;
    const name = debt ? undefined : allowance.subject?.match(/[\p{L}\p{N}_$]+/gu)?.at(-1);
    return name !== undefined && unparsed.some((text) => text.includes(name));
  };
  const withheld = ledger.matches.filter(mayHaveMoved).map(({ allowance }) => allowance as Allowance);
  return { ...ledger, matches: ledger.matches.filter((match) => !mayHaveMoved(match)), withheld };
}
