import { indentAt, insert, replace, type Edit } from "../../text/edits.js";
import { quoted } from "../../text/style.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { IN_LIST_ORDER } from "../names.js";
import { definitionsIn, type CaseMove } from "../plan/move.js";
import type { ExistingPack } from "../read/registry.js";
import type { ListedTool, ListOfTools } from "../read/tool-list.js";
import { endOfItem } from "./text.js";

export interface ListChange {
  module: TypedModule;
  edits: Edit[];
  /** Whether the list needs `inListOrder` from now on. */
  isOrdered: boolean;
}

/**
 * Takes the moved definitions out of the list. `...registry.definitions` stands for them if that keeps the order, and
 * otherwise each leaves its name behind.
 */
export function listChangeOf(move: CaseMove, registry: string): ListChange | undefined {
  const { list, joint } = move.definitions;
  const moved = new Set(definitionsIn(move.destinations).map(({ name }) => name));
  if (!list || moved.size === 0) return undefined;
  const before =
    move.server.lookup?.registry.packs.flatMap(({ defined }) => defined.flatMap((name) => name ?? [])) ?? [];
  const namesOf = (entry: ListedTool): string[] | undefined => {
    if (entry.kind === "registry") return before;
    return entry.kind === "packed" || (entry.name !== undefined && moved.has(entry.name)) ? [entry.name] : undefined;
  };
  const slots = list.entries.map(namesOf);
  const unnamed = before.filter((name) => !slots.flat().includes(name));
  const order = [...slots.flatMap((names) => names ?? [undefined]), ...unnamed];
  const run = order.slice(order.findIndex(Boolean), order.findLastIndex(Boolean) + 1);
  const isOrdered = JSON.stringify(run) !== JSON.stringify(registryOrderOf(move));
  const definitions = `${registry}.definitions`;
  const edits = isOrdered ? orderedEdits(move, list, slots, definitions) : spreadEdits(list, slots, definitions);
  const [own] = joint?.elements ?? [];
  const unjoined = joint && own ? [replace(joint, own.getText().slice("...".length))] : [];
  return { module: list.module, isOrdered, edits: [...edits, ...unjoined] };
}

/** The names in `registry.definitions` after the move. */
function registryOrderOf({ server, destinations }: CaseMove): (string | undefined)[] {
  const addedTo = (pack: ExistingPack | undefined): string[] =>
    definitionsIn(destinations.filter((each) => each.pack === pack)).map(({ name }) => name);
  const packs = server.lookup?.registry.packs ?? [];
  return [...packs.flatMap((pack) => [...pack.defined, ...addedTo(pack)]), ...addedTo(undefined)];
}

function spreadEdits(list: ListOfTools, slots: readonly (string[] | undefined)[], definitions: string): Edit[] {
  const { whole, literal } = list;
  if (slots.every(Boolean)) return [replace(whole, definitions)];
  const first = slots.findIndex(Boolean);
  const edits = slots.flatMap((names, index) =>
    names ? entryEdit(list, index, index === first ? [`...${definitions}`] : []) : [],
  );
  const around = [
    { start: whole.getStart(), end: literal.getStart(), text: "" },
    { start: literal.end, end: whole.end, text: "" },
  ];
  return whole === literal ? edits : [...around, ...edits];
}

function orderedEdits(
  { server }: CaseMove,
  list: ListOfTools,
  slots: readonly (string[] | undefined)[],
  definitions: string,
): Edit[] {
  const { whole, literal, entries } = list;
  const edits = slots.flatMap((names, index) => {
    const texts = names?.map((name) => quoted(name, server.style));
    return texts && entries[index]?.kind !== "packed" ? entryEdit(list, index, texts) : [];
  });
  if (whole !== literal) return edits;
  return [insert(literal.getStart(), `${IN_LIST_ORDER}(${definitions}, `), ...edits, insert(literal.end, ")")];
}

/** Replaces an element, with its comments and its comma, by any number of others. */
function entryEdit({ literal, module }: ListOfTools, index: number, items: readonly string[]): Edit[] {
  const { text } = module.source;
  const { elements } = literal;
  const element = elements[index];
  const previous = elements[index - 1];
  if (!element) return [];
  const start = previous ? endOfItem(previous) : elements.pos;
  const isTall = text.slice(start, element.getStart()).includes("\n");
  const gap = isTall ? `\n${indentAt(text, element.getStart())}` : " ";
  const comma = items.length > 0 && (index < elements.length - 1 || elements.hasTrailingComma) ? "," : "";
  const joined = items.map((item) => gap + item).join(",") + comma;
  return [{ start, end: endOfItem(element), text: previous || isTall ? joined : joined.trimStart() }];
}
