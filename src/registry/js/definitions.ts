import { ts } from "ts-morph";
import { PLAIN_HANDLER_KEYS, wrapsHandler } from "../../syntax/js/styles/vocabulary.js";
import type { Definition, Handler, Schema, Tag } from "../model.js";
import { parametersOf } from "./calls.js";
import { fieldAmong, HANDLER_KEYS, INVOCATION_KEYS, nameOf, SCHEMA_KEYS } from "./drafts.js";
import type { ToolDraft, Sightings } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { originOf } from "./exports.js";
import { bodyOf } from "./handlers.js";
import { baseOf, constructorOf, lineageOf } from "./instances.js";
import { memberAt, memberOf } from "./members.js";
import { versionAt } from "./modules.js";
import { contains, declarationName, enclosingFunction, namedAt, returnsOf, unwrap } from "./nodes.js";
import { schemaOf } from "./schemas.js";
import { isAbsent, partsOf, TOP } from "./values.js";
import type { TableValue, Value } from "./values.js";

/** What the MCP SDK passes in place of the arguments to a tool that has no schema. */
const REQUEST_CONTEXT = [
  "signal",
  "sessionId",
  "requestId",
  "requestInfo",
  "authInfo",
  "_meta",
  "sendNotification",
  "sendRequest",
  "taskStore",
  "mcpReq",
  "http",
];

export function definitionOf(sightings: Sightings, tags: readonly string[]): Omit<Definition, "registered"> {
  const [draft] = sightings;
  const { fields, pack } = draft;
  const named = namedAt(nameOf(draft) ?? "", placeOf(draft));
  const schema = schemaIn(fields);
  const handlers = byPrecedence(sightings).flatMap((sighting) => ownHandler(sighting, named.name, schema) ?? []);
  return {
    ...named,
    description: descriptionIn(fields),
    schema,
    tags: Object.fromEntries(tags.flatMap((key) => tagIn(fields, key))),
    pack,
    handler: handlers[0] ?? null,
    builder: builderOf(draft),
  };
}

/** A handler that replaces that of a spread tool is the one that runs. One that wraps it is not the tool's own code. */
function byPrecedence(sightings: Sightings): ToolDraft[] {
  const rank = ({ node }: ToolDraft): number => {
    if (versionAt(node) < 2 || !ts.isObjectLiteralExpression(node) || !node.properties.some(ts.isSpreadAssignment))
      return 1;
    return wrapsHandler(node.getText()) ? 2 : 0;
  };
  return sightings.toSorted((a, b) => rank(a) - rank(b));
}

/** Where a reader would look for it: at its name, or for a factory's tool, where the name is handed in. */
export function placeOf({ fields, node, via }: ToolDraft): ts.Node {
  if (ts.isClassLike(node)) return via[0] ?? node;
  const field = fields.fields.get("name");
  if (!field) return node;
  return via[0] ?? (ts.isPropertyAssignment(field.node) ? field.node.initializer : field.node);
}

function descriptionIn(fields: TableValue): string | null {
  const value = memberOf(fields, "description");
  if (value.kind === "scalar") return String(value.value ?? "");
  const parts = partsOf(value);
  return parts.join("").trim() === "" ? null : parts.join("…");
}

function schemaIn(fields: TableValue): Schema | null {
  const field = fieldAmong(fields, SCHEMA_KEYS);
  if (!field) return missingSchema(fields);
  const schema = schemaOf(field.value());
  // A class that overrides `getSchema` offers other schemas than the one that it was constructed with.
  const varies = fields.fields.get("getSchema")?.node.parent === fields.node && field.node.parent !== fields.node;
  return varies && schema.rest === "closed" ? { ...schema, rest: "open" } : schema;
}

/** With no schema a tool takes no arguments, unless it has one in a form that is not recognised. */
function missingSchema({ node, fields, gaps }: TableValue): Schema | null {
  if (gaps.length > 0) return { keys: [], rest: "partial" };
  const mayHaveOne =
    ts.isClassLike(node) || [...fields.keys()].some((key) => /^(?!output).*(schema|param|arg|input)/i.test(key));
  return mayHaveOne ? null : { keys: [], rest: "closed" };
}

function tagIn(fields: TableValue, key: string): [string, Tag | null][] {
  const value = memberAt(fields, key.split("."));
  if (isAbsent(value)) return [];
  if (value.kind !== "scalar") return [[key, foreignMember(value)]];
  return [[key, [...(value.member === undefined ? [] : [value.member]), value.value ?? null]]];
}

/** `Kind.Read` has a member name even when `Kind` comes from a package that is not installed. */
function foreignMember({ kind, node }: Value): Tag | null {
  if (kind !== "unknown" || !ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.expression)) return null;
  const isForeign = /^[A-Z][a-z]/.test(node.expression.text) && !originOf(node.expression);
  return isForeign ? [node.name.text] : null;
}

function ownHandler({ fields, node, pack }: ToolDraft, name: string, schema: Schema | null): Handler | undefined {
  const isData = (key: string): boolean => memberOf(fields, key).kind === "scalar";
  const keys = [...HANDLER_KEYS, ...(ts.isClassLike(node) ? INVOCATION_KEYS : []), ...PLAIN_HANDLER_KEYS];
  const field = fieldAmong(
    fields,
    keys.filter((key) => !isData(key)),
  );
  const borrows = fieldAmong(fields, SCHEMA_KEYS) ? [] : REQUEST_CONTEXT;
  if (field) {
    const body = bodyOf(field, schema?.keys ?? []);
    return { ...namedAt(name, field.node), form: "own", pack, ...body, borrows: [...body.borrows, ...borrows] };
  }
  if (!ts.isClassLike(node) || !hasForeignBase(node)) return undefined;
  return { ...namedAt(name, node), form: "own", pack, statements: null, reads: [], borrows: [], escapes: true };
}

function hasForeignBase(node: ts.ClassLikeDeclaration): boolean {
  const root = lineageOf({ kind: "class", node, env: TOP }).at(-1);
  return root !== undefined && baseOf(root.node) !== undefined;
}

/** A constructor or factory that is handed the tool's name takes its definition, not its dependencies. */
function builderOf({ node, via, fields }: ToolDraft): Definition["builder"] {
  if (via.length > 0) return null;
  if (ts.isClassLike(node)) {
    const constructor = lineageOf({ kind: "class", node, env: TOP }).map(constructorOf).find(Boolean);
    if (!constructor) return null;
    const place = constructor.parent === node ? constructor : node;
    return { ...namedAt(declarationName(node), place), parameters: parametersOf(constructor).length };
  }
  const factory = enclosingFunction(node);
  const nameField = fields.fields.get("name")?.node;
  if (!factory || (nameField && isComputed(nameField))) return null;
  const name = declarationName(factory);
  const parameters = parametersOf(factory).length;
  const returned = returnsOf(factory).map(unwrap);
  if (returned.some((result) => contains(result, node) || evaluate(result).node === node))
    return { ...namedAt(name, factory), parameters };
  // `registerWriteTool(server, deps)`: the server is where the tool goes, not something that it depends on.
  return name.endsWith("Tool") ? { ...namedAt(name, factory), parameters: Math.max(parameters - 1, 0) } : null;
}

function isComputed(field: ts.Node): boolean {
  const written = ts.isShorthandPropertyAssignment(field)
    ? field.name
    : ts.isPropertyAssignment(field)
      ? field.initializer
      : field;
  return evaluate(written).kind !== "scalar";
}
