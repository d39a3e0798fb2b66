import path from "node:path";
import type { CheckResult } from "../check/run.js";
import { memoize } from "../collections.js";
import { configFolderOf, relativeTo } from "../project/files/root.js";
import type { Finding } from "../ratchets/finding.js";
import type { Presentation, Steps } from "../reporters/presentation.js";
import { splitLines } from "../syntax/lines.js";
import { stepsOf } from "./steps.js";
import { noColors } from "./terminal.js";

export function presentationOf(result: CheckResult, base: string | undefined): Presentation {
  const { report, gains, project, recorded } = result;
  const cwd = process.cwd();
  const localPath = (file: string): string => relativeTo(cwd, path.join(project.root, file));
  const linesOf = memoize((file: string) => splitLines(project.tree.read(file) ?? ""));
  const justRecorded = base === undefined ? (recorded?.findings.filter(({ status }) => status === "stale") ?? []) : [];
  const folder = project.root === (configFolderOf(cwd) ?? cwd) ? undefined : localPath("");
  return {
    report,
    gains: [...justRecorded, ...gains],
    base,
    rules: project.settings.rules,
    steps: stepsOf(result, { base, localPath, folder }),
    prefix: project.repository?.prefix ?? "",
    localPath,
    sourceLine: (file, line) => linesOf(file)[line - 1],
    colors: noColors,
  };
}

/** Shows the checks of several projects as one, with paths from the top of their repository. */
export function combined(parts: readonly Presentation[]): Presentation {
  const [first] = parts as [Presentation];
  if (parts.length === 1) return first;
  const homes = new Map<string, { part: Presentation; file: string }>();
  const fromTop = (part: Presentation, finding: Finding): Finding => {
    // Outside git there is no top, and only the working folder tells the projects apart.
    const file = parts.some(({ prefix }) => prefix !== "") ? part.prefix + finding.file : part.localPath(finding.file);
    homes.set(file, { part, file: finding.file });
    return { ...finding, file };
  };
  const stepsFor = (kind: keyof Steps): string[] => parts.flatMap(({ steps }) => steps[kind]);
  return {
    ...first,
    report: {
      version: first.report.version,
      ok: parts.every(({ report }) => report.ok),
      files: parts.reduce((sum, { report }) => sum + report.files, 0),
      findings: parts.flatMap((part) => part.report.findings.map((finding) => fromTop(part, finding))),
      notices: parts.flatMap((part) => part.report.notices.map((notice) => `${part.localPath("") || "."}: ${notice}`)),
    },
    gains: parts.flatMap((part) => part.gains.map((gain) => fromTop(part, gain))),
    rules: [...new Set(parts.flatMap(({ rules }) => rules))],
    steps: { init: stepsFor("init"), fix: stepsFor("fix"), update: stepsFor("update"), accept: stepsFor("accept") },
    prefix: "",
    localPath(file) {
      const home = homes.get(file);
      return home ? home.part.localPath(home.file) : file;
    },
    sourceLine(file, line) {
      const home = homes.get(file);
      return home?.part.sourceLine(home.file, line);
    },
  };
}
