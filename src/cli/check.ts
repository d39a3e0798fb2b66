import { runCheck, type CheckResult } from "../check/run.js";
import { plain } from "../plain.js";
import { optimiseSparingly } from "../project/measure/runtime.js";
import type { StaleLevel } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import { reporters, type Format } from "../reporters/index.js";
import { markdown } from "../reporters/markdown.js";
import { describeUpdate } from "../reporters/recorded.js";
import { loadReports, type FromFlags } from "./from.js";
import { byProject, openOptions, type CacheFlags } from "./open.js";
import { appendOutput, requireWritable, writeOutput } from "./output-file.js";
import { combined, presentationOf } from "./presentation.js";
import { colorsForStdout, print, printAside } from "./terminal.js";

export interface CheckFlags extends CacheFlags, FromFlags {
  update?: boolean;
  base?: string;
  staged?: boolean;
  allowLoosening?: boolean;
  stale?: StaleLevel;
  format: Format;
  output?: string;
}

/** A job summary may have 1 MiB, and a character up to three bytes. */
const SUMMARY_LENGTH = 300_000;

export async function checkCommand(paths: string[], flags: CheckFlags): Promise<number> {
  validate(flags);
  optimiseSparingly();
  const { update, base, staged, allowLoosening, stale } = flags;
  const request = { update, base, staged, allowLoosening, stale, reports: await loadReports(flags) };
  // The JSON's paths are relative to one root, and so are a linter's, so there the arguments must be of one project.
  const groups = flags.format === "json" || flags.from ? [paths] : byProject(paths);
  const results: CheckResult[] = [];
  for (const group of groups) results.push(await runCheck({ ...openOptions(group, flags), ...request }));
  present(results, flags);
  return results.every(({ report }) => report.ok) ? 0 : 1;
}

function validate({ allowLoosening, base, staged, output, format }: CheckFlags): void {
  if (allowLoosening && base === undefined && !staged) {
    throw new Refusal(
      "--allow-loosening applies only to a change.\nAdd --base <ref> or --staged, or leave the flag out.",
    );
  }
  for (const file of [output, summaryFile(format)]) if (file !== undefined) requireWritable(file);
}

function summaryFile(format: Format): string | undefined {
  const file = process.env.GITHUB_STEP_SUMMARY;
  return format === "github" && file ? file : undefined;
}

function present(results: readonly CheckResult[], { format, output, base, staged }: CheckFlags): void {
  const presentation = combined(results.map((result) => presentationOf(result, staged ? "HEAD" : base)));
  const summary = summaryFile(format);
  if (summary) appendOutput(summary, markdown(presentation, SUMMARY_LENGTH));
  if (output !== undefined) writeOutput(output, reporters[format](presentation));
  const onScreen = output === undefined ? format : "text";
  for (const { recorded } of results) {
    if (recorded) (onScreen === "text" ? print : printAside)(describeUpdate(recorded));
  }
  // An error list has no place for them, and what was left out must still be said.
  if (onScreen === "compact") for (const notice of presentation.report.notices) printAside(`${plain(notice)}\n`);
  print(reporters[onScreen]({ ...presentation, colors: colorsForStdout() }));
}
