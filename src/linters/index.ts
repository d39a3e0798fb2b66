import { Refusal } from "../refusal.js";
import { eslint } from "./eslint.js";
import { BadReport, type LinterReport, type ReportFormat } from "./format.js";
import { sarif } from "./sarif.js";
import { tsc } from "./tsc.js";

export const formats = { eslint, tsc, sarif } satisfies Record<string, ReportFormat>;

export type FormatName = keyof typeof formats;

export const FORMAT_NAMES = Object.keys(formats) as FormatName[];

/** A report as it was handed to a run. */
export interface ReportText {
  linter: string;
  /** Where it came from, for messages. */
  origin: string;
  text: string;
}

/** The format of a linter that the config does not have yet. Where the text says nothing, the linter's name may. */
export function guessFormat(report: ReportText): FormatName {
  const name = resemblance(report.text) ?? FORMAT_NAMES.find((each) => each === report.linter);
  if (name) return name;
  const remedy = `Check that the linter ran. If it did, give its "format" under "linters" in the config.`;
  throw refusalOf(report, `is in none of the formats ${FORMAT_NAMES.join(", ")}`, remedy);
}

export function readReport(report: ReportText, name: FormatName): LinterReport {
  try {
    return formats[name].read(report.text);
  } catch (error) {
    if (!(error instanceof BadReport)) throw error;
    const other = resemblance(report.text) ?? name;
    const fault = other === name ? error.message : `looks like the format "${other}", but the config says "${name}"`;
    throw refusalOf(report, fault, error.remedy ?? formats[name].recipe);
  }
}

export function refusalOf({ linter, origin }: Omit<ReportText, "text">, fault: string, remedy: string): Refusal {
  return new Refusal(`The ${linter} report (${origin}) ${fault}.\n${remedy}`);
}

function resemblance(text: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => formats[name].resembles(text));
}
