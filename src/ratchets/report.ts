import { byCodePoint } from "../collections.js";
import type { Finding, Report } from "./finding.js";

export function reportOf(findings: readonly Finding[], files: number, notices: string[]): Report {
  const ok = !findings.some(({ severity }) => severity === "error");
  return { version: 1, ok, files, findings: findings.toSorted(byPlace), notices };
}

export function byPlace(a: Finding, b: Finding): number {
  return (
    byCodePoint(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    byName(a, b) ||
    (a.allowed ?? 0) - (b.allowed ?? 0)
  );
}

function byName(a: Finding, b: Finding): number {
  const byText = (field: "rule" | "subject" | "detail" | "status"): number =>
    byCodePoint(a[field] ?? "", b[field] ?? "");
  return byText("rule") || byText("subject") || byText("detail") || byText("status");
}
