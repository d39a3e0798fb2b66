import type { Colors } from "picocolors/types.js";
import type { Finding, Report } from "../ratchets/finding.js";
import type { Rule } from "../rules/rule.js";
import { count } from "../plain.js";

/** The commands that lead on from a failing check: of each kind, at most one for each project. */
export type Steps = Record<"init" | "fix" | "update" | "accept", string[]>;

/** A report with what it takes to show it. */
export interface Presentation {
  report: Report;
  /** What was paid off. */
  gains: readonly Finding[];
  /** The ref given to `--base`. */
  base: string | undefined;
  rules: readonly Rule[];
  /** The root as seen from the top of the repository, which CI services want their paths from. */
  prefix: string;
  /** A file's path as seen from the working folder, where a terminal can open it. */
  localPath(file: string): string;
  sourceLine(file: string, line: number): string | undefined;
  steps: Steps;
  colors: Colors;
}

export type Reporter = (presentation: Presentation) => string;

/** Whether all that a finding asks for is `--update`. */
export function isBookkeeping({ status }: Finding): boolean {
  return status === "stale" || status === "moved" || status === "reshaped";
}

/** Frozen and inherited debts ask nothing of anybody. A loosening that was allowed, or a date that passed, is still news. */
export function needsAttention({ severity, status }: Finding): boolean {
  return severity !== "note" || status === "loosened" || status === "expired";
}

/** For the formats that have one message: the likeliest of a linter's findings is given in its own words. */
export function withHelp({ message, help, occurrences }: Finding): string {
  return [message, occurrences?.[0]?.message, help].filter(Boolean).join(" ");
}

/** "214 files checked: 2 errors, 10 frozen debts." */
export function tally({ report: { files, findings }, base }: Presentation): string {
  const total = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const errors = total(({ severity }) => severity === "error");
  const warnings = total(({ severity }) => severity === "warning");
  const inherited = total(({ status }) => status === "inherited");
  const parts = [
    errors > 0 ? count(errors, "error") : "no errors",
    warnings > 0 && count(warnings, "warning"),
    count(
      total(({ status }) => status === "frozen"),
      "frozen debt",
    ),
    inherited > 0 && `${inherited} inherited`,
  ];
  return `${count(files, "file")} checked${base === undefined ? "" : ` against ${base}`}: ${parts.filter(Boolean).join(", ")}.`;
}
