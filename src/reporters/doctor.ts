import type { Colors } from "picocolors/types.js";
import { count, plain } from "../plain.js";
import type { Diagnosis, Problem } from "../commands/doctor/model.js";
import { columns, paragraphs } from "./columns.js";

const SEVERITIES = ["broken", "warning", "note"] as const;

export function describeDiagnosis(diagnosis: Diagnosis, colors: Colors): string {
  const { red, yellow, blue, green, dim, cyan } = colors;
  const paint = { healthy: green, off: dim, "nothing to check": blue, broken: red, warning: yellow, note: blue };
  const problems = SEVERITIES.flatMap((severity) => diagnosis.problems.filter((each) => each.severity === severity));
  return paragraphs([
    [
      colors.bold("Rules"),
      ...columns(diagnosis.rules.map(({ rule, state, detail }) => [rule, paint[state](state), plain(detail)])),
    ],
    ...problems.map(({ severity, message, fix }) => [
      `${paint[severity](`${severity}:`)} ${plain(message)}`,
      `  ${cyan("fix:")} ${plain(fix)}`,
    ]),
    [(problems[0]?.severity === "broken" ? red : green)(tally(diagnosis))],
  ]);
}

/** "214 files in scope: nothing broken, 2 warnings." */
function tally({ files, problems }: Diagnosis): string {
  const total = (severity: Problem["severity"]): number => problems.filter((each) => each.severity === severity).length;
  const parts = [
    total("broken") === 0 ? "nothing broken" : `${count(total("broken"), "thing")} broken`,
    ...(["warning", "note"] as const).filter(total).map((severity) => count(total(severity), severity)),
  ];
  return `${files === undefined ? "No file could be listed" : `${count(files, "file")} in scope`}: ${parts.join(", ")}.`;
}
