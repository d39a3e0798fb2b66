import type { Colors } from "picocolors/types.js";
import { groupBy } from "../collections.js";
import { count, plain, shellWord } from "../plain.js";
import type {
  Dissection,
  Explained,
  Explanation,
  Lines,
  Linted,
  Origin,
  Reading,
  Setting,
  Term,
} from "../commands/explain/model.js";
import type { Finding } from "../ratchets/finding.js";
import { columns, paragraphs } from "./columns.js";

export interface Surroundings {
  /** The file as seen from the working folder. */
  path: string;
  /** The file's project as seen from the working folder, where that is not the working folder's own. */
  otherProject: string | undefined;
  colors: Colors;
}

type Scene = Explained & Surroundings;

const SOURCE_WIDTH = 100;
/** How many of a rule's subjects are listed beside those that have a finding. */
const RUNNERS_UP = 10;
const EXEMPTIONS = { off: "the rule is off here", test: "the rule skips tests" };
const SKIPPED: Partial<Record<string, string>> = {
  skipBlankLines: "blank lines",
  skipComments: "comments",
  skipImports: "imports",
};
const LIST = new Intl.ListFormat("en-GB");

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
    ...scene.dissections.flatMap((each) => [headline(each, scene), markedSource(each, scene), candidates(each, scene)]),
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

function headline({ reading, lines, terms }: Dissection, scene: Scene): string[] {
  const { rule, subject, forwarder, value, finding } = reading;
  const { bold, cyan, dim } = scene.colors;
  const place = bold(plain(subject === null ? scene.path : `${scene.path}:${lines.first}`));
  const sum = subject === null ? countingOf(reading, scene) : sumOf(value, terms);
  return [
    subject === null ? place : `${place}  ${bold(plain(subject))}  ${dim(range(lines))}`,
    `  ${rule} ${bold(String(value))}, ${standing(reading, scene).filter(Boolean).join(", ")}`,
    ...(forwarder === undefined ? [] : [`  It counts as a handler because ${plain(forwarder)} only forwards to it.`]),
    ...(sum === undefined ? [] : [`  ${sum}`]),
    ...(finding?.help ? [`  ${cyan("help:")} ${plain(finding.help)}`] : []),
  ];
}

/** "8 = 1 to start with + 5 × if + 2 for nesting" */
function sumOf(value: number, terms: readonly Term[]): string | undefined {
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
function countingOf({ rule, value }: Reading, { source, settings }: Scene): string | undefined {
  const options = settings.filter((each) => each.rule === rule && each.value === true);
  const skipped = options.flatMap(({ name }) => SKIPPED[name] ?? []);
  if (skipped.length === 0 || value === source.length) return undefined;
  return `Of its ${count(source.length, "line")}, ${LIST.format(skipped)} do not count.`;
}

/** The limit, the entry and the verdict. */
function standing({ limit, finding }: Reading, scene: Scene): string[] {
  if (typeof limit === "string") return ["no limit", "", EXEMPTIONS[limit]];
  if (!finding) return [`limit ${limit}`, "no entry", scene.colors.green("within the limit")];
  return [
    `limit ${limit}`,
    finding.allowed === null ? "no entry" : `entry ${finding.allowed}`,
    verdict(finding, scene),
  ];
}

function verdict(finding: Finding, { colors }: Scene): string {
  const { status, severity, from } = finding;
  const paint = { error: colors.red, warning: colors.yellow, note: colors.blue }[severity];
  const origin = from ? `, was ${[from.subject, from.file].filter(Boolean).join(" in ")}` : "";
  return paint(severity === "note" ? status : `${status} (${severity})`) + plain(origin + acceptance(finding));
}

function acceptance({ reason, until, owner }: Pick<Finding, "reason" | "until" | "owner">): string {
  const terms = [owner && ` for ${owner}`, until && ` until ${until}`, reason && `: ${reason}`].filter(Boolean);
  return terms.length > 0 ? `, accepted${terms.join("")}` : "";
}

/** The first line and each line that counts, with what it adds. */
function markedSource({ reading, lines, terms }: Dissection, scene: Scene): string[] {
  if (reading.subject === null) return [];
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

function candidates({ reading, blocks, terms }: Dissection, scene: Scene): string[] {
  if (blocks.length === 0) {
    return terms.length > 1 && reading.finding ? ["  No block stands out: the value is spread over single lines."] : [];
  }
  const rows = blocks.map((block) => [
    range(block),
    reading.subject === null ? count(block.share, "line") : `${block.share} of ${reading.value}`,
    `${scene.colors.dim("|")} ${excerpt(sourceAt(block.first, scene).trim())}`,
  ]);
  return [scene.colors.bold("Largest blocks, as candidates to extract"), ...columns(rows)];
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

function lintedRows(linted: readonly Linted[], { bold }: Colors): string[] {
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

const range = ({ first, last }: Lines): string => (first === last ? `line ${first}` : `lines ${first}-${last}`);
const sourceAt = (line: number, { source }: Scene): string => (source[line - 1] ?? "").replaceAll("\t", "  ").trimEnd();
const excerpt = (text: string): string =>
  plain(text.length > SOURCE_WIDTH ? `${text.slice(0, SOURCE_WIDTH - 1)}…` : text);
