import { ts } from "ts-morph";
import type { Gap, Pack } from "../model.js";
import type { Draft } from "./drafts.js";
import { fieldAmong, writtenAs } from "./drafts.js";
import { gapAt } from "./gaps.js";
import { rowsOf } from "./listings.js";
import { tableOf } from "./literals.js";
import { asList, asTable, memberOf } from "./members.js";
import { declarationName, enclosingFunction, namedAt, ownName, siteOf } from "./nodes.js";
import { list, textOf, TOP } from "./values.js";
import type { List, Table } from "./values.js";

/** An object with `definitions` and `handlers`. */
export interface WrittenPack {
  id: string;
  name: string;
  node: ts.ObjectLiteralExpression;
  definitions: List;
  handlers: Table;
  grants: Table;
  /** Whether it takes the definitions of other packs, as `[...a.definitions, ...b.definitions]` does. */
  composes: boolean;
}

export function findPacks(objects: readonly ts.ObjectLiteralExpression[]): WrittenPack[] {
  const packs = objects.filter(hasPackKeys).flatMap(readPack);
  const owned = new Set(packs.filter((pack) => !pack.composes).flatMap(partsOf));
  return packs.flatMap((pack) => (pack.composes ? remainderOf(pack, owned) : pack));
}

export function draftsOfPack({ id, definitions }: WrittenPack): Draft[] {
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
  const gapsOf = ({ gaps }: List | Table, hides: Gap["hides"]): Gap[] =>
    gaps.map((node) => ({ ...gapAt(node, hides, id), name }));
  return [...gapsOf(definitions, "definitions"), ...gapsOf(handlers, "handlers"), ...gapsOf(grants, "grants")];
}

function hasPackKeys({ properties }: ts.ObjectLiteralExpression): boolean {
  const keys = properties.map(ownName);
  return keys.includes("definitions") && keys.includes("handlers");
}

function readPack(node: ts.ObjectLiteralExpression): WrittenPack[] {
  const fields = tableOf(node, TOP);
  const at = (key: string): ts.Node => fields.fields.get(key)?.node ?? node;
  const written = memberOf(fields, "definitions");
  const byName = written.kind === "table" ? list(written.node, [...written.fields.values()], written.gaps) : undefined;
  const definitions = byName ?? asList(written, at("definitions"));
  const handlers = asTable(memberOf(fields, "handlers"), at("handlers"));
  const label = textOf(fieldAmong(fields, ["packId", "id", "name"])?.value());
  // What a compose function returns has the same keys, filled from its parameters.
  const isEmpty = definitions.items.length + handlers.fields.size === 0;
  if (isEmpty && label === undefined && enclosingFunction(node)) return [];
  const name = (ts.isArrayLiteralExpression(node.parent) ? label : undefined) ?? declarationName(node);
  const { file, head } = siteOf(node);
  const source = fields.fields.get("definitions");
  return [
    {
      id: `${file}:${head.line}:${head.column}`,
      name,
      node,
      definitions,
      handlers,
      grants: asTable(memberOf(fields, "grants"), at("grants")),
      composes: source !== undefined && /\.definitions\b/.test(writtenAs(source).getText()),
    },
  ];
}

function partsOf({ definitions, handlers, grants }: WrittenPack): ts.Node[] {
  return [...definitions.items, ...handlers.fields.values(), ...grants.fields.values()].map(({ node }) => node);
}

/** What a pack that composes others adds to them. With nothing of its own it is no pack. */
function remainderOf(pack: WrittenPack, owned: Set<ts.Node>): WrittenPack[] {
  const own = (table: Table): Table => ({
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
