import * as v from "valibot";
import { locate } from "./project/files/root.js";
import { runCheck } from "./check/run.js";
import type { FixReport } from "./commands/fix/report.js";
import type { Report } from "./ratchets/finding.js";
import { Refusal } from "./refusal.js";

export type { Finding, Occurrence, Report, Severity, Status } from "./ratchets/finding.js";
export type { Fix, FixReport, Skip } from "./commands/fix/report.js";

export interface CheckOptions {
  /** The folder to find the project from, and that `paths` are relative to. Default: the working folder. */
  cwd?: string;
  /** The files and folders to report on. Default: the whole project. */
  paths?: readonly string[];
  /** Judge only the change since the merge base with this git ref. */
  base?: string;
}

export interface FixOptions extends CheckOptions {
  /** Frozen debts too, down to the limit. */
  all?: boolean;
  /** Write nothing, and give the change as the report's `patch`. */
  dryRun?: boolean;
}

const CHECK_OPTIONS = {
  cwd: v.optional(v.string()),
  paths: v.optional(v.array(v.string())),
  base: v.optional(v.string()),
};
const FIX_OPTIONS = { ...CHECK_OPTIONS, all: v.optional(v.boolean()), dryRun: v.optional(v.boolean()) };
const CHECK_USAGE = "cwd?: string, paths?: string[], base?: string";

/**
 * Checks a project, and returns what `ratchetlint --format json` prints. It prints nothing and changes no file.
 * Where the command would exit with 2, it rejects with an error named `Refusal` that gives the cause and the remedy.
 */
export async function check(options: CheckOptions = {}): Promise<Report> {
  const { cwd = process.cwd(), paths = [], base } = validated("check", CHECK_OPTIONS, CHECK_USAGE, options);
  return (await runCheck({ ...locate(cwd, paths), base })).report;
}

/** Refactors a project, and returns what `ratchetlint fix --format json` prints. It rejects as `check` does. */
export async function fix(options: FixOptions = {}): Promise<FixReport> {
  const usage = `${CHECK_USAGE}, all?: boolean, dryRun?: boolean`;
  const { cwd = process.cwd(), paths = [], ...flags } = validated("fix", FIX_OPTIONS, usage, options);
  const { runFix } = await import("./commands/fix/fix.js");
  return (await runFix({ ...locate(cwd, paths), ...flags })).report;
}

/** A mistyped option would otherwise run a weaker check than was asked for, or write where a dry run was meant. */
function validated<Entries extends v.ObjectEntries>(
  caller: string,
  entries: Entries,
  usage: string,
  options: unknown,
): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
  const schema = v.strictObject(entries, ({ expected }) =>
    expected === "never" ? "there is no such option" : "it is no object",
  );
  const { success, output, issues } = v.safeParse(schema, options);
  if (success) return output;
  const what = v.getDotPath(issues[0]) ?? "its argument";
  throw new Refusal(`${caller}() cannot use ${what}: ${issues[0].message}.\nIt takes { ${usage} }.`);
}
