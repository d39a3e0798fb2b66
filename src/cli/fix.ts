import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { runFix, type FixResult } from "../commands/fix/fix.js";
import { plain, shellWord } from "../plain.js";
import { exists, isInside, relativeTo, resolveArgument } from "../project/files/root.js";
import { Refusal } from "../refusal.js";
import { describeFixes } from "../reporters/fix.js";
import { reporters, type Format } from "../reporters/index.js";
import { describeUpdate } from "../reporters/recorded.js";
import { openOptions, type CacheFlags } from "./open.js";
import { presentationOf } from "./presentation.js";
import { colorsForStdout, noColors, print, printAside, progressLine } from "./terminal.js";

export interface FixFlags extends CacheFlags {
  base?: string;
  all?: boolean;
  rule?: string[];
  tool?: string[];
  to?: string;
  dryRun?: boolean;
  format: Format;
}

export async function fixCommand(paths: string[], flags: FixFlags): Promise<number> {
  // Each round leaves a type checker behind, and V8 would let the heap grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=40");
  const { base, all, rule: rules, tool: tools, dryRun } = flags;
  const options = openOptions(paths, flags);
  const to = flags.to === undefined ? undefined : packFile(flags.to, options.root);
  const onProgress = progressLine("Refactoring", "debts");
  const result = await runFix({ ...options, base, all, rules, tools, to, dryRun, onProgress });
  present(result, flags);
  return result.report.ok ? 0 : 1;
}

/** The file need not exist yet, so it is the nearest folder that does whose links are resolved. */
function packFile(argument: string, root: string): string {
  const given = path.resolve(argument);
  let folder = path.dirname(given);
  while (!exists(folder)) folder = path.dirname(folder);
  const file = path.join(resolveArgument(folder, ".").path, path.relative(folder, given));
  if (isInside(root, file)) return relativeTo(root, file);
  throw new Refusal(`--to ${argument} lies outside the project.\nName a file in ${root}.`);
}

/** A patch or a format for programs has stdout to itself. */
function present(result: FixResult, { base, format }: FixFlags): void {
  const { report, recorded, hints } = result;
  const isForReading = format === "text" && report.patch === undefined;
  const checked = presentationOf(result, base);
  const presentation = {
    ...checked,
    steps: { ...checked.steps, fix: [] },
    colors: isForReading ? colorsForStdout() : noColors,
  };
  const say = isForReading ? print : printAside;
  if (format !== "json") say(`${describeFixes(report, { hints, undo: undoCommand(result) }, presentation)}\n`);
  else if (hints.length > 0) say(hints.map((hint) => `${hint.split("\n").map(plain).join("\n")}\n`).join(""));
  if (recorded?.paths.length && report.patch === undefined && format !== "json") say(describeUpdate(recorded));
  (format === "text" ? say : print)(reporters[format](presentation));
  if (format === "text" && report.patch) print(report.patch);
}

/** git applies only the part of a patch that lies in the folder where it runs. */
function undoCommand({ savedAt, project: { repository } }: FixResult): string | undefined {
  if (savedAt === undefined || !repository) return undefined;
  const top = relativeTo(process.cwd(), repository.top);
  return `git ${top === "" ? "" : `-C ${shellWord(top)} `}apply -R ${shellWord(relativeTo(repository.top, savedAt))}`;
}
