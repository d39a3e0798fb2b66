import { memoize } from "../../collections.js";
import { NOT_LINTED, type LinterReport } from "../../linters/format.js";
import { guessFormat, readReport, refusalOf, type ReportText } from "../../linters/index.js";
import { suggestName } from "../../nearest.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
import { Refusal } from "../../refusal.js";
import { matchesAny } from "../../registry/wildcards.js";
import { rules } from "../../rules/index.js";
import { linterRule, type LinterOptions, type LinterRule } from "../../rules/linter.js";

/** A report, with the linter of the config that it belongs to. */
export interface ReadReport extends LinterReport {
  rule: LinterRule;
  options: LinterOptions;
  refusal: (fault: string, remedy: string) => Refusal;
}

/** The entries that a config lacks for these reports. */
export function missingLinters(config: Config, reports: readonly ReportText[]): NonNullable<Config["linters"]> {
  const missing = reports.filter(({ linter }) => !Object.hasOwn(config.linters ?? {}, linter));
  const clash = missing.find(({ linter }) => linter === "config" || rules.some(({ name }) => name === linter));
  if (clash) throw new Refusal(`${clash.linter} is a rule of ratchetlint.\nGive the linter another name.`);
  return Object.fromEntries(missing.map((report) => [report.linter, { format: guessFormat(report) }]));
}

/** Undefined where the linter is off. */
export function readingOf(report: ReportText, settings: Settings): ReadReport | undefined {
  const { linter, origin } = report;
  const known = Object.keys(settings.config.linters ?? {});
  if (!known.includes(linter)) {
    const remedy = `To add it, run "ratchetlint init --from ${linter}=<report>".`;
    const others = known.length > 0 ? `${suggestName(linter, known)} ` : "";
    throw new Refusal(`${CONFIG_FILE} has no linter ${linter}.\n${others}${remedy}`);
  }
  const rule = linterRule(linter);
  if (!settings.rules.includes(rule)) return undefined;

  const options = optionsOf(rule, settings);
  const read = readReport(report, options.format);
  const isIgnored = ignoredBy(options);
  return {
    ...read,
    // That a file was not linted still matters where that is no debt.
    findings: read.findings.filter(
      ({ id, suppressed }) => (options.countSuppressed || !suppressed) && (id === NOT_LINTED || !isIgnored(id)),
    ),
    rule,
    options,
    refusal: (fault, remedy) => refusalOf({ linter, origin }, fault, remedy),
  };
}

/** Overrides cannot name a linter, so its options hold for every file. */
export function optionsOf(rule: LinterRule, settings: Settings): LinterOptions {
  return settings.at("").of(rule) as unknown as LinterOptions;
}

export function ignoredBy({ ignore }: LinterOptions): (id: string) => boolean {
  return memoize((id: string) => matchesAny(ignore, id));
}
