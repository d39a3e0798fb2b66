import type { Cuts, Dissection, Explanation, Reading } from "../../commands/explain/model.js";
import { toJson } from "../../plain.js";

/** What `explain --format json` prints. Programs read it, so fields may be added but not changed. */
export function explanationJson(explanation: Explanation): string {
  const { kind, file, linted } = explanation;
  const explained = explanation.kind === "out" ? undefined : explanation;
  const out = explanation.kind === "out" ? explanation : undefined;
  return toJson({
    version: 1,
    kind: kind === "out" ? "unchecked" : kind,
    file,
    line: explained?.line ?? null,
    cause: out?.cause ?? null,
    remedy: out?.remedy ?? null,
    values: explained?.dissections.map(valueOf) ?? [],
    others: explained?.readings.map(readingOf) ?? [],
    findings: explained?.findings ?? [],
    linted,
    settings: explained?.settings ?? [],
  });
}

function valueOf({ reading, lines, terms, cuts }: Dissection): object {
  return { ...readingOf(reading), lines, terms, fix: cuts ? fixOf(cuts) : null };
}

function fixOf(cuts: Cuts): object {
  if ("reason" in cuts) return { after: null, pieces: [], reason: cuts.reason };
  const pieces = cuts.pieces.map(({ name, file, lines }) => ({
    name,
    file,
    lines: lines.map(([first, last]) => ({ first, last })),
  }));
  return { after: cuts.after, pieces, reason: null };
}

function readingOf({ rule, subject, head, value, limit, finding }: Reading): object {
  return {
    rule,
    subject,
    line: head?.line ?? null,
    column: head?.column ?? null,
    value,
    limit: typeof limit === "number" ? limit : null,
    finding: finding ?? null,
  };
}
