import { Refusal } from "../refusal.js";

export type ColumnUnit = "utf16" | "codePoints" | "bytes";

/** One thing that a linter says about one place. */
export interface LinterFinding {
  /** As the report spells it: a path of any system, or a URI. */
  path: string;
  /** The linter's name for the rule. */
  id: string;
  /** Both start at 1. Null where the finding is about the whole file. */
  line: number | null;
  column: number | null;
  /** What a column counts, where lines end at LF alone. Without it, both are counted as in JavaScript. */
  unit?: ColumnUnit;
  message: string;
  /** Silenced by a comment, or by the linter's own list. */
  suppressed: boolean;
}

/** What one run of a linter found. */
export interface LinterReport {
  findings: LinterFinding[];
  /** The paths that were linted, where the report tells. Otherwise it is taken to cover the project. */
  linted?: string[];
  /** Folders that stand for the root wherever the report is read, spelled as its paths are. */
  roots?: string[];
  /** The text that the linter saw, by path, where the report holds it. */
  sources?: Map<string, string>;
  /** Nothing in it shows that the linter ran, so a crash would have looked the same. */
  silent?: true;
}

/** One way in which linters write their reports. */
export interface ReportFormat {
  /** How to get such a report, as a sentence. */
  recipe: string;
  /** Whether the text looks like this format, sound or not. */
  resembles(text: string): boolean;
  /** Throws a `BadReport` unless the text is all the output of a run that got to its end. */
  read(text: string): LinterReport;
}

/** The id of a finding which says that its file could not be linted, whatever the linter calls that. */
export const NOT_LINTED = "parse-error";

/** The id of a finding that has none. */
export const NO_RULE = "no-rule";

/** Its message continues "The report …". Without a `remedy`, that is to write the report as the format's recipe says. */
export class BadReport extends Refusal {
  readonly remedy: string | undefined;

  constructor(fault: string, remedy?: string) {
    super(fault);
    this.remedy = remedy;
  }
}

export function failedRun(cause: string): BadReport {
  return new BadReport(`shows a run that failed: ${quote(cause)}`, "Mend that, and run the linter again.");
}

const QUOTE_LENGTH = 200;

/** The start of some text from a report, on one line. */
export function quote(text: string): string {
  const start = text.trim().slice(0, QUOTE_LENGTH + 1);
  const line = start.replace(/\s*[\r\n]\s*/g, " ");
  return `"${start.length > QUOTE_LENGTH ? `${line.slice(0, -1)}…` : line}"`;
}
