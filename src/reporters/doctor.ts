import type { Colors } from "picocolors/types.js";
import { count, plain, some } from "../plain.js";
import type { Diagnosis, Problem } from "../commands/doctor/model.js";
import { columns, paragraphs } from "./columns.js";

const SEVERITIES = ["broken", "warning", "note"] as const;

export function describeDiagnosis(diagnosis: Diagnosis, colors: Colors): string {
  const { red, yellow, blue, green, dim, cyan } = colors;
  const paint = {
    healthy: green,
    off: dim,
    "not configured": dim,
    "nothing to check": blue,
    broken: red,
    warning: yellow,
    note: blue,
  };
  const problems = SEVERITIES.flatMap((severity) => diagnosis.problems.filter((each) => each.severity === severity));
  const running = diagnosis.rules.filter(({ state }) => state !== "not configured");
  return paragraphs([
    [
      colors.bold("Rules"),
      ...columns(running.map(({ rule, state, detail }) => [rule, paint[state](state), plain(detail)])),
    ],
    ...problems.map(({ severity, message, fix }) => [
      `${paint[severity](`${severity}:`)} ${plain(message)}`,
      `  ${cyan("fix:")} ${plain(fix)}`,
    ]),
    unconfigured(diagnosis).map(dim),
    [(problems[0]?.severity === "broken" ? red : green)(tally(diagnosis))],
  ]);
}

/** Most projects never ask for these, so they share one line. */
function unconfigured({ rules }: Diagnosis): string[] {
  const names = rules.filter(({ state }) => state === "not configured").map(({ rule }) => rule);
  if (names.length === 0) return [];
  return [
    `${count(names.length, "more rule waits", "more rules wait")} for the config to ask: ${some(names)}. "ratchetlint --help" lists them.`,
  ];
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
