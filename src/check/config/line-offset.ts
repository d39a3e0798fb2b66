import { count } from "../../plain.js";
import type { BaselineFile } from "../../project/baselines/files.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { resolveRule, type Settings } from "../../project/config/settings.js";
import type { Debt } from "../../rules/rule.js";

/** One row that is off is just a file that has changed. */
const FEWEST_ROWS = 2;

/** Where every row of a home-grown list is off by the same number, its script counts lines in another way. */
export function lineOffsetNotice(baseline: BaselineFile, debts: readonly Debt[], { config }: Settings): string[] {
  const { rule, entries, path } = baseline;
  if (!baseline.isHomeGrown || !("lineOffset" in rule.options)) return [];
  const measured = new Map(debts.map(({ file, value }) => [file, value ?? 0]));
  const rows = entries.filter(({ file }) => measured.has(file));
  const [gap = 0, ...others] = rows.map(({ file, values: [listed = 0] }) => listed - (measured.get(file) ?? 0));
  const offset = (resolveRule(rule, config, []).lineOffset as number) + gap;
  if (rows.length < FEWEST_ROWS || gap === 0 || offset < 0 || others.some((other) => other !== gap)) return [];
  return [
    `Every row of ${path} is ${count(Math.abs(gap), "line")} ${gap > 0 ? "above" : "below"} the count. ` +
      `If its script counts that way, set "lineOffset": ${offset} for ${rule.name} in ${CONFIG_FILE}, and do not update it.`,
  ];
}
