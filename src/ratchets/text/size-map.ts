import type { Node } from "jsonc-parser";
import { parseJson } from "../../json.js";
import { Refusal } from "../../refusal.js";
import type { Baseline } from "../entry.js";
import { linesOf, sidesOf, type Line } from "./conflicts.js";
import { formatMembers, membersOf, type Member } from "./json-members.js";
import { entryOf, revise, type IsChecked, type Revised, type ListUpdate, type Row } from "./rows.js";

// The home-grown size list as JSON: a map from paths to counts, flat or under a key. All else in the file stays.

interface MapRow extends Row {
  member: Member;
}

/** `"*.ts"` and `".ts"` are keys of the team's limits. */
const isPattern = (key: string): boolean => /\*|^\.\w+$/.test(key);

const pathIn = (key: string): string => key.replace(/^\.\//, "");

const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join("\n");

/** With `lenient`, for a list from an earlier commit that nobody can fix any more, what is broken allows nothing. */
export function parseSizeMap(text: string, path: string, isChecked: IsChecked, lenient: boolean): Baseline {
  const { lines, conflict } = linesOf(text);
  const isRow = rowTest(isChecked);
  const entries = sidesOf(lines).flatMap((side) => {
    const source = textOf(side);
    const { tree, error } = parseJson(source, { comments: true });
    const rows = mapsIn(tree).flatMap((map) => rowsIn(source, map).filter(({ file }) => isRow(file)));
    const bad = rows.find(({ value }) => !Number.isSafeInteger(value) || value < 0);
    if (lenient) return rows.filter(({ value }) => Number.isSafeInteger(value)).map(entryOf);
    if (error) throw notAMap(`${path}:${side[error.line - 1]?.number ?? error.line}`, error.message);
    if (bad) throw notAMap(path, `the value of "${bad.file}" is not a number of lines`);
    if (rows.length === 0 && hasOtherShape(tree, isRow)) throw notAMap(path, "it lists its files in another way");
    return rows.map(entryOf);
  });
  return { header: [], entries, conflict };
}

/** Changes the rows of `previous` that have to change, and nothing else. Of a conflict it takes our side's layout. */
export function formatSizeMap(previous: string, update: ListUpdate): string {
  const [ours = "", theirs = ""] = sidesOf(linesOf(previous).lines).map(textOf);
  const source = parseJson(ours, { comments: true }).tree ? ours : `${ours}{}\n`;
  const isRow = rowTest(update.isChecked);
  const maps = homesIn(source, isRow);
  const listed = new Set(maps.flatMap(({ rows }) => rows.map(({ file }) => file)));
  const theirOthers = homesIn(theirs, isRow)
    .flatMap(({ rows }) => rows)
    .filter(({ file, value }) => !isRow(file) && !listed.has(file) && Number.isSafeInteger(value));
  const homeOf = (file: string | undefined): (typeof maps)[number] | undefined =>
    maps.find(({ files }) => file !== undefined && files.has(file));

  const edits = maps.map((map) => {
    const entries = [...update.entries, ...theirOthers.map(entryOf)]
      .filter(({ file }) => (homeOf(file) ?? homeOf(update.origins.get(file)) ?? maps[0]) === map)
      .map((entry) => ({ ...entry, reason: null }));
    const members = revise(map.rows, { ...update, entries, isChecked: isRow }).map(memberOf);
    return { node: map.node, members };
  });
  // From the end backwards, so that the offsets of the maps before stay true.
  edits.sort((a, b) => b.node.offset - a.node.offset);
  return edits.reduce((text, { node, members }) => formatMembers(text, node, members), source);
}

function rowTest(isChecked: IsChecked): IsChecked {
  return (key) => isChecked(key) && !isPattern(key);
}

/** The top-level object, and the objects in it. */
function mapsIn(tree: Node | undefined): Node[] {
  if (tree?.type !== "object") return [];
  const values = (tree.children ?? []).flatMap((property) => property.children?.[1] ?? []);
  return [tree, ...values.filter(({ type }) => type === "object")];
}

function rowsIn(source: string, map: Node): MapRow[] {
  return membersOf(source, map).map((member) => {
    const value = /^[\d.]+$/.test(member.value) ? Number(member.value) : NaN;
    return { file: pathIn(member.key), value, reason: null, member };
  });
}

/** The maps that hold rows, the fullest first. With no row yet, it is the map that looks meant for them. */
function homesIn(source: string, isRow: IsChecked): { node: Node; rows: MapRow[]; files: Set<string> }[] {
  const [top, ...inner] = mapsIn(parseJson(source, { comments: true }).tree).map((node) => {
    const rows = rowsIn(source, node);
    return { node, rows, files: new Set(rows.map(({ file }) => file).filter(isRow)) };
  });
  if (!top) return [];
  if (top.files.size > 0) return [top];
  const filled = inner.filter(({ files }) => files.size > 0).sort((a, b) => b.files.size - a.files.size);
  if (filled.length > 0) return filled;
  const ofPaths = inner.find(({ rows }) => rows.some(({ file }) => file.includes("/") && !isPattern(file)));
  return [ofPaths ?? inner.find(({ rows }) => rows.length === 0) ?? top];
}

function memberOf({ file, value, old }: Revised<MapRow>): Member {
  if (!old) return { key: file, value: String(value) };
  const key = old.member.key.replace(old.file, () => file);
  return { ...old.member, key, value: Object.is(value, old.value) ? old.member.value : String(value) };
}

/** Whether paths stand in an array, or deeper than a map under one key. Such a list must not pass for an empty one. */
function hasOtherShape(tree: Node | undefined, isRow: IsChecked): boolean {
  const namesFile = (node: Node): boolean =>
    node.type === "string" ? /^\S+$/.test(String(node.value)) && isRow(String(node.value)) : holdsFile(node);
  const holdsFile = (node: Node): boolean => (node.children ?? []).some(namesFile);
  if (tree?.type !== "object") return tree !== undefined;
  // A map that has been paid off is still the list, whatever files the team's other keys name.
  if (mapsIn(tree).some(({ children }) => children?.length === 0)) return false;
  return (tree.children ?? []).some(({ children }) => children?.[1] !== undefined && holdsFile(children[1]));
}

function notAMap(place: string, cause: string): Refusal {
  return new Refusal(
    `${place}: expected a JSON map from paths to sizes, but ${cause}.\nWrite it as { "src/big.ts": 912 }, at the top or under one key.`,
  );
}
