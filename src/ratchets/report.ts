import { byCodePoint } from "../collections.js";
import type { Finding, Report } from "./finding.js";

export function reportOf(findings: readonly Finding[], files: number, notices: string[]): Report {
  const ok = !findings.some(({ severity }) => severity === "error");
  return { version: 1, ok, files, findings: findings.toSorted(byPlace), notices };
}

export function byPlace(a: Finding, b: Finding): number {
  const byText = (field: "file" | "rule" | "subject" | "detail" | "status"): number =>
    byCodePoint(a[field] ?? "", b[field] ?? "");
  const byNumber = (field: "line" | "column" | "allowed"): number => (a[field] ?? 0) - (b[field] ?? 0);
  const byName = (): number => byText("rule") || byText("subject") || byText("detail") || byText("status");
  return byText("file") || byNumber("line") || byNumber("column") || byName() || byNumber("allowed");
}
