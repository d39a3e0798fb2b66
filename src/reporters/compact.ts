import { plain } from "../plain.js";
import type { Finding } from "../ratchets/finding.js";
import type { Presentation } from "./presentation.js";

/** For editors' error lists and coding agents. It never proposes `accept`, which is a reviewer's to allow. */
export function compact(presentation: Presentation): string {
  const { report, steps } = presentation;
  const shown = report.findings.filter(({ severity }) => severity !== "note");
  // `fix` also tightens the baselines.
  const next = [steps.init, steps.fix, steps.update].find((commands) => commands.length > 0) ?? [];
  const lines = [...shown.map((finding) => lineFor(finding, presentation)), ...next.map((step) => `Next: ${step}`)];
  return lines.map((line) => `${plain(line)}\n`).join("");
}

function lineFor(finding: Finding, presentation: Presentation): string {
  const { file, rule, severity, message, occurrences } = finding;
  const [likeliest] = occurrences ?? [];
  const { line, column } = likeliest ?? finding;
  const words = [message, likeliest?.message, severity === "warning" && "(warning)"].filter(Boolean).join(" ");
  return `${presentation.localPath(file)}:${line ?? 1}:${column ?? 1}: ${rule}: ${words}`;
}
