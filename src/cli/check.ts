import path from "node:path";
import { memoize } from "../collections.js";
import { relativeTo } from "../project/files/root.js";
import { runCheck, type CheckResult } from "../check/run.js";
import { mayAccept } from "../check/outcome.js";
import type { StaleLevel } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import { reporters, type Format } from "../reporters/index.js";
import { markdown } from "../reporters/markdown.js";
import type { Presentation } from "../reporters/presentation.js";
import { describeUpdate } from "../reporters/recorded.js";
import { splitLines } from "../syntax/lines.js";
import { openOptions, type CacheFlags } from "./open.js";
import { appendOutput, requireWritable, writeOutput } from "./output-file.js";
import { colorsForStdout, noColors, print, printAside } from "./terminal.js";

export interface CheckFlags extends CacheFlags {
  update?: boolean;
  base?: string;
  allowLoosening?: boolean;
  stale?: StaleLevel;
  format: Format;
  output?: string;
}

/** A job summary may have 1 MiB, and a character up to three bytes. */
const SUMMARY_LENGTH = 300_000;

export async function checkCommand(paths: string[], flags: CheckFlags): Promise<number> {
  validate(flags);
  const { update, base, allowLoosening, stale } = flags;
  const result = await runCheck({ ...openOptions(paths, flags), update, base, allowLoosening, stale });
  present(result, flags);
  return result.report.ok ? 0 : 1;
}

function validate({ allowLoosening, base, output, format }: CheckFlags): void {
  if (allowLoosening && base === undefined) {
    throw new Refusal("--allow-loosening applies only to a change.\nAdd --base <ref>, or leave the flag out.");
  }
  for (const file of [output, summaryFile(format)]) if (file !== undefined) requireWritable(file);
}

function summaryFile(format: Format): string | undefined {
  const file = process.env.GITHUB_STEP_SUMMARY;
  return format === "github" && file ? file : undefined;
}

function present(result: CheckResult, { format, output, base }: CheckFlags): void {
  const presentation = presentationOf(result, base);
  const summary = summaryFile(format);
  if (summary) appendOutput(summary, markdown(presentation, SUMMARY_LENGTH));
  if (output !== undefined) writeOutput(output, reporters[format](presentation));
  const onScreen = output === undefined ? format : "text";
  if (result.recorded) (onScreen === "text" ? print : printAside)(describeUpdate(result.recorded));
  print(reporters[onScreen]({ ...presentation, colors: colorsForStdout() }));
}

function presentationOf(
  { report, grounds, gains, adopted, project, recorded }: CheckResult,
  base: string | undefined,
): Presentation {
  const linesOf = memoize((file: string) => splitLines(project.tree.read(file) ?? ""));
  const justRecorded = base === undefined ? (recorded?.findings.filter(({ status }) => status === "stale") ?? []) : [];
  return {
    report,
    gains: [...justRecorded, ...gains],
    adopted,
    base,
    rules: project.settings.rules,
    prefix: project.repository?.prefix ?? "",
    localPath: (file) => relativeTo(process.cwd(), path.join(project.root, file)),
    sourceLine: (file, line) => linesOf(file)[line - 1],
    mayAccept: (finding) => [grounds.get(finding)].some((given) => given && mayAccept(given)),
    colors: noColors,
  };
}
