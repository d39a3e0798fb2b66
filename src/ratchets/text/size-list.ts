import type { Baseline } from "../entry.js";
import { linesOf, type Line } from "./conflicts.js";
import { escapeField, reasonOf, unescapeField } from "./fields.js";
import { badLine } from "./lines.js";
import { entryOf, revise, type IsChecked, type Revised, type ListUpdate, type Row } from "./rows.js";

// The home-grown size list as text: a path and a count on each line, in either order.

/** A row as it is spelled. Joined in the right order, the parts give its line back. */
interface RowSpelling {
  countFirst: boolean;
  indent: string;
  path: string;
  gap: string;
  count: string;
  /** What follows the two fields: spaces, or a comment. */
  rest: string;
}

interface TextRow extends Row {
  spelling: RowSpelling;
  /** The comment lines that belong to this row alone. */
  comments: string[];
  /** The lines above those, which stay when the row goes: the file's header, blank lines and headings. */
  above: string[];
}

const PATH = String.raw`(?<path>[^\s#](?:(?!\s#\s)[^\t])*?)`;
const COUNT = String.raw`(?<count>\d{1,15})`;
const REST = String.raw`(?<rest>\s*|\s+#.*)`;
const MARK = String.raw` *[:,;=|] *`;
const PATH_FIRST = new RegExp(String.raw`^(?<indent>\s*)${PATH}(?<gap>(?<=[a-z])${MARK}|\s+)${COUNT}${REST}$`, "is");
const COUNT_FIRST = new RegExp(String.raw`^(?<indent>\s*)${COUNT}(?<gap>${MARK}|\s+)${PATH}${REST}$`, "is");

const PLAIN: RowSpelling = { countFirst: false, indent: "", path: "", gap: "\t", count: "", rest: "" };

const isComment = (line: string): boolean => /^\s*(#|\/\/)/.test(line);

/** With `lenient`, for a list from an earlier commit that nobody can fix any more, bad lines allow nothing. */
export function parseSizeList(text: string, path: string, isChecked: IsChecked, lenient: boolean): Baseline {
  const { lines, conflict } = linesOf(text);
  const { rows, bad } = rowsOf(lines, isChecked);
  if (bad && !lenient) throw badLine(bad, path, "a path and a number of lines");
  return { header: [], entries: rows.filter(({ file }) => isChecked(file)).map(entryOf), conflict };
}

/** Changes the rows of `previous` that have to change, and nothing else. */
export function formatSizeList(previous: string, update: ListUpdate): string {
  const { rows, below } = rowsOf(linesOf(previous.replace(/\n$/, "")).lines, update.isChecked);
  const revised = revise(rows, update);
  const model = rows.at(-1)?.spelling ?? PLAIN;

  const { headings, trailing } = headingsOf(rows, revised);
  const body = revised.flatMap((row) => [
    ...(headings.get(row.old) ?? []),
    ...(row.old?.comments ?? []),
    lineOf(row, model),
  ]);
  const lines = rows[0] ? [...rows[0].above, ...body, ...trailing, ...below] : [...(previous ? below : []), ...body];
  return lines.join("\n") + (lines.length > 0 && /\n$|^$/.test(previous) ? "\n" : "");
}

/** Headings keep their place among the rows that stay, whichever row they stood over. */
function headingsOf(
  rows: readonly TextRow[],
  revised: readonly Revised<TextRow>[],
): { headings: Map<TextRow | undefined, string[]>; trailing: string[] } {
  const staying = new Set(revised.flatMap(({ file, old }) => (old?.file === file ? old : [])));
  const headings = new Map<TextRow | undefined, string[]>();
  let waiting: string[] = [];
  for (const row of rows.slice(1)) {
    waiting.push(...row.above);
    if (!staying.has(row) && !keepsPlace(row, rows, revised)) continue;
    headings.set(row, waiting);
    waiting = [];
  }
  return { headings, trailing: waiting };
}

/** Whether a row that has a new name still follows the same row as before. */
function keepsPlace(row: TextRow, rows: readonly TextRow[], revised: readonly Revised<TextRow>[]): boolean {
  const index = revised.findIndex(({ old }) => old === row);
  return index > 0 && revised[index - 1]?.old === rows[rows.indexOf(row) - 1];
}

function rowsOf(
  lines: readonly Line[],
  isChecked: IsChecked,
): { rows: TextRow[]; below: string[]; bad: Line | undefined } {
  const rows: TextRow[] = [];
  let others: string[] = [];
  let bad: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const row = isComment(line.text) ? undefined : rowIn(line.text, isChecked);
    if (row) {
      const start = startOfOwnComments(others, rows.length === 0, lines[index + 1]?.text ?? "");
      rows.push({ ...row, above: others.slice(0, start), comments: others.slice(start) });
      others = [];
    } else {
      if (!isComment(line.text) && line.text.trim() !== "") bad ??= line;
      others.push(line.text);
    }
  }
  return { rows: withFirstComment(rows), below: others, bad };
}

/** Where each of several rows has a comment, the line right above the first is one too, and no header. */
function withFirstComment(rows: TextRow[]): TextRow[] {
  const [first, ...others] = rows;
  const isHabit = others.length > 1 && others.every(({ comments }) => comments.length > 0);
  if (!first || !isHabit || first.comments.length > 0 || !isComment(first.above.at(-1) ?? "")) return rows;
  return [{ ...first, above: first.above.slice(0, -1), comments: first.above.slice(-1) }, ...others];
}

/** Comments right above a row are its own, unless they open the file, or a paragraph of several rows. */
function startOfOwnComments(above: readonly string[], isFirst: boolean, next: string): number {
  const start = above.findLastIndex((line) => !isComment(line)) + 1;
  const isHeading = start > 0 ? next.trim() !== "" && !isComment(next) : isFirst;
  return isHeading ? above.length : start;
}

function rowIn(line: string, isChecked: IsChecked): (Row & { spelling: RowSpelling }) | undefined {
  const pathFirst = PATH_FIRST.exec(line);
  const parts = (pathFirst ?? COUNT_FIRST.exec(line))?.groups as Omit<RowSpelling, "countFirst"> | undefined;
  const file = parts && unescapeField(parts.path.replace(/^\.\//, ""));
  // A source file with a third field after it must not pass for a file of another language.
  if (!file || (!isChecked(file) && file.split(/[\s,;:|"']+/).some(isChecked))) return undefined;
  const reason = reasonOf(parts.rest.trim().slice(1));
  return { file, value: Number(parts.count), reason, spelling: { ...parts, countFirst: !pathFirst } };
}

function lineOf({ file, value, reason, old }: Revised<TextRow>, model: RowSpelling): string {
  const { countFirst, indent, gap, ...was } = old?.spelling ?? model;
  const path = file === old?.file ? was.path : (was.path.startsWith("./") ? "./" : "") + escapeField(file);
  const comment = reason === null ? "" : `${gap.includes("\t") ? "\t" : " "}# ${escapeField(reason)}`;
  const rest = reason === old?.reason ? was.rest : comment;
  if (!countFirst) return indent + path + gap + String(value) + rest;
  // Counts that are indented are aligned on the right, as `wc -l` prints them.
  const count = indent === "" ? String(value) : String(value).padStart(indent.length + was.count.length);
  return count + gap + path + rest;
}
