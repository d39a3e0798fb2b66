import { memoize } from "../../collections.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import { keyOf, type Entry } from "../../ratchets/entry.js";
import type { KnownRule } from "../../rules/index.js";
import { parseBaseline } from "../../project/baselines/files.js";
import type { Settings } from "../../project/config/settings.js";
import type { Amount } from "./model.js";
import { unlessRefused } from "./versions.js";

/** Says how much the text of a baseline holds, or undefined where it is broken. */
export type Scales = (file: string, text: string) => Amount | undefined;

export const isValued = ({ columns }: KnownRule): boolean => columns.endsWith("value");

/** Weighs against today's limits, so that a change of limit does not pass for work on the code. */
export function scalesFor(rule: KnownRule, settings: Settings): Scales {
  const excessOf = (file: string, value: number | null): number =>
    isValued(rule) ? Math.max(0, (value ?? 0) - (settings.at(file).of(rule).max as number)) : 1;
  const amountOf = (entries: readonly Entry[]): Amount => {
    const allowances = allowancesOf(entries, []);
    return {
      debts: allowances.length,
      excess: allowances.reduce((sum, { file, value }) => sum + excessOf(file, value), 0),
    };
  };
  const read = (file: string, text: string): Entry[] | undefined => {
    const baseline = unlessRefused(() => parseBaseline(rule, file, text, false));
    return baseline?.conflict === null ? baseline.entries : undefined;
  };
  // One version differs from the next in a line or two, so each distinct line is read and weighed once.
  const weighLine = memoize((line: string): Weighed | undefined => {
    const entries = read("a line", line);
    return entries && { key: entries[0] && keyOf(entries[0]), ...amountOf(entries) };
  });
  return (file, text) => {
    const quick = file.endsWith(".json") ? undefined : total(text.split("\n").map(weighLine));
    const entries = quick ? undefined : read(file, text);
    return entries ? amountOf(entries) : quick;
  };
}

interface Weighed extends Amount {
  /** Undefined for a comment or a blank line. */
  key: string | undefined;
}

/** Undefined where the lines do not simply add up: one is no entry, or a merge has left duplicates. */
function total(lines: readonly (Weighed | undefined)[]): Amount | undefined {
  const amount = { debts: 0, excess: 0 };
  const keys = new Set<string>();
  for (const line of lines) {
    if (!line) return undefined;
    if (line.key === undefined) continue;
    if (keys.has(line.key)) return undefined;
    keys.add(line.key);
    amount.debts += line.debts;
    amount.excess += line.excess;
  }
  return amount;
}
