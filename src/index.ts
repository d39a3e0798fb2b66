import { locate } from "./project/files/root.js";
import { runCheck } from "./project/run-check.js";
import type { Report } from "./ratchets/finding.js";

export type { Finding, Report, Severity, Status } from "./ratchets/finding.js";

export interface CheckOptions {
  /** The folder to find the project from, and that `paths` are relative to. Default: the working folder. */
  cwd?: string;
  /** The files and folders to report on. Default: the whole project. */
  paths?: readonly string[];
  /** Judge only the change since the merge base with this git ref. */
  base?: string;
}

/**
 * Checks a project, and returns what `ratchetlint --format json` prints. It prints nothing and changes no file.
 * Where the command would exit with 2, it rejects with an error named `Refusal` that gives the cause and the remedy.
 */
export async function check({ cwd = process.cwd(), paths = [], base }: CheckOptions = {}): Promise<Report> {
  return (await runCheck({ ...locate(cwd, paths), base })).report;
}
