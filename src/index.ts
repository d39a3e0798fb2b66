import * as v from "valibot";
import { locate } from "./project/files/root.js";
import { runCheck } from "./check/run.js";
import type { Report } from "./ratchets/finding.js";
import { Refusal } from "./refusal.js";

export type { Finding, Report, Severity, Status } from "./ratchets/finding.js";

export type { Occurrence } from "./rules/rule.js";

export interface CheckOptions {
  /** The folder to find the project from, and that `paths` are relative to. Default: the working folder. */
  cwd?: string;
  /** The files and folders to report on. Default: the whole project. */
  paths?: readonly string[];
  /** Judge only the change since the merge base with this git ref. */
  base?: string;
}

const OPTIONS = v.strictObject(
  { cwd: v.optional(v.string()), paths: v.optional(v.array(v.string())), base: v.optional(v.string()) },
  ({ expected }) => (expected === "never" ? "there is no such option" : "it is no object"),
);

/**
 * Checks a project, and returns what `ratchetlint --format json` prints. It prints nothing and changes no file.
 * Where the command would exit with 2, it rejects with an error named `Refusal` that gives the cause and the remedy.
 */
export async function check(options: CheckOptions = {}): Promise<Report> {
  // A mistyped option would otherwise run a weaker check than was asked for.
  const { success, output, issues } = v.safeParse(OPTIONS, options);
  if (!success) {
    const what = v.getDotPath(issues[0]) ?? "its argument";
    throw new Refusal(
      `check() cannot use ${what}: ${issues[0].message}.\nIt takes { cwd?: string, paths?: string[], base?: string }.`,
    );
  }
  const { cwd = process.cwd(), paths = [], base } = output;
  return (await runCheck({ ...locate(cwd, paths), base })).report;
}
