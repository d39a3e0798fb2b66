import type { Occurrence } from "../ratchets/finding.js";
import type { Facts, Focus, Place, Span } from "../syntax/facts.js";
import type { Options } from "./options.js";
import type { ConfigVersion } from "../version.js";

export type Level = "error" | "warn" | "off";

/** A subject that is over its limit. Rules know nothing of baselines: they only list these. */
export interface Debt {
  file: string;
  /** Null where the subject is the file itself. */
  subject: string | null;
  /** A short stable token for which of the subject's faults this is. */
  detail: string | null;
  value: number | null;
  limit: number | null;
  head: Place | null;
  /** What is wrong, as a sentence without its full stop: the ratchet adds the limit and the earlier value. */
  message: string;
  /** The refactoring that pays it off, in whole sentences. */
  help: string;
  /** The debt's own text, where that is less than the whole file. */
  spans?: Span[];
  /** Whether the subject's name is ambiguous in its file. */
  namesake?: boolean;
  /** No consent takes the value from at or below this to above it. */
  hardCap?: number;
  /** Where the value counts a linter's findings: each of them. */
  occurrences?: Occurrence[];
}

export type { Occurrence };

/** What follows the path on a baseline line. After a `detail`, the value is optional. */
export type Columns = "none" | "value" | "subject" | "subject value" | "subject detail";

/** How a debt is recognised after it has moved. */
export type Carry =
  { by: "name" } | { by: "text"; /** What each further piece of a split counts less. */ room: number };

interface Described<Values> {
  name: string;
  /** One line, for help texts and SARIF. */
  summary: string;
  /** Why the rule exists and how to satisfy it, in a short paragraph. */
  rationale: string;
  level: Level;
  options: Options<Values>;
  columns: Columns;
  carry: Carry;
  /** Whether `ratchetlint fix` knows a refactoring for its debts. */
  fixable?: true;
}

/** A rule that judges each file by its own facts. */
export interface FileRule<Values = Record<string, unknown>> extends Described<Values> {
  kind: "file";
  /** What it takes of a file to know its debts. Where that is not to be had, the file's entries are left as they are. */
  needs: "syntax" | "text" | "nothing";
  /** Where heuristics pick the subjects: what one still is in the code, should they stop picking it. */
  unrecognised?: "function" | "label";
  /** What the walk has to find out for this rule. */
  focus(options: Values): Partial<Focus>;
  debts(facts: Facts, options: Values, file: string, version: ConfigVersion): Debt[];
}

/** A rule that judges a `Model` built from many files, as the `Config` of that model asks. */
export interface ProjectRule<Model, Config, Values = Record<string, unknown>> extends Described<Values> {
  kind: "project";
  /** Whether the config has the key that the rule needs. Without it the rule is not run and gets no baseline. */
  applies(config: Config): boolean;
  /** `optionsFor` gives the options in force at a file, after overrides. */
  debts(model: Model, optionsFor: (file: string) => Values): Debt[];
}

/** What the ratchet and the reporters need of any rule. */
export type Rule = Described<Record<string, unknown>>;

/** Whether this is the rule whose debts are the files that no other can read. */
export const reportsFaults = (rule: Rule): boolean => "needs" in rule && rule.needs === "nothing";

/** Whether each of its debts is a file's size. */
export const measuresFiles = (rule: Rule): boolean => rule.columns === "value";
