import { groupBy } from "../../collections.js";
import type { Breakdown, Lines, Measurement, Term } from "../../commands/explain/model.js";
import { count, plain, shellWord, some } from "../../plain.js";
import { columns } from "../columns.js";
import { listOf } from "../phrases.js";
import type { Scene } from "./scene.js";
import { standing } from "./standing.js";

const SOURCE_WIDTH = 100;
const SKIPPED: Partial<Record<string, string>> = {
  skipBlankLines: "blank lines",
  skipComments: "comments",
  skipImports: "imports",
};

/** The paragraphs on one value: how it stands, the lines behind it, and what `fix` would do. */
export function describeValue(breakdown: Breakdown, scene: Scene): string[][] {
  return [headline(breakdown, scene), markedSource(breakdown, scene), cutsOf(breakdown, scene)];
}

function headline({ measurement, lines, terms }: Breakdown, scene: Scene): string[] {
  const { rule, subject, forwarder, value, finding } = measurement;
  const { bold, cyan, dim } = scene.colors;
  const place = bold(plain(subject === null ? scene.path : `${scene.path}:${lines.first}`));
  const sum = subject === null ? countingOf(measurement, scene) : formulaOf(value, terms);
  return [
    subject === null ? place : `${place}  ${bold(plain(subject))}  ${dim(range(lines))}`,
    `  ${rule} ${bold(String(value))}, ${standing(measurement, scene).filter(Boolean).join(", ")}`,
    ...(forwarder === undefined ? [] : [`  It counts as a handler because ${plain(forwarder)} only forwards to it.`]),
    ...(sum === undefined ? [] : [`  ${sum}`]),
    ...(finding?.help ? [`  ${cyan("help:")} ${plain(finding.help)}`] : []),
  ];
}

/** "8 = 1 to start with + 5 × if + 2 for nesting" */
function formulaOf(value: number, terms: readonly Term[]): string | undefined {
  const kinds = [...groupBy(terms, ({ kind }) => kind)].sort((a, b) => b[1].length - a[1].length);
  const start = value - addedBy(terms);
  const nesting = addedBy(terms) - terms.length;
  const parts = [
    ...(start > 0 ? [`${start} to start with`] : []),
    ...kinds.map(([kind, all]) => `${all.length} × ${kind}`),
    ...(nesting > 0 ? [`${nesting} for nesting`] : []),
  ];
  return parts.length > 1 ? `${value} = ${parts.join(" + ")}` : undefined;
}

const addedBy = (terms: readonly Term[]): number => terms.reduce((sum, { nesting }) => sum + 1 + nesting, 0);

/** Why a file's size is not the number of its last line. */
function countingOf({ rule, value }: Measurement, { source, settings }: Scene): string | undefined {
  const options = settings.filter((each) => each.rule === rule && each.value === true);
  const skipped = options.flatMap(({ name }) => SKIPPED[name] ?? []);
  if (skipped.length === 0 || value === source.length) return undefined;
  return `Of its ${count(source.length, "line")}, ${listOf(skipped)} do not count.`;
}

/** The first line and each line that counts, with what it adds. */
function markedSource({ measurement, lines, terms }: Breakdown, scene: Scene): string[] {
  if (measurement.subject === null) return [];
  const byLine = groupBy(terms, ({ line }) => line);
  const { dim, yellow } = scene.colors;
  const shown = [...new Set([lines.first, ...byLine.keys()])];
  const texts = shown.map((line) => sourceAt(line, scene));
  const indent = texts.reduce((least, text) => Math.min(least, text.length - text.trimStart().length), Infinity);
  const rows = shown.map((line, at) => {
    const own = byLine.get(line) ?? [];
    const spelled = [...new Set(own.map(({ kind }) => kind))].filter((kind) => kind !== "statement").join(" ");
    const added = own.length > 0 ? yellow(`+${addedBy(own)} ${spelled}`.trimEnd()) : "";
    return [
      dim(String(line).padStart(String(lines.last).length)),
      added,
      `${dim("|")} ${excerpt(texts[at]?.slice(indent) ?? "")}`,
    ];
  });
  return columns(rows);
}

function cutsOf({ measurement, cuts }: Breakdown, scene: Scene): string[] {
  if (!cuts) return [];
  const { bold, cyan } = scene.colors;
  if ("reason" in cuts) return [`${bold("fix would skip it.")} ${plain(cuts.reason)}`];
  // A new module that only holds the other pieces has no lines of its own.
  const pieces = cuts.pieces.filter(({ name, lines }) => name !== null || lines.length > 0 || cuts.pieces.length === 1);
  const rows = pieces.map(({ name, file, lines }) => [
    some(lines.map(([first, last]) => range({ first, last }))),
    plain([name, file === scene.file ? null : file].filter(Boolean).join(" in ")),
  ]);
  const command = [
    "ratchetlint fix",
    ...(cuts.needsAll ? ["--all"] : []),
    "--rule",
    measurement.rule,
    shellWord(scene.path),
  ];
  return [
    bold(`fix would take it from ${measurement.value} to ${cuts.after ?? 0}, by moving out`),
    ...columns(rows),
    `  To do so: ${cyan(plain(command.join(" ")))}`,
  ];
}

const range = ({ first, last }: Lines): string => (first === last ? `line ${first}` : `lines ${first}-${last}`);

const sourceAt = (line: number, { source }: Scene): string => (source[line - 1] ?? "").replaceAll("\t", "  ").trimEnd();

const excerpt = (text: string): string =>
  plain(text.length > SOURCE_WIDTH ? `${text.slice(0, SOURCE_WIDTH - 1)}…` : text);
