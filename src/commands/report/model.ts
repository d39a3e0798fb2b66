import type { Finding, Status } from "../../ratchets/finding.js";
import type { Terms } from "../../ratchets/terms.js";

/** All that the report page shows. It travels as JSON, and the page's code shares this type. */
export interface DebtReport {
  project: string;
  /** Null where there is no commit. */
  head: Moment | null;
  /** When the report was made, in seconds since 1970. */
  made: number;
  history: "whole" | "shallow" | "none";
  rules: RuleTrend[];
  files: FileRow[];
  debts: DebtRow[];
  accepted: AcceptedRow[];
  /** The CODEOWNERS file that the owners come from. */
  codeOwners: string | null;
  /** Null where the project has no tool. */
  tools: { inline: number; total: number } | null;
  /** What was left out. */
  notices: string[];
}

export interface Moment {
  /** Abbreviated. Null for the working tree. */
  commit: string | null;
  /** In seconds since 1970, by the committer's clock. */
  time: number;
}

/** How much a baseline holds. */
export interface Amount {
  debts: number;
  /** The sum of what is above today's limits. A debt that has no value counts 1. */
  excess: number;
}

export interface Point extends Moment, Amount {
  /** Where it lies on the time axis. That is `time`, unless the order of the commits shows that to be wrong. */
  at: number;
  /** The part of the change since the last point that work on the code made. */
  byCode: Amount;
  /** The part that a change of the config made. Null where the config treats the rule's entries as before. */
  byConfig: Amount | null;
}

export interface RuleTrend {
  name: string;
  summary: string;
  /** Whether its debts have values, so that `excess` says more than `debts`. */
  valued: boolean;
  /** Whether it ran once, and today's config has it off. */
  off: boolean;
  /** The debts in the code today, frozen or not. */
  debts: number;
  /** Each change of the baseline, oldest first. */
  points: Point[];
  /** How many versions of the baseline were broken, and so have no point. */
  unreadable: number;
}

export interface FileRow {
  path: string;
  lines: number;
  /** The recent commits that changed it. */
  changes: number;
  /** The folder of its package, or "." at the root. */
  package: string;
  owners: string[];
}

export interface DebtRow extends Pick<Finding, "rule" | "file" | "line" | "subject" | "detail" | "value" | "limit"> {
  /** An entry that this run could not judge is `unmeasured`, and has the value that it was frozen at. */
  status: Status | "unmeasured";
  /** How many times its limit the value is, which makes debts of different rules comparable. 1 without a value. */
  weight: number;
}

export type AcceptedRow = DebtRow & Pick<Finding, "allowed"> & Pick<Terms, "reason" | "until" | "owner">;
