import { groupBy } from "../collections.js";
import type { Finding } from "../ratchets/finding.js";
import { plain } from "../plain.js";
import { paragraphs } from "./columns.js";
import { colorOf } from "./phrases.js";
import { isBookkeeping, needsAttention, tally, type Presentation } from "./presentation.js";

/** With more findings than this, code frames would only make the list harder to scan. */
const MOST_FRAMES = 12;
const FRAME_WIDTH = 100;

export function text(presentation: Presentation): string {
  const { report, colors } = presentation;
  const shown = report.findings.filter(needsAttention);
  const debts = shown.filter((finding) => !isBookkeeping(finding));
  const detailed = debts.length <= MOST_FRAMES;
  const parts = [
    ...(detailed ? debts.map((finding) => inDetail(finding, presentation)) : inBrief(debts, presentation)),
    ...inBrief(shown.filter(isBookkeeping), presentation),
    nextSteps(presentation),
    [
      ...report.notices.map((notice) => colors.dim(plain(notice))),
      (report.ok ? colors.green : colors.red)(plain(tally(presentation))),
    ],
  ];
  return paragraphs(parts);
}

function placeOf(
  { file, line, column }: Pick<Finding, "file" | "line" | "column">,
  presentation: Presentation,
): string {
  return plain(presentation.localPath(file)) + (line === null ? "" : `:${line}:${column ?? 1}`);
}

function heading(finding: Finding, presentation: Presentation): string {
  const { severity, rule } = finding;
  const { colors } = presentation;
  const place = placeOf(finding, presentation);
  const paint = colorOf(severity, colors);
  return `${colors.bold(place)}  ${paint(severity)}  ${colors.dim(plain(rule))}`;
}

function helpLines(help: string | null, { colors }: Presentation): string[] {
  return help === null ? [] : [`  ${colors.cyan("help:")} ${plain(help)}`];
}

function occurrenceLines({ file, occurrences = [] }: Finding, presentation: Presentation): string[] {
  return occurrences.map(
    (each) => `  ${presentation.colors.dim(placeOf({ file, ...each }, presentation))}  ${plain(each.message)}`,
  );
}

function inDetail(finding: Finding, presentation: Presentation): string[] {
  const lines = [heading(finding, presentation), `  ${plain(finding.message)}`, ...frame(finding, presentation)];
  return [...lines, ...occurrenceLines(finding, presentation), ...helpLines(finding.help, presentation)];
}

/** A line for each finding, and each piece of advice once, under the findings that it is for. */
function inBrief(findings: readonly Finding[], presentation: Presentation): string[][] {
  return [...groupBy(findings, ({ help }) => help)].map(([help, group]) => [
    ...group.flatMap((finding) => [
      `${heading(finding, presentation)}  ${plain(finding.message)}`,
      ...occurrenceLines(finding, presentation),
    ]),
    ...helpLines(help, presentation),
  ]);
}

function frame({ file, line, column, endColumn }: Finding, presentation: Presentation): string[] {
  if (line === null || column === null || endColumn === null || endColumn === column) return [];
  const source = presentation.sourceLine(file, line);
  if (source === undefined) return [];
  const show = (from: number, to: number): string => plain(source.slice(from, to).replaceAll("\t", " "));
  const before = show(Math.max(0, column - 1 - FRAME_WIDTH / 2), column - 1).trimStart();
  const end = Math.min(endColumn, column + FRAME_WIDTH / 2) - 1;
  const marked = show(column - 1, end);
  const whole = plain(before + marked + show(end, end + FRAME_WIDTH - before.length - marked.length)).trimEnd();
  const { dim, red } = presentation.colors;
  const gutter = " ".repeat(String(line).length);
  return [
    `  ${dim(`${line} |`)} ${whole}`,
    `  ${dim(`${gutter} |`)} ${" ".repeat(before.length)}${red("^".repeat(marked.length))}`,
  ];
}

/** Each finding that needs `--update` says so itself. */
function nextSteps({ steps, colors }: Presentation): string[] {
  const lines = (lead: string, commands: readonly string[]): string[] =>
    commands.map((command) => `${lead}: ${colors.cyan(plain(command))}`);
  return [
    ...lines("Nothing is frozen yet. To start from today's debts, run", steps.init),
    ...lines("To have it refactored, run", steps.fix),
    ...lines("If this debt is deliberate, record it", steps.accept),
  ];
}
