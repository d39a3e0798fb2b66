import type { Handler, Registry, TagValue, Tool } from "../../registry/model.js";
import { hasTag, requireList, requireTag } from "./filters.js";

/** One tool of `ratchetlint catalog`. This is its JSON form, so fields may be added but not changed. */
export interface CatalogTool {
  name: string;
  description: string | null;
  file: string;
  line: number;
  pack: string | null;
  arguments: string[];
  /** An enum's tag is its member's name. One that is computed at run time is left out. */
  tags: Record<string, TagValue>;
  /** Null where nothing says. */
  mutating: boolean | null;
  grants: string[] | null;
  lists: string[];
  handler: { file: string; line: number; inline: boolean; statements: number | null } | null;
}

export interface Catalog {
  version: 1;
  tools: CatalogTool[];
  /** The places that may define further tools at run time. */
  unresolved: { file: string; line: number }[];
}

export interface CatalogFilter {
  selected: (file: string) => boolean;
  /** The name of a list's declaration. */
  list?: string | undefined;
  /** A tag's value, or `key=value`, in any case. */
  tag?: string | undefined;
}

export function catalogOf(registries: readonly Registry[], { selected, list, tag }: CatalogFilter): Catalog {
  if (list !== undefined) requireList(registries, list);
  if (tag !== undefined) requireTag(registries, tag);
  const tools = registries.flatMap((registry) =>
    registry.tools
      .filter((tool) => selected(tool.file) && (tag === undefined || hasTag(tool, tag)))
      .map((tool) => entryOf(tool, registry)),
  );
  const gaps = registries
    .flatMap(({ gaps }) => gaps)
    .filter(({ hides }) => hides === "definitions" || hides === "everything");
  const places = new Map(gaps.map(({ file, head: { line } }) => [`${file}:${line}`, { file, line }]));
  return {
    version: 1,
    tools: tools.filter(({ lists }) => list === undefined || lists.includes(list)),
    unresolved: [...places.values()].filter(({ file }) => selected(file)),
  };
}

function entryOf(tool: Tool, { packs, grants, lists, knowsMutating }: Registry): CatalogTool {
  const { name, description, file, head, schema, mutating } = tool;
  const pack = packs.find(({ id }) => id === tool.pack);
  const row = (grants?.entries ?? pack?.grants)?.find((each) => each.name === name);
  return {
    name,
    description,
    file,
    line: head.line,
    pack: pack?.name ?? null,
    arguments: schema?.keys ?? [],
    tags: Object.fromEntries(Object.entries(tool.tags).flatMap(([key, tag]) => (tag ? [[key, tag[0] ?? null]] : []))),
    mutating: knowsMutating || mutating ? mutating : null,
    grants: row?.grants ?? null,
    lists: lists.filter(({ entries }) => entries.some(({ tools }) => tools.includes(name))).map((each) => each.name),
    handler: tool.handlers.map(handlerOf).at(-1) ?? null,
  };
}

function handlerOf({ file, head, form, statements }: Handler): CatalogTool["handler"] {
  return { file, line: head.line, inline: form === "case", statements };
}
