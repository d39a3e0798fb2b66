import { groupBy } from "../../collections.js";
import { NOT_LINTED, type LinterFinding } from "../../linters/format.js";
import { count } from "../../plain.js";
import type { Key } from "../../ratchets/entry.js";
import { MODULE, type LinterRule } from "../../rules/linter.js";
import type { Debt, Occurrence } from "../../rules/rule.js";
import type { Place } from "../../syntax/facts.js";
import { lineStarts } from "../../syntax/lines.js";
import type { Subjects } from "./subjects.js";

/** One debt for each rule id in each function of a file. */
export function debtsOfFile(rule: LinterRule, file: string, findings: LinterFinding[], subjects: Subjects): Debt[] {
  const starts = lineStarts(subjects.text);
  const subjectOf = ({ id, line, column }: LinterFinding): string => {
    const start = line === null || id === NOT_LINTED ? undefined : starts[line - 1];
    if (line === null || start === undefined) return MODULE;
    // With no column the line's first word stands for it, and a column in bytes may lie beyond the line.
    const text = subjects.text.slice(start, starts[line]);
    return subjects.at(start + (column === null ? Math.max(0, text.search(/\S/)) : Math.min(column, text.length) - 1));
  };
  const sorted = findings.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
  return [...groupBy(sorted, subjectOf)].flatMap(([subject, inSubject]) =>
    [...groupBy(inSubject, ({ id }) => id)].map(([detail, group]) => {
      const occurrences = group.map(({ line, column, message }) => ({ line, column, message }));
      const debt = debtOf(rule, { file, subject, detail }, occurrences.length);
      return pointingAt(occurrences, { ...debt, spans: subjects.spansOf(subject) });
    }),
  );
}

/** A debt of which only the count is known. */
export function debtOf(rule: LinterRule, { file, subject, detail }: Key, value: number): Debt {
  const isUnlinted = detail === NOT_LINTED;
  const owner = subject === MODULE ? "The module" : subject;
  return {
    file,
    subject,
    detail,
    value,
    limit: null,
    head: null,
    message: isUnlinted
      ? `${rule.name} could not lint this file`
      : `${owner ?? ""} has ${count(value, "finding")} of ${detail ?? ""}`,
    help: isUnlinted ? `Mend the file, or have ${rule.name} leave it out.` : `Fix what ${rule.name} reports.`,
  };
}

/** The debt stands where the first of `occurrences` does. */
export function pointingAt(occurrences: Occurrence[], debt: Debt): Debt {
  const [first] = occurrences;
  const head: Place | null = first?.line ? { line: first.line, column: first.column ?? 1, length: 1 } : null;
  return { ...debt, head, occurrences };
}
