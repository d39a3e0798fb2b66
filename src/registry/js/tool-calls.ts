import { ts } from "ts-morph";
import { argumentsOf } from "./calls.js";
import { readInContexts } from "./contexts.js";
import type { Context } from "./contexts.js";
import { fieldAmong, HANDLER_KEYS, hasName, SCHEMA_KEYS } from "./drafts.js";
import type { ToolDraft } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { merge } from "./literals.js";
import { memberOf } from "./members.js";
import { versionAt } from "./modules.js";
import { lastName } from "./nodes.js";
import type { Call } from "./nodes.js";
import { isSchema } from "./schemas.js";
import type { Search } from "./search.js";
import { TOOL_MAKER } from "./signs.js";
import { nameFromUse } from "./tool-naming.js";
import { table, textOf } from "./values.js";
import type { Slot, TableValue, Value } from "./values.js";

/** The tools that a call such as `server.registerTool(...)`, `tool({...})` or `new DynamicTool({...})` defines. */
export function draftsOfCall(node: Call, search: Search): ToolDraft[] {
  if (!makesTool(node)) return [];
  const read = ({ env, via }: Context): ToolDraft[] => {
    const { items } = argumentsOf(node, env);
    const fields = fromDefinition(node, items, search) ?? fromPositions(node, items);
    return fields ? [{ fields, node, via, pack: null }] : [];
  };
  return readInContexts(node, search, read, hasName);
}

function makesTool(node: Call): boolean {
  const callee = node.expression;
  if (ts.isNewExpression(node)) return lastName(callee).endsWith("Tool") && evaluate(callee).kind !== "class";
  return TOOL_MAKER.test(lastName(callee)) || (lastName(callee) === "define" && TOOL_MAKER.test(callee.getText()));
}

/** `tool(definition)`, `tool(definition, handler)` and LangChain's `tool(handler, definition)`. */
function fromDefinition(node: Call, args: Slot[], search: Search): TableValue | undefined {
  const [given, handler] = startsWithHandler(args) ? args.toReversed() : args;
  const definition = given?.value();
  if (definition?.kind !== "table" || ts.isClassLike(definition.node)) return undefined;
  if (!fieldAmong(definition, ["description", ...SCHEMA_KEYS, ...HANDLER_KEYS])) return undefined;
  const fields = merge(table(definition.node), definition);
  if (handler && (handler === args[0] || handler.value().kind === "closure")) fields.fields.set("handler", handler);
  fields.fields.set("name", fieldAmong(definition, ["name", "id"]) ?? nameFromUse(node, definition, search));
  return fields;
}

function startsWithHandler(args: Slot[]): boolean {
  const [first, second] = args.length === 2 ? args.map((argument) => argument.value()) : [];
  return (
    first?.kind === "closure" || (first?.kind === "unknown" && second?.kind === "table" && second.fields.has("name"))
  );
}

/** `registerTool(name, config, handler)` and every overload of `tool(name, description?, shape?, hints?, handler)`. */
function fromPositions(node: Call, [name, ...rest]: Slot[]): TableValue | undefined {
  const last = rest.at(-1)?.value();
  if (!name || !last || !isPositional(node, name.value(), last, rest.length)) return undefined;
  const result = table(node);
  const handler = last.kind === "table" && rest.length === 1 ? undefined : rest.pop();
  for (const [index, argument] of rest.entries()) {
    const role = roleOf(argument.value(), result, lastName(node.expression) === "tool", rest.length - index - 1);
    const value = argument.value();
    if (isUnreadSchema(node, value)) result.fields.set("annotations", argument);
    else if (role !== "config") result.fields.set(role, argument);
    else if (value.kind === "table") merge(result, value);
    else result.gaps.push(argument.node);
  }
  if (handler) result.fields.set("handler", handler);
  result.fields.set("name", name);
  return result;
}

/** `registry.addTool(tool, options)` and `createTool(config, deps)` have the callee's name but define nothing. */
function isPositional(node: Call, name: Value, last: Value, count: number): boolean {
  const literal = textOf(name) !== undefined;
  if (!literal && name.kind !== "unknown") return false;
  if (last.kind === "closure") return true;
  if (last.kind === "table") return count > 1 ? literal : fieldAmong(last, HANDLER_KEYS) !== undefined;
  const official = /^(tool|registerTool)$/.test(lastName(node.expression));
  return last.kind === "unknown" && (count > 1 ? literal || official : literal && official);
}

/** The SDK's `server.tool` takes a shape of zod types. Given a JSON Schema, it offers the tool with no arguments. */
function isUnreadSchema({ expression }: Call, value: Value): boolean {
  const isSdk =
    ts.isPropertyAccessExpression(expression) &&
    expression.name.text === "tool" &&
    /server|mcp/i.test(lastName(expression.expression));
  return isSdk && versionAt(expression) >= 2 && value.kind === "table" && isSchema(value);
}

function roleOf(value: Value, sofar: TableValue, takesShape: boolean, following: number): string {
  const isText = textOf(value) !== undefined || "parts" in value;
  const isFirst = sofar.fields.size === 0;
  if (isText || (isFirst && value.kind === "unknown" && following > 0)) return "description";
  if (sofar.fields.has("inputSchema")) return "annotations";
  if (value.kind === "table") return roleOfTable(value, takesShape || !isFirst);
  return value.kind === "unknown" && isFirst ? "config" : "inputSchema";
}

function roleOfTable(value: TableValue, expectsShape: boolean): string {
  const isConfig = value.fields.has("inputSchema") || textOf(memberOf(value, "description")) !== undefined;
  if (isConfig || !expectsShape) return "config";
  return isHints(value) && !isSchema(value) ? "annotations" : "inputSchema";
}

function isHints({ fields }: TableValue): boolean {
  return (
    fields.size > 0 && [...fields].every(([key, field]) => key.endsWith("Hint") || field.value().kind === "scalar")
  );
}
