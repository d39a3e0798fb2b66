import type { Finding } from "../../ratchets/finding.js";
import type { Place } from "../../syntax/facts.js";

/** Why a file, or the function at one of its lines, stands as it does. */
export type Explanation = OutOfScope | Explained;

export interface OutOfScope {
  kind: "out";
  file: string;
  /** Completes "It is not checked, because". */
  cause: string;
  remedy: string | undefined;
}

export interface Explained {
  kind: "file" | "function";
  file: string;
  /** The line that was asked about. With the kind `file`, it is in no function. */
  line: number | undefined;
  source: string[];
  /** The values that were asked about, taken apart. */
  dissections: Dissection[];
  /** Every function and handler of a file, or the functions around the one that was asked about. */
  readings: Reading[];
  /** What the check says beside that: inline cases, a parse error, entries whose subject is gone. */
  findings: Finding[];
  settings: Setting[];
}

/** One subject's value under one rule. */
export interface Reading {
  rule: string;
  /** Null for the file itself. */
  subject: string | null;
  /** The handler that only forwards to this subject. */
  forwarder?: string | undefined;
  head: Place | null;
  value: number;
  /** In place of a limit, why the rule does not apply here. */
  limit: number | "off" | "test";
  /** Absent for a value that is within its limit and has no entry. */
  finding: Finding | undefined;
}

export interface Lines {
  first: number;
  last: number;
}

export interface Dissection {
  reading: Reading;
  lines: Lines;
  /** What each line adds to the value, in order. */
  marks: Map<number, string[]>;
  /** The candidates to extract, largest first, each with how much of the value it holds. */
  blocks: (Lines & { share: number })[];
}

export interface Setting {
  rule: string;
  name: string;
  value: unknown;
  layer: "default" | "config" | { override: number; pattern: string };
}
