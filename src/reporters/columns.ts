import { stripVTControlCharacters } from "node:util";

const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;

/** A cell wider than this runs over, so that one long name does not push every row apart. */
const WIDEST = 64;

/** Lines up rows of cells, which may be coloured, as indented lines. */
export function columns(rows: readonly (readonly string[])[], indent = "  "): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, width] of row.map(widthOf).entries())
      widths[at] = Math.max(widths[at] ?? 0, width > WIDEST ? 0 : width);
  }
  const padded = (cell: string, at: number): string =>
    cell + " ".repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
  return rows.map((row) => (indent + row.map(padded).join("  ")).trimEnd());
}

/** Joins groups of lines, with a blank line between those that are not empty. */
export function paragraphs(groups: readonly (readonly string[])[]): string {
  return `${groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
