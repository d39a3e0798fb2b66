import type { Columns } from "../../rules/rule.js";
import type { Baseline, Entry } from "../entry.js";
import { formatLines, hasHeader, parseLines } from "./lines.js";
import { formatNames, parseNames } from "./name-list.js";
import type { IsChecked, Origins } from "./rows.js";
import { formatSizeList, parseSizeList } from "./size-list.js";
import { formatSizeMap, parseSizeMap } from "./size-map.js";

/** How one baseline file is read, and written back. */
export interface Shape {
  /** "lines" is ratchetlint's own format. The others are home-grown. */
  name: "lines" | "names" | "size list" | "size map";
  /** With `lenient`, for a file from an earlier commit that nobody can fix any more, what is broken allows nothing. */
  parse(text: string, lenient: boolean): Baseline;
  format(content: { header: string[]; entries: Entry[]; origins: Origins }): string;
}

/** The shape of the file at `path`, whose text is `stored`, or which is yet to be written. */
export function shapeOf(columns: Columns, path: string, stored: string | undefined, isChecked: IsChecked): Shape {
  const isJson = path.endsWith(".json");
  if (columns === "subject" && isJson) {
    return {
      name: "names",
      parse: (text, lenient) => parseNames(text, path, lenient),
      format: ({ entries }) => formatNames(entries, stored),
    };
  }
  if (columns !== "value" || (stored === undefined ? !isJson : hasHeader(stored))) {
    return {
      name: "lines",
      parse: (text, lenient) => parseLines(text, path, columns, lenient),
      format: (content) => formatLines(content, columns),
    };
  }
  if (stored?.trim() ? /^\s*(\/\/.*\s*)*[{[](\s|["{}\]]|\/[/*])/.test(stored) : isJson) {
    return {
      name: "size map",
      parse: (text, lenient) => parseSizeMap(text, path, isChecked, lenient),
      format: (content) => formatSizeMap(stored ?? "", { ...content, isChecked }),
    };
  }
  return {
    name: "size list",
    parse: (text, lenient) => parseSizeList(text, path, isChecked, lenient),
    format: (content) => formatSizeList(stored ?? "", { ...content, isChecked }),
  };
}
