import { byCodePoint, groupBy } from "../collections.js";
import type { ListEntry, RegistryEntry } from "./config.js";
import type { RegistrySurvey } from "./front-end.js";
import type { Definition, Handler, NameList, Registry, Site, TagValue, Tool, ToolList } from "./model.js";
import { capabilityOf, mutates } from "./tags.js";
import { matches, matchesAny } from "./wildcards.js";

/** What the front ends read for one entry of `registries`. `lists` is in the order of the entry's. */
interface Parts extends Pick<Registry, "version" | "grants" | "capabilityList" | "packFiles"> {
  surveys: RegistrySurvey[];
  lists: NameList[];
}

/** Joins what each language contributed, and applies the config to it. */
export function assemble(entry: RegistryEntry, { surveys, lists, ...parts }: Parts): Registry {
  const handlers = inOrder(surveys.flatMap((survey) => survey.handlers));
  const packs = inOrder(surveys.flatMap((survey) => survey.packs));
  const byName = groupBy(handlers, (handler) => handler.name);
  const tools = inOrder(surveys.flatMap((survey) => survey.definitions)).map((definition): Tool => {
    const { handler, ...rest } = definition;
    const found = handler ? [handler] : closest(definition, byName.get(definition.name) ?? []);
    return { ...rest, handlers: found, mutating: mutates(definition, entry) };
  });
  const mentioned = [
    ...lists.flatMap((list) => list.entries),
    ...packs.flatMap((pack) => pack.grants),
    ...(parts.grants?.entries ?? []),
  ];
  const knowsMutating = entry.mutating !== undefined || entry.capability !== undefined;
  return {
    ...parts,
    tools,
    handlers,
    packs,
    skips: surveys.flatMap((survey) => survey.skips),
    unasked: surveys.flatMap((survey) => survey.unasked),
    gaps: inOrder(surveys.flatMap((survey) => survey.gaps)),
    lists: lists.map((list, index) => toolList(list, entry.lists?.[index] ?? {}, tools, entry)),
    external: mentioned.map(({ name }) => name).filter((name) => matchesAny(entry.external, name)),
    namePattern: entry.namePattern ?? null,
    capability: entry.capability === undefined ? null : capability(entry, parts.capabilityList),
    checkedTags: checkedTags(entry),
    mutatingKey: entry.mutating?.key ?? null,
    knowsMutating,
  };
}

function inOrder<T extends Site>(sites: T[]): T[] {
  return sites.sort((a, b) => byCodePoint(a.file, b.file) || a.head.line - b.head.line);
}

/** Of the handlers that share a tool's name, those in its pack, or else those nearest to it in the tree. */
function closest(tool: Definition, handlers: Handler[]): Handler[] {
  const folders = tool.file.split("/");
  const nearness = ({ pack, file }: Handler): number => {
    if (pack !== null && pack === tool.pack) return Infinity;
    const parting = file.split("/").findIndex((folder, depth) => folder !== folders[depth]);
    return parting < 0 ? folders.length - 1 : parting;
  };
  const best = Math.max(...handlers.map(nearness));
  return handlers.filter((handler) => nearness(handler) === best);
}

function toolList(
  list: NameList,
  options: Partial<ListEntry>,
  tools: Tool[],
  { external, mutating }: RegistryEntry,
): ToolList {
  const names = [...new Set(tools.map((tool) => tool.name))];
  return {
    ...list,
    entries: list.entries.map((entry) => ({ ...entry, tools: names.filter((name) => matches(entry.name, name)) })),
    max: options.max ?? null,
    mutating: options.mutating ?? null,
    except: names.filter((name) => matchesAny(options.except, name)),
    externalWriters: list.entries
      .map(({ name }) => name)
      .filter((name) => matchesAny(external, name) && matchesAny(mutating?.names, name))
      .filter((name) => !matchesAny(options.except, name)),
    frozen: options.frozen ?? false,
  };
}

function capability(entry: RegistryEntry, list: NameList | null): { key: string; values: TagValue[] | null } {
  const { key, values } = capabilityOf(entry);
  if (typeof values !== "string") return { key, values };
  if (!list || list.unread.length > 0) return { key, values: null };
  return { key, values: list.entries.flatMap(({ name, member }) => (member === undefined ? [name] : [member, name])) };
}

function checkedTags(entry: RegistryEntry): string[] {
  const gated = entry.lists?.some((list) => list.mutating !== undefined) ?? false;
  const keys = [
    entry.capability !== undefined || entry.mutating !== undefined || gated ? capabilityOf(entry).key : undefined,
    entry.mutating?.key,
    entry.capability === undefined ? undefined : "annotations.readOnlyHint",
  ];
  return [...new Set(keys.filter((key) => key !== undefined))];
}
