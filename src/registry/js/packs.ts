import { ts } from "ts-morph";
import type { Gap, Pack } from "../model.js";
import { ANYWHERE, readInContexts } from "./contexts.js";
import type { Context } from "./contexts.js";
import type { ToolDraft } from "./drafts.js";
import { fieldAmong } from "./drafts.js";
import { gapAt } from "./gaps.js";
import { rowsOf } from "./listings.js";
import { tableOf } from "./literals.js";
import { asList, asTable, memberOf } from "./members.js";
import { declarationName, enclosingFunction, namedAt, ownName, siteOf } from "./nodes.js";
import type { Search } from "./search.js";
import { list, textOf } from "./values.js";
import type { List, TableValue } from "./values.js";

const COMPOSES = /\.definitions\b/;

/** An object with `definitions` and `handlers`. */
export interface WrittenPack {
  id: string;
  name: string;
  /** The object, or the call of the factory that makes it. */
  node: ts.Node;
  definitions: List;
  handlers: TableValue;
  grants: TableValue;
  /** Whether it takes the definitions of other packs, as `[...a.definitions, ...b.definitions]` does. */
  composes: boolean;
}

export function findPacks(objects: readonly ts.ObjectLiteralExpression[], search: Search): WrittenPack[] {
  const packs = objects.filter(hasPackKeys).flatMap((node) => readPacks(node, search));
  const owned = new Set(packs.filter((pack) => !pack.composes).flatMap(partsOf));
  return packs.flatMap((pack) => (pack.composes ? remainderOf(pack, owned) : pack));
}

export function draftsOfPack({ id, definitions }: WrittenPack): ToolDraft[] {
  return definitions.items.map((item) => {
    const written = asTable(item.value(), item.node);
    // The form that chat completion APIs take: `{ type: "function", function: { name } }`.
    const fields = written.fields.has("function") ? asTable(memberOf(written, "function")) : written;
    return { fields, node: fields.node, via: [], pack: id };
  });
}

export function packOf({ id, name, node, grants }: WrittenPack, registered: boolean | null): Pack {
  const head = ts.findAncestor(node, ts.isVariableDeclaration) ?? node;
  return { ...namedAt(name, head), id, grants: rowsOf(grants), registered };
}

export function gapsOfPack({ id, name, definitions, handlers, grants }: WrittenPack): Gap[] {
  const gapsOf = ({ gaps }: List | TableValue, hides: Gap["hides"]): Gap[] =>
    gaps.map((node) => ({ ...gapAt(node, hides, id), name }));
  return [...gapsOf(definitions, "definitions"), ...gapsOf(handlers, "handlers"), ...gapsOf(grants, "grants")];
}

export function hasPackKeys({ properties }: ts.ObjectLiteralExpression): boolean {
  const keys = properties.map(ownName);
  return keys.includes("definitions") && keys.includes("handlers");
}

/** A factory that is handed its definitions and handlers makes one pack for each call. */
function readPacks(node: ts.ObjectLiteralExpression, search: Search): WrittenPack[] {
  const around = enclosingFunction(node);
  const read = (context: Context): WrittenPack[] => [readPack(node, context)];
  const isFilled = (pack: WrittenPack): boolean => pack.definitions.items.length + pack.handlers.fields.size > 0;
  // What a compose function returns has the same keys, filled from the packs that it is given.
  if (around && COMPOSES.test(around.getText())) return read(ANYWHERE).filter(isFilled);
  const isLabelled = node.properties.some((property) => ownName(property) === "packId");
  return readInContexts(node, search, read, isFilled).filter((pack) => !around || isLabelled || isFilled(pack));
}

function readPack(literal: ts.ObjectLiteralExpression, { env, via: [node = literal] }: Context): WrittenPack {
  const fields = tableOf(literal, env);
  const at = (key: string): ts.Node => fields.fields.get(key)?.node ?? node;
  const written = memberOf(fields, "definitions");
  const byName = written.kind === "table" ? list(written.node, [...written.fields.values()], written.gaps) : undefined;
  const definitions = byName ?? asList(written, at("definitions"));
  const label = textOf(fieldAmong(fields, ["packId", "id", "name"])?.value());
  const { file, head } = siteOf(node);
  return {
    id: `${file}:${head.line}:${head.column}:${label ?? ""}`,
    name: (isAnonymous(node) ? label : undefined) ?? declarationName(node),
    node,
    definitions,
    handlers: asTable(memberOf(fields, "handlers"), at("handlers")),
    grants: asTable(memberOf(fields, "grants"), at("grants")),
    composes: [at("definitions"), written.node, ...definitions.gaps].some((part) => COMPOSES.test(part.getText())),
  };
}

/** Its label outlasts a move, which the name of its file does not. */
function isAnonymous(node: ts.Node): boolean {
  const isNamed = (outer: ts.Node): boolean => !ts.isPropertyAssignment(outer) && ownName(outer) !== undefined;
  return ts.isArrayLiteralExpression(node.parent) || !ts.findAncestor(node, isNamed);
}

function partsOf({ definitions, handlers, grants }: WrittenPack): ts.Node[] {
  return [...definitions.items, ...handlers.fields.values(), ...grants.fields.values()].map(({ node }) => node);
}

/** What a pack that composes others adds to them. With nothing of its own it is no pack. */
function remainderOf(pack: WrittenPack, owned: Set<ts.Node>): WrittenPack[] {
  const own = (table: TableValue): TableValue => ({
    ...table,
    fields: new Map([...table.fields].filter(([, { node }]) => !owned.has(node))),
  });
  const items = pack.definitions.items.filter(({ node }) => !owned.has(node));
  const rest = {
    ...pack,
    definitions: { ...pack.definitions, items },
    handlers: own(pack.handlers),
    grants: own(pack.grants),
  };
  return partsOf(rest).length > 0 ? [rest] : [];
}
