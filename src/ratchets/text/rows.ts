import { byCodePoint, groupBy } from "../../collections.js";
import type { Entry } from "../entry.js";

// What the shapes of a home-grown size list share: rows in an order that is the team's own.

export interface Row {
  file: string;
  value: number;
  reason: string | null;
}

/** A row to be written, with the one that gives it its comments and its spacing. */
export interface Revised<Old extends Row> extends Row {
  old: Old | undefined;
}

/** For each file that frozen code has moved to, the file that it came from. */
export type Origins = ReadonlyMap<string, string>;

/** Whether a file is of a language that is checked. The other rows are for the team's own script, and stay. */
export type IsChecked = (file: string) => boolean;

export interface ListUpdate {
  entries: readonly Entry[];
  origins: Origins;
  isChecked: IsChecked;
}

type RowOrder = (a: Row, b: Row) => number;

const ORDERS: readonly RowOrder[] = [
  (a, b) => byCodePoint(a.file, b.file),
  (a, b) => a.file.localeCompare(b.file, "en"),
  (a, b) => b.value - a.value,
];

/** Two rows are in some order by chance. */
const FEWEST_SORTED = 3;

export function entryOf({ file, value, reason }: Row): Entry {
  return { file, subject: null, detail: null, values: [value], reason };
}

/** The rows that hold `entries`. Each keeps its place, unless it has a new name in a list that is sorted by name. */
export function revise<Old extends Row>(rows: readonly Old[], update: ListUpdate): Revised<Old>[] {
  const { entries, origins, isChecked } = update;
  const listed = groupBy(rows, (row) => row.file);
  const open = new Map(entries.map((entry) => [entry.file, rowOf(entry)]));
  const heirs = groupBy(
    [...open.values()].filter(({ file }) => !listed.has(file)),
    ({ file }) => (origins.get(file) ?? file).normalize(),
  );
  const vacated = new Set([...listed.keys()].filter((file) => !open.has(file)));

  const revised = rows.flatMap((old): Revised<Old>[] => {
    if (!isChecked(old.file)) return [{ file: old.file, value: old.value, reason: old.reason, old }];
    const row = vacated.delete(old.file) ? heirs.get(old.file.normalize())?.[0] : open.get(old.file);
    return row && open.delete(row.file) ? [{ ...row, old }] : [];
  });
  const added = [...open.values()].map((row) => ({ ...row, old: undefined }));
  return arrange([...revised, ...added], orderOf(rows));
}

function rowOf({ file, values, reason }: Entry): Row {
  return { file, value: values[0] ?? 0, reason };
}

function orderOf(rows: readonly Row[]): RowOrder | undefined {
  if (rows.length < FEWEST_SORTED) return undefined;
  return ORDERS.find((order) => rows.slice(1).every((row, index) => order(rows[index] as Row, row) <= 0));
}

function arrange<Old extends Row>(rows: Revised<Old>[], order: RowOrder | undefined): Revised<Old>[] {
  if (!order) return rows;
  const stays = ({ file, old }: Revised<Old>): boolean => old?.file === file;
  const arranged = rows.filter(stays);
  for (const row of rows.filter((each) => !stays(each))) {
    const before = arranged.findLastIndex((other) => order(other, row) <= 0);
    arranged.splice(before + 1, 0, row);
  }
  return arranged;
}
