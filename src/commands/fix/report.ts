import type { Report } from "../../ratchets/finding.js";

/** A debt that was paid off, or brought back to its entry. */
export interface Fix {
  rule: string;
  file: string;
  subject: string | null;
  before: number | null;
  after: number | null;
  /** The functions, methods and modules that were added. A module's name is null. */
  created: { file: string; name: string | null }[];
}

/** A debt that was left as it is. */
export interface Skip {
  rule: string;
  file: string;
  subject: string | null;
  reason: string;
}

/** The check's report of what is left, with what was done. */
export interface FixReport extends Report {
  fixes: Fix[];
  skipped: Skip[];
  /** Only in a dry run: the change, as `git apply` takes it. */
  patch?: string;
}
