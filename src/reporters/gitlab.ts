import { createHash } from "node:crypto";
import { plain, toJson } from "../plain.js";
import { needsAttention, withHelp, type Presentation } from "./presentation.js";

const SEVERITIES = { error: "major", warning: "minor", note: "info" };

/** GitLab's Code Quality report. */
export function gitlab({ report, prefix }: Presentation): string {
  const seen = new Map<string, number>();
  const issues = report.findings.filter(needsAttention).map((finding) => {
    const { rule, file, subject, detail, line, severity } = finding;
    // No line number, which would turn every shifted finding into one fixed and one new. Namesakes are counted instead.
    const identity = JSON.stringify([rule, prefix + file, subject, detail]);
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    return {
      description: plain(withHelp(finding)),
      check_name: `ratchetlint/${rule}`,
      fingerprint: createHash("sha256").update(`${identity}${occurrence}`).digest("hex"),
      severity: SEVERITIES[severity],
      location: { path: prefix + file, lines: { begin: line ?? 1 } },
    };
  });
  return toJson(issues);
}
