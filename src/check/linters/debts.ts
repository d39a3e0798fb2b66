import { groupBy } from "../../collections.js";
import { NOT_LINTED, type LinterFinding } from "../../linters/format.js";
import { count } from "../../plain.js";
import type { Key } from "../../ratchets/entry.js";
import { MODULE, type LinterRule } from "../../rules/linter.js";
import type { Debt, Occurrence } from "../../rules/rule.js";
import type { Place } from "../../syntax/facts.js";
import { lineStarts } from "../../syntax/lines.js";
import { withOwnPositions } from "./positions.js";
import type { Subjects } from "./subjects.js";

/** One debt for each rule id in each function of a file. */
export function debtsOfFile(rule: LinterRule, file: string, findings: LinterFinding[], subjects: Subjects): Debt[] {
  const offsetOf = offsetsIn(subjects.text);
  const subjectOf = (finding: LinterFinding): string => {
    const offset = finding.id === NOT_LINTED ? undefined : offsetOf(finding);
    return offset === undefined ? MODULE : subjects.at(offset);
  };
  const ordered = withOwnPositions(findings, subjects.text).toSorted(byPosition);
  const debts: Debt[] = [];
  for (const [subject, inSubject] of groupBy(ordered, subjectOf)) {
    for (const [detail, group] of groupBy(inSubject, ({ id }) => id)) {
      const occurrences = group.map(({ line, column, message }) => ({ line, column, message }));
      debts.push(
        debtOf(rule, { file, subject, detail }, group.length, { spans: subjects.spansOf(subject), occurrences }),
      );
    }
  }
  return debts;
}

const byPosition = (a: Occurrence, b: Occurrence): number =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);

/** Gives undefined for a finding that is on no line of the text. */
function offsetsIn(text: string): (finding: Occurrence) => number | undefined {
  const starts = lineStarts(text);
  return ({ line, column }) => {
    const start = starts[(line ?? 0) - 1];
    if (start === undefined) return undefined;
    const end = starts[line ?? 0] ?? text.length;
    // With no column the line's first word stands for it, and no column leads beyond the line.
    return column === null
      ? start + Math.max(0, text.slice(start, end).search(/\S/))
      : Math.min(start + column, end) - 1;
  };
}

/** Without `occurrences`, it is a debt of which only the count is known. */
export function debtOf(
  { name }: LinterRule,
  { file, subject, detail }: Key,
  value: number,
  { spans = [], occurrences }: Pick<Debt, "spans" | "occurrences"> = {},
): Debt {
  const isUnlinted = detail === NOT_LINTED;
  const owner = subject === MODULE ? "The module" : (subject ?? "");
  const message = isUnlinted
    ? `${name} could not lint this file`
    : `${owner} has ${count(value, "finding")} of ${detail ?? ""}`;
  const help = isUnlinted ? `Mend the file, or have ${name} leave it out.` : `Fix what ${name} reports.`;
  return { file, subject, detail, value, limit: null, head: headOf(occurrences), message, help, spans, occurrences };
}

/** A debt stands where the first of its findings does. */
export function headOf([first]: readonly Occurrence[] = []): Place | null {
  return first?.line ? { line: first.line, column: first.column ?? 1, length: 1 } : null;
}
