import type { Finding } from "../../ratchets/finding.js";
import type { Place } from "../../syntax/facts.js";
import type { Preview } from "../fix/preview.js";

/** Why a file, or the function at one of its lines, stands as it does. */
export type Explanation = OutOfScope | Explained;

export interface OutOfScope {
  kind: "out";
  file: string;
  /** Completes "It is not checked, because". */
  cause: string;
  remedy: string | undefined;
  linted: LinterEntry[];
}

export interface Explained {
  kind: "file" | "function";
  file: string;
  /** The line that was asked about. With the kind `file`, it is in no function. */
  line: number | undefined;
  source: string[];
  /** The values that were asked about, taken apart. */
  breakdowns: Breakdown[];
  /** Every function and handler of a file, or the functions around the one that was asked about. */
  measurements: Measurement[];
  /** What the check says beside that: inline cases, a parse error, entries whose subject is gone. */
  findings: Finding[];
  linted: LinterEntry[];
  settings: Setting[];
}

/** One subject's value under one rule. */
export interface Measurement {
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

/** One thing that adds to a value. */
export interface Term {
  line: number;
  /** As it is spelled, where it has a spelling: `if`, `&&`. Otherwise a word: `statement`. */
  kind: string;
  /** What it adds beyond 1, for lying inside other branches. */
  nesting: number;
}

export interface Breakdown {
  measurement: Measurement;
  lines: Lines;
  /** What adds to the value, in order. */
  terms: Term[];
  /** Only for a debt. */
  cuts?: Cuts | undefined;
}

/** What `fix` would make of a debt, or why it would skip it. */
export type Cuts = Preview & {
  /** Whether the debt fails no check, so that only `--all` takes it on. */
  needsAll: boolean;
};

export interface Setting {
  rule: string;
  name: string;
  value: unknown;
  /** Null for a default. */
  origin: Origin | null;
}

/** A place in the config. */
export interface Origin {
  /** From the root. */
  file: string;
  /** Whether the project's own config reaches that file through `extends`. */
  extended: boolean;
  /** Which of that file's overrides, and its pattern that matched. */
  override: { index: number; pattern: string } | null;
}

/** An entry of a linter's baseline. */
export interface LinterEntry extends Pick<Finding, "rule" | "subject" | "reason" | "until" | "owner"> {
  allowed: number;
}
