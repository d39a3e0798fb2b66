import { ts } from "ts-morph";
import type { Definition, Gap, Handler } from "../model.js";
import { valueOfDeclaration } from "./declarations.js";
import type { ResolvedDispatcher } from "./dispatchers.js";
import { evaluate } from "./evaluate.js";
import { gapAt } from "./gaps.js";
import { bodyOf } from "./handlers.js";
import { casesOf } from "./inline-cases.js";
import { asTable } from "./members.js";
import { namedAt, ownName } from "./nodes.js";
import type { WrittenPack } from "./packs.js";
import { reach } from "./reach.js";
import { isSightedTable } from "./tool-sightings.js";
import type { Slot, TableValue } from "./values.js";

/** The handlers that are apart from their definitions: in packs, in dispatchers' arms and in maps. */
export function findHandlers(
  nodes: readonly ts.Node[],
  packs: readonly WrittenPack[],
  dispatchers: readonly ResolvedDispatcher[],
  definitions: readonly Definition[],
): { handlers: Handler[]; gaps: Gap[] } {
  const entriesOf = entryReader(definitions);
  const handlers = [
    ...packs.flatMap((pack) => entriesOf(pack.handlers, pack.id)),
    ...dispatchers.flatMap(({ maps }) => maps).flatMap((map) => entriesOf(asTable(evaluate(map)), null)),
    ...dispatchers.flatMap(casesOf),
  ];
  const unhandled = (): Definition[] => {
    const handled = new Set(handlers.map(({ name }) => name));
    return definitions.filter(({ name, handler }) => !handler && !handled.has(name));
  };
  // A map that only its name vouches for may as well format the tools' results, so it comes last.
  for (const map of nodes.flatMap(namedHandlerMap)) {
    if (unhandled().some(({ name }) => map.fields.has(name))) handlers.push(...entriesOf(map, null));
  }

  const waiting = unhandled().find(({ pack }) => pack === null);
  const labels = dispatchers
    .flatMap(({ arms }) => arms)
    .filter(({ name }) => name === undefined)
    .map(({ label }) => label);
  const gaps = [...labels, ...(waiting ? blindExits(dispatchers, packs) : [])].map((node) => gapAt(node, "handlers"));
  if (waiting && handlers.length + gaps.length === 0 && definitions.every(({ handler }) => !handler)) {
    const { name, file, head } = waiting;
    gaps.push({ name, file, head, hides: "dispatch", pack: null, shape: "" });
  }
  return { handlers, gaps };
}

/** Reads maps of handlers. An entry that was read already, as part of a pack or another map, is not read again. */
function entryReader(definitions: readonly Definition[]): (map: TableValue, pack: string | null) => Handler[] {
  const seen = new Set<ts.Node>();
  return ({ fields }, pack) => {
    const entries = [...fields].filter(([, field]) => pack !== null || !(seen.has(field.node) || isWholeTool(field)));
    for (const [, { node }] of entries) seen.add(node);
    return entries.map(([name, field]) => {
      const declared = definitions.flatMap((tool) => (tool.name === name ? (tool.schema?.keys ?? []) : []));
      return { ...namedAt(name, field.node), form: "entry", pack, ...bodyOf(field, declared) };
    });
  };
}

/** Where calls go out of sight. A lookup in the composed packs is no such place: their handlers are known. */
function blindExits(dispatchers: readonly ResolvedDispatcher[], packs: readonly WrittenPack[]): ts.Node[] {
  const packNodes = new Set(packs.map(({ node }) => node));
  return dispatchers
    .flatMap(({ maps, exits }) => [...maps.filter((map) => asTable(evaluate(map)).gaps.length > 0), ...exits])
    .filter((exit) => reach([exit], packNodes).reached.size === 0);
}

function namedHandlerMap(node: ts.Node): TableValue[] {
  const isNamed = /handler(s|_?map)$/i.test(ownName(node) ?? "") || isSightedTable(node);
  const value = isNamed ? valueOfDeclaration(node) : undefined;
  return value?.kind === "table" ? [value] : [];
}

function isWholeTool(field: Slot): boolean {
  const value = field.value();
  return value.kind === "table" && value.fields.has("description");
}
