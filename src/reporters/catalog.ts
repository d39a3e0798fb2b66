import { count, plain } from "../plain.js";
import type { Catalog, CatalogTool } from "../commands/catalog/catalog.js";
import { columns, paragraphs } from "./columns.js";

type Column = [heading: string, cell: (tool: CatalogTool) => string];

/** A table of the tools, without the columns that would be empty. */
export function describeCatalog({ tools, unresolved }: Catalog, localPath: (file: string) => string): string {
  const all: Column[] = [
    ["TOOL", ({ name }) => name],
    ["PACK", ({ pack }) => pack ?? ""],
    ["HANDLER", describeHandler],
    ["TAGS", describeTags],
    ["GRANTS", ({ grants }) => (grants?.length === 0 ? "everyone" : (grants?.join(",") ?? ""))],
    ["LISTS", ({ lists }) => lists.join(",")],
    ["PLACE", ({ file, line }) => `${localPath(file)}:${line}`],
  ];
  const filled = all.filter(([, cell]) => tools.some(cell));
  const rows = [
    filled.map(([heading]) => heading),
    ...tools.map((tool) => filled.map(([, cell]) => plain(cell(tool)))),
  ];
  const notes = unresolved.map(({ file, line }) => `${plain(localPath(file))}:${line} may define more at run time.`);
  return paragraphs([tools.length > 0 ? columns(rows, "") : [], [`${count(tools.length, "tool")}.`, ...notes]]);
}

function describeHandler({ handler }: CatalogTool): string {
  if (!handler) return "none found";
  const size = handler.statements === null ? "size unknown" : count(handler.statements, "statement");
  return handler.inline ? `inline case, ${size}` : size;
}

/** A flag shows as its key when it is set, and any other tag as its value. */
function describeTags({ tags }: CatalogTool): string {
  const set = Object.entries(tags).filter(([, value]) => value !== null && value !== false);
  return set.map(([key, value]) => (value === true ? key.slice(key.lastIndexOf(".") + 1) : String(value))).join(",");
}
