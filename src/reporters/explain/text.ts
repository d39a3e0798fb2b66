import type { Colors } from "picocolors/types.js";
import { groupBy } from "../../collections.js";
import type { Explanation, LinterEntry, Origin, Reading, Setting } from "../../commands/explain/model.js";
import { plain, shellWord } from "../../plain.js";
import { columns, paragraphs } from "../columns.js";
import type { Scene, Surroundings } from "./scene.js";
import { acceptance, standing, verdict } from "./standing.js";
import { describeValue } from "./value.js";

/** How many of a rule's subjects are listed beside those that have a finding. */
const RUNNERS_UP = 10;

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
    strayLine(scene),
    scene.dissections.length === 0 ? [scene.colors.bold(plain(path))] : [],
    ...scene.dissections.flatMap((each) => describeValue(each, scene)),
    ...[...groupBy(scene.readings, ({ rule }) => rule)].map(([rule, readings]) => ranking(rule, readings, scene)),
    otherFindings(scene),
    lintedRows(scene.linted, scene.colors),
    [scene.colors.bold("Settings"), ...columns(scene.settings.map((each, at) => settingRow(each, at, scene)))],
    nextStep(scene),
  ]);
}

function strayLine({ kind, line, findings }: Scene): string[] {
  if (kind !== "file" || line === undefined) return [];
  const unparsed = findings.some(({ rule, status }) => rule === "parse-error" && status !== "stale");
  const cause = unparsed ? `No function can be found at line ${line}` : `Line ${line} is in no function`;
  return [`${cause}, so this is about the whole file.`];
}

function ranking(rule: string, readings: readonly Reading[], scene: Scene): string[] {
  const ranked = scene.kind === "file" ? readings.toSorted((a, b) => b.value - a.value) : readings;
  const rest = new Set(ranked.filter(({ finding }) => !finding).slice(RUNNERS_UP));
  const rows = ranked
    .filter((reading) => !rest.has(reading))
    .map((reading) => [
      `line ${reading.head?.line ?? 1}`,
      plain(reading.subject ?? ""),
      String(reading.value),
      ...standing(reading, scene),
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

function nextStep({ kind, readings, path, colors }: Scene): string[] {
  const excess = ({ value, limit }: Reading): number => (typeof limit === "number" ? value / (limit + 1) : 0);
  const [worst] = readings.toSorted((a, b) => excess(b) - excess(a));
  if (kind !== "file" || !worst?.head) return [];
  const command = `ratchetlint explain ${plain(shellWord(path))}:${worst.head.line}`;
  return [`To see the lines behind a value: ${colors.cyan(command)}`];
}
