import type { Schema } from "../model.js";
import { merge } from "./literals.js";
import { asList, asTable, memberOf } from "./members.js";
import { versionAt } from "./modules.js";
import { isAbsent, table, textOf, truthOf, unknown } from "./values.js";
import type { List, ObjectSchema, TableValue, Value } from "./values.js";

export const BUILDS_OBJECT = /^(object|strictObject|looseObject|Object|Struct)$/;
const CONVERTS = /^(\w*to_?json_?schema|zodSchema|jsonSchema|valibotSchema)$/i;
/** Those of the MCP SDK's second major version. */
const CONVERTS_LATER = /^(fromJsonSchema|toStandardJsonSchema)$/;
const KEEPS_KEYS = /^(partial|required|strict|strip|describe|meta|refine|superRefine|check|optional|default|readonly)$/;

/** Calls into zod, valibot, TypeBox and ArkType, known by their names so that the libraries need not be installed. */
export function callSchemaLibrary(name: string, receiver: Value | undefined, args: List): Value | undefined {
  const argument = (): Value => args.items[0]?.value() ?? unknown(args.node);
  if (receiver?.kind === "schema") return callSchemaMethod(name, receiver, argument);
  if (CONVERTS.test(name)) return argument();
  if (versionAt(args.node) >= 2 && CONVERTS_LATER.test(name)) return argument();
  if (versionAt(args.node) >= 2 && name === "type" && !receiver) return arkType(argument());
  if (receiver === undefined || receiver.kind === "table") return undefined;
  if (/^(enum|nativeEnum|picklist)$/.test(name)) return argument();
  if (!BUILDS_OBJECT.test(name)) return undefined;
  const shape = args.items.length === 0 ? table(args.node) : asTable(argument(), args.node);
  return { kind: "schema", node: args.node, shape, open: name === "looseObject", transforms: false };
}

/** ArkType marks an optional key with `?`, and says under `+` what becomes of further ones. */
function arkType(definition: Value): ObjectSchema | undefined {
  if (definition.kind !== "table") return undefined;
  const { node, fields, gaps } = definition;
  const keys = [...fields].filter(([key]) => !/^(\+|\.\.\.|\[.*\])$/.test(key));
  const shape = table(
    node,
    keys.map(([key, field]) => [key.replace(/\?$/, ""), field]),
    fields.has("...") ? [node] : gaps,
  );
  const open = [...fields.keys()].some((key) => key.startsWith("["));
  return { kind: "schema", node, shape, open, transforms: false };
}

function callSchemaMethod(name: string, schema: ObjectSchema, argument: () => Value): Value | undefined {
  const { node, fields, gaps } = schema.shape;
  if (KEEPS_KEYS.test(name) || CONVERTS.test(name)) return schema;
  if (/^(passthrough|loose|catchall)$/.test(name)) return { ...schema, open: true };
  if (name === "transform" || name === "pipe") return { ...schema, transforms: true };
  if (/^(extend|safeExtend|merge|and)$/.test(name)) {
    return { ...schema, shape: merge(table(node, fields, [...gaps]), shapeOf(argument())) };
  }
  if (name !== "pick" && name !== "omit") return undefined;
  const mask = asTable(argument());
  if (mask.gaps.length > 0) return undefined;
  const kept = [...fields].filter(([key]) => mask.fields.has(key) === (name === "pick"));
  return { ...schema, shape: table(node, kept, gaps) };
}

function shapeOf(value: Value): TableValue {
  return value.kind === "schema" ? value.shape : asTable(value);
}

/** Whether a value can only be a schema. A bare shape such as `{ path: z.string() }` could be anything. */
export function isSchema(value: Value): boolean {
  if (value.kind !== "table") return value.kind === "schema";
  return textOf(memberOf(value, "type"))?.toLowerCase() === "object" || memberOf(value, "properties").kind === "table";
}

/** The keys of a JSON Schema, an object schema or a bare shape. */
export function schemaOf(value: Value): Schema {
  if (value.kind === "table" && isJsonSchema(value)) return jsonSchemaOf(value);
  const { fields, gaps } = shapeOf(value);
  const open = value.kind === "schema" && value.open;
  return { keys: [...fields.keys()], rest: restOf(gaps.length > 0, open) };
}

function isJsonSchema(value: TableValue): boolean {
  const composed = ["anyOf", "oneOf", "allOf", "$ref", "$schema"].some((key) => value.fields.has(key));
  const typed =
    value.fields.has("type") &&
    value.fields.has("properties") &&
    /\.OBJECT$/.test(value.fields.get("type")?.node.getText() ?? "");
  return composed || typed || isSchema(value);
}

function jsonSchemaOf(schema: TableValue): Schema {
  const { fields, gaps } = asTable(memberOf(schema, "properties"));
  const compositions = ["anyOf", "oneOf", "allOf"]
    .flatMap((key) => schema.fields.get(key) ?? [])
    .map((field) => asList(field.value()));
  const branches = compositions.flatMap(({ items }) => items.map((item) => branchOf(item.value())));
  const more = schema.fields.get("additionalProperties")?.value();
  const open =
    schema.fields.has("patternProperties") || (more !== undefined && !isAbsent(more) && truthOf(more) !== false);
  const partial =
    gaps.length > 0 ||
    schema.fields.has("$ref") ||
    compositions.some((composition) => composition.gaps.length > 0) ||
    branches.some((branch) => branch.rest === "partial");
  return {
    keys: [...new Set([...fields.keys(), ...branches.flatMap((branch) => branch.keys)])],
    rest: restOf(partial, open),
  };
}

function branchOf(value: Value): Schema {
  return value.kind === "table" ? jsonSchemaOf(value) : schemaOf(value);
}

function restOf(partial: boolean, open: boolean): Schema["rest"] {
  if (partial) return "partial";
  return open ? "open" : "closed";
}
