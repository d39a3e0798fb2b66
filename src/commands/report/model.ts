import type { Finding } from "../../ratchets/finding.js";

/** All that the report page shows. It travels as JSON, and the page's code shares this type. */
export interface DebtReport {
  project: string;
  /** Null where there is no commit. */
  head: Moment | null;
  history: "whole" | "shallow" | "none";
  rules: RuleTrend[];
  files: FileRow[];
  debts: DebtRow[];
  accepted: AcceptedRow[];
  /** Null where the project has no tool. */
  tools: { inline: number; total: number } | null;
  /** What was left out. */
  notices: string[];
}

export interface Moment {
  /** Abbreviated. Null for the working tree. */
  commit: string | null;
  /** In seconds since 1970. */
  time: number;
}

/** How much a baseline holds. */
export interface Amount {
  debts: number;
  /** The sum of what is above today's limits. A debt that has no value counts 1. */
  excess: number;
}

export type Point = Moment & Amount;

export interface RuleTrend {
  name: string;
  summary: string;
  /** Whether its debts have values, so that `excess` says more than `debts`. */
  valued: boolean;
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
}

export interface DebtRow extends Pick<
  Finding,
  "rule" | "status" | "file" | "line" | "subject" | "detail" | "value" | "limit"
> {
  /** How many times its limit the value is, which makes debts of different rules comparable. 1 without a value. */
  weight: number;
}

export interface AcceptedRow extends Pick<Finding, "rule" | "file" | "subject"> {
  values: number[];
  reason: string;
}
