/** The health of a project's set-up. It says nothing of the code: that is what a check is for. */
export interface Diagnosis {
  /** How many files are in scope. Undefined where they could not be listed. */
  files: number | undefined;
  rules: RuleHealth[];
  problems: Problem[];
}

export interface RuleHealth {
  rule: string;
  /** A rule is `off` where the config says so, and `not configured` where the config never asked for it. */
  state: "healthy" | "off" | "not configured" | "nothing to check" | "broken";
  /** For a broken rule, its last error. */
  detail: string;
}

export interface Problem {
  /** What is `broken` stops or blinds the check. A `note` may well be meant. */
  severity: "broken" | "warning" | "note";
  message: string;
  fix: string;
}
