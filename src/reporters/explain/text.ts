import type { Colors } from "picocolors/types.js";
import { groupBy } from "../../collections.js";
import type { Explanation, LinterEntry, Origin, Measurement, Setting } from "../../commands/explain/model.js";
import { plain, shellWord } from "../../plain.js";
import { columns, paragraphs } from "../columns.js";
import type { Scene, Surroundings } from "./scene.js";
import { acceptance, standing, verdict } from "./standing.js";
import { describeValue } from "./value.js";

/** How many of a rule's subjects are listed beside those that have a finding. */
const MOST_WITHOUT_FINDING = 10;

export function describeExplanation(explanation: Explanation, surroundings: Surroundings): string {
  const { path, otherProject } = surroundings;
  const owner =
    otherProject === undefined
      ? []
      : [plain(`${path} belongs to the project in ${otherProject}, and only a run there checks it.`)];
  if (explanation.kind === "out") {
    const { cause, remedy } = explanation;
    const lines = [`${path} is not checked: ${cause}.`, ...(remedy ? [remedy] : [])];
    return paragraphs([owner, lines.map(plain), lintedRows(explanation.linted, surroundings.colors)]);
  }
  const scene = { ...explanation, ...surroundings };
  return paragraphs([
    owner,
    noFunctionLine(scene),
    scene.breakdowns.length === 0 ? [scene.colors.bold(plain(path))] : [],
    ...scene.breakdowns.flatMap((each) => describeValue(each, scene)),
    ...[...groupBy(scene.measurements, ({ rule }) => rule)].map(([rule, measurements]) =>
      ranking(rule, measurements, scene),
    ),
    otherFindings(scene),
    lintedRows(scene.linted, scene.colors),
    [scene.colors.bold("Settings"), ...columns(scene.settings.map((each, at) => settingRow(each, at, scene)))],
    nextStep(scene),
  ]);
}

function noFunctionLine({ kind, line, findings }: Scene): string[] {
  if (kind !== "file" || line === undefined) return [];
  const unparsed = findings.some(({ rule, status }) => rule === "parse-error" && status !== "stale");
  const cause = unparsed ? `No function can be found at line ${line}` : `Line ${line} is in no function`;
  return [`${cause}, so this is about the whole file.`];
}

function ranking(rule: string, measurements: readonly Measurement[], scene: Scene): string[] {
  const ranked = scene.kind === "file" ? measurements.toSorted((a, b) => b.value - a.value) : measurements;
  const rest = new Set(ranked.filter(({ finding }) => !finding).slice(MOST_WITHOUT_FINDING));
  const rows = ranked
    .filter((measurement) => !rest.has(measurement))
    .map((measurement) => [
      `line ${measurement.head?.line ?? 1}`,
      plain(measurement.subject ?? ""),
      String(measurement.value),
      ...standing(measurement, scene),
    ]);
  const [next] = rest;
  return [
    scene.colors.bold(scene.kind === "file" ? rule : `It is inside these, whose ${rule} is counted apart`),
    ...columns(rows),
    ...(next ? [scene.colors.dim(`  and ${rest.size} more, at ${next.value} or less`)] : []),
  ];
}

function otherFindings(scene: Scene): string[] {
  const { bold, cyan } = scene.colors;
  const lines = [...groupBy(scene.findings, ({ help }) => help)].flatMap(([help, findings]) => [
    ...columns(
      findings.map((each) => [
        each.line === null ? "file" : `line ${each.line}`,
        each.rule,
        verdict(each, scene),
        plain(each.message),
      ]),
    ),
    ...(help === null ? [] : [`  ${cyan("help:")} ${plain(help)}`]),
  ]);
  return lines.length === 0 ? [] : [bold("Other findings"), ...lines];
}

function lintedRows(linted: readonly LinterEntry[], { bold }: Colors): string[] {
  const rows = linted.map((entry) =>
    [entry.rule, entry.subject ?? "", `${entry.allowed} frozen${acceptance(entry)}`].map(plain),
  );
  return rows.length === 0 ? [] : [bold("Findings of linters, as their baselines have them"), ...columns(rows)];
}

function settingRow({ rule, name, value, origin }: Setting, at: number, { settings, colors }: Scene): string[] {
  const source = origin ? colors.cyan(plain(wordsFor(origin))) : colors.dim("default");
  return [settings[at - 1]?.rule === rule ? "" : rule, name, plain(JSON.stringify(value)), source];
}

function wordsFor({ file, extended, override }: Origin): string {
  const part = override && `overrides[${override.index}], for "${override.pattern}"`;
  return extended ? [`extends ${file}`, ...(part ? [part] : [])].join(", ") : (part ?? "config");
}

function nextStep({ kind, measurements, path, colors }: Scene): string[] {
  const excess = ({ value, limit }: Measurement): number => (typeof limit === "number" ? value / (limit + 1) : 0);
  const [worst] = measurements.toSorted((a, b) => excess(b) - excess(a));
  if (kind !== "file" || !worst?.head) return [];
  const command = `ratchetlint explain ${plain(shellWord(path))}:${worst.head.line}`;
  return [`To see the lines behind a value: ${colors.cyan(command)}`];
}
