import { locator } from "../../syntax/lines.js";
import type { ColumnUnit, LinterFinding } from "../../linters/format.js";

/** How many UTF-16 code units the first `amount` units of a line take. */
const LENGTHS: Record<ColumnUnit, (line: string, amount: number) => number> = {
  utf16: (line, amount) => Math.min(amount, line.length),
  codePoints: (line, amount) => Array.from(line).slice(0, amount).join("").length,
  bytes: (line, amount) => Buffer.from(line).toString("utf8", 0, amount).length,
};

/** One file's findings, with lines and columns as JavaScript counts them. In ASCII all linters count alike. */
export function withOwnPositions(findings: LinterFinding[], text: string): LinterFinding[] {
  if (findings.every(({ unit }) => unit === undefined) || Buffer.byteLength(text) === text.length) return findings;
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const locate = locator(text);
  return findings.map((finding) => {
    const { unit, line, column } = finding;
    const start = starts[(line ?? 0) - 1];
    if (unit === undefined || line === null || start === undefined) return finding;
    const end = (starts[line] ?? text.length + 1) - 1;
    const offset = start + LENGTHS[unit](text.slice(start, end), (column ?? 1) - 1);
    const place = locate([offset, offset]);
    return { ...finding, line: place.line, column: column === null ? null : place.column };
  });
}
