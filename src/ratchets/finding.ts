export type Status = "frozen" | "new" | "grew" | "stale" | "moved" | "reshaped" | "expired" | "inherited" | "loosened";
export type Severity = "error" | "warning" | "note";

/** One verdict. Fields that do not apply are null. Expect further rules, statuses and fields. */
export interface Finding {
  rule: string;
  status: Status;
  severity: Severity;
  /** Relative to the project's root, with `/`. */
  file: string;
  line: number | null;
  column: number | null;
  /** Just past the end of the head that `line` and `column` point at. */
  endColumn: number | null;
  /** A function's qualified name, or a tool's name. */
  subject: string | null;
  detail: string | null;
  value: number | null;
  /** The baseline's value, or the value at the base. */
  allowed: number | null;
  limit: number | null;
  /** Where the debt was before it moved. */
  from: { file: string; subject: string | null } | null;
  /** The reason that its entry was accepted with. */
  reason: string | null;
  /** The last day (YYYY-MM-DD, in UTC) on which that acceptance holds. */
  until: string | null;
  /** Who answers for it. */
  owner: string | null;
  message: string;
  help: string | null;
  /** The linter's findings that `value` counts, those on changed lines first. Only where they are too many. */
  occurrences?: Occurrence[];
}

/** One finding of another linter, in its words. */
export interface Occurrence {
  line: number | null;
  column: number | null;
  message: string;
}

/** The result of a check, as `--format json` prints it. */
export interface Report {
  version: 1;
  /** Whether no finding is an error. */
  ok: boolean;
  /** How many files were checked. */
  files: number;
  findings: Finding[];
  /** What was left out of the check, such as a nested project. */
  notices: string[];
}
