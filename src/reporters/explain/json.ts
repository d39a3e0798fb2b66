import type { Cuts, Breakdown, Explanation, Measurement } from "../../commands/explain/model.js";
import { toJson } from "../../plain.js";

/** What `explain --format json` prints. Programs read it, so fields may be added but not changed. */
export function explanationJson(explanation: Explanation): string {
  const { file, linted } = explanation;
  const blank = { version: 1, kind: "unchecked", file, line: null, cause: null, remedy: null };
  const lists = { values: [], others: [], findings: [], linted, settings: [] };
  if (explanation.kind === "out") {
    return toJson({ ...blank, ...lists, cause: explanation.cause, remedy: explanation.remedy ?? null });
  }
  const { kind, line = null, breakdowns, measurements, findings, settings } = explanation;
  const values = breakdowns.map(valueOf);
  return toJson({
    ...blank,
    ...lists,
    kind,
    line,
    values,
    others: measurements.map(measurementOf),
    findings,
    settings,
  });
}

function valueOf({ measurement, lines, terms, cuts }: Breakdown): object {
  return { ...measurementOf(measurement), lines, terms, fix: cuts ? fixOf(cuts) : null };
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

function measurementOf({ rule, subject, head, value, limit, finding }: Measurement): object {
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
