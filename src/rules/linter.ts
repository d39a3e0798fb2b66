import * as v from "valibot";
import { memoize } from "../collections.js";
import type { FormatName } from "../linters/index.js";
import type { Focus } from "../syntax/facts.js";
import { headroom, type Option, type Options } from "./options.js";
import type { Rule } from "./rule.js";

export interface LinterOptions {
  format: FormatName;
  cwd: string;
  ignore: string[];
  countSuppressed: boolean;
  headroom: number;
}

/** A rule whose debts are another linter's findings: those of one of its rule ids, the `detail`, in one function. */
export interface LinterRule extends Rule {
  kind: "linter";
  focus(): Partial<Focus>;
}

/** A name is also that of the baseline file, and is followed by `/` in findings and by `=` on the command line. */
export const LINTER_NAME = /^[A-Za-z][\w-]*$/;

/** The subject of a finding that is in no named function. */
export const MODULE = "<module>";

/** Another value may make a report say less, so any change counts as a looser one. */
function fixed<T>(schema: v.GenericSchema<T>, fallback: T, description: string): Option<T> {
  return { schema, fallback, description, noLooser: (before, after) => before === after };
}

export const linterOptions: Options<LinterOptions> = {
  format: fixed(v.picklist(["eslint", "tsc", "sarif"]), "eslint", "The format of its reports."),
  cwd: fixed(v.string(), ".", "The folder that relative paths in its reports start from."),
  ignore: {
    schema: v.array(v.pipe(v.string(), v.nonEmpty("must not be empty"))),
    fallback: [],
    description: "The rule ids that are not counted. `*` matches anything.",
    noLooser: (before, after) => after.every((id) => before.includes(id)),
  },
  countSuppressed: {
    schema: v.boolean(),
    fallback: false,
    description: "Also count the findings that a comment or the linter's own list silences.",
    noLooser: (before, after) => after || !before,
  },
  headroom,
};

/** One name always gives the same value, so that the rules of two configs compare. */
export const linterRule = memoize((name: string): LinterRule => ({
  kind: "linter",
  name,
  summary: `A function has more findings of ${name} than it may`,
  rationale: `What ${name} found when it was frozen may stay, but no function may gain a finding. Fix the new ones.`,
  level: "error",
  options: linterOptions,
  columns: "subject detail",
  carry: { by: "text", room: 0 },
  focus: () => ({ namedFunctions: true }),
}));

export const isLinter = (rule: Rule): rule is LinterRule => "kind" in rule && rule.kind === "linter";

/** The rule that a finding names: a linter's are told apart by their ids, as `tsc/TS2322`. */
export function reportedName(rule: Rule, detail: string | null): string {
  return isLinter(rule) ? `${rule.name}/${detail ?? ""}` : rule.name;
}

/** The rule that a reported name belongs to. */
export const ruleNameOf = (reported: string): string => reported.replace(/\/.*/s, "");
