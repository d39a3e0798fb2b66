import { ts } from "ts-morph";
import type { Definition, Gap, Handler } from "../model.js";
import { valueOfDeclaration } from "./declarations.js";
import { findDispatchers } from "./dispatchers.js";
import { evaluate } from "./evaluate.js";
import { gapAt } from "./gaps.js";
import { bodyOf } from "./handlers.js";
import { casesOf } from "./inline-cases.js";
import { asTable } from "./members.js";
import { namedAt, ownName } from "./nodes.js";
import type { FunctionNode } from "./nodes.js";
import type { WrittenPack } from "./packs.js";
import type { Slot, Table } from "./values.js";

type Found = Pick<Definition, "name" | "schema" | "handler" | "pack" | "file" | "head">;

/** The handlers that are apart from their definitions: in packs, in dispatchers' arms and in maps. */
export function findHandlers(
  nodes: readonly ts.Node[],
  packs: readonly WrittenPack[],
  configured: readonly FunctionNode[],
  definitions: readonly Found[],
): { handlers: Handler[]; gaps: Gap[] } {
  const known = new Set(definitions.map(({ name }) => name));
  const dispatchers = findDispatchers(nodes, configured, known);
  const looked = dispatchers.flatMap(({ maps }) => maps).map((map) => asTable(evaluate(map), map));
  const maps = [
    ...looked,
    ...nodes.flatMap(namedHandlerMap).filter(({ fields }) => [...fields.keys()].some((key) => known.has(key))),
  ];

  const seen = new Set(
    definitions.flatMap(({ handler }) => (handler ? `${handler.file}:${handler.head.line}:${handler.name}` : [])),
  );
  const entry = (name: string, field: Slot, pack: string | null): Handler[] => {
    const named = namedAt(name, field.node);
    const id = `${named.file}:${named.head.line}:${name}`;
    if (pack === null && seen.has(id)) return [];
    seen.add(id);
    const declared = definitions.flatMap((tool) => (tool.name === name ? (tool.schema?.keys ?? []) : []));
    return [{ ...named, form: "entry", pack, ...bodyOf(field, declared) }];
  };
  const handlers = [
    ...packs.flatMap(({ id, handlers }) => [...handlers.fields].flatMap(([name, field]) => entry(name, field, id))),
    ...maps.flatMap(({ fields }) =>
      [...fields].flatMap(([name, field]) => (isWholeTool(field) ? [] : entry(name, field, null))),
    ),
    ...dispatchers.flatMap(casesOf),
  ];

  const handled = new Set(handlers.map(({ name }) => name));
  const waiting = definitions.find((tool) => !tool.handler && tool.pack === null && !handled.has(tool.name));
  const labels = dispatchers.flatMap(({ arms }) =>
    arms.filter(({ name }) => name === undefined).map(({ label }) => label),
  );
  // A lookup that cannot be followed is how every registry of packs ends, so it matters only if a tool may depend on it.
  const exits = waiting ? [...maps.flatMap(({ gaps }) => gaps), ...dispatchers.flatMap(({ exits }) => exits)] : [];
  const gaps = [...labels, ...exits].map((node) => gapAt(node, "handlers"));
  const dispatchesNowhere = handlers.length + gaps.length === 0 && definitions.every(({ handler }) => !handler);
  if (waiting && dispatchesNowhere)
    gaps.push({ name: waiting.name, file: waiting.file, head: waiting.head, hides: "dispatch", pack: null, shape: "" });
  return { handlers, gaps };
}

function namedHandlerMap(node: ts.Node): Table[] {
  const isNamed = ts.isVariableDeclaration(node) && /handler(s|_?map)$/i.test(ownName(node) ?? "");
  const value = isNamed ? valueOfDeclaration(node) : undefined;
  return value?.kind === "table" ? [value] : [];
}

function isWholeTool(field: Slot): boolean {
  const value = field.value();
  return value.kind === "table" && value.fields.has("description");
}
