import { constructionOf, isToolLiteral } from "./constructors.js";
import type { File } from "./file.js";
import { callOf, distinct, elementsOf, field, fieldValue, isString, lastName, returnsOf, typesIn } from "./nodes.js";
import type { Node } from "./nodes.js";
import { stylesOf } from "./styles.js";
import type { Values } from "./values.js";

// How the official Go SDK and mcp-go are handed a tool.

const SCHEMA_MEMBERS = ["InputSchema", "Parameters", "Schema", "Args"];

export interface GoRegistration {
  /** The call, or the literal that has the handler as a field. */
  node: Node;
  /** The tool's definition or its name. */
  tool: Node;
  handler: Node;
}

/** A call that registers a tool says so, or has a name and then a description. */
const MAY_REGISTER = /tool|",\s*["`]/i;

/** `more` are further names for the field that holds a handler. */
export function registrationsOf(file: File, values: Values, more: readonly string[] = []): GoRegistration[] {
  const { root, text } = file;
  const { version } = values;
  const keys = [...stylesOf("field", version).flatMap(({ names }) => names), ...more];
  const mayCall = stylesOf("constructor", version).some(({ signs }) => signs.some((sign) => sign.test(text)));
  const calls = mayCall || /Tool[([{]/.test(text) ? file.search("call_expression", MAY_REGISTER) : [];
  const literals = keys.some((key) => text.includes(`${key}:`)) ? root.descendantsOfType("literal_value") : [];
  return [
    ...calls.flatMap((node) => fromCall(node, values) ?? []),
    ...literals.flatMap((node) => fromLiteral(node, keys) ?? []),
  ];
}

/** `s.AddTool(tool, handler)`, `s.AddTool(toolAndHandler())`, or any call with a definition before its last argument. */
export function fromCall(node: Node, values: Values): GoRegistration | undefined {
  const { text } = node;
  const made = MAY_REGISTER.test(text) ? constructionOf(node, values) : undefined;
  if (made) return { node, tool: made.name, handler: made.handler };
  const args = text.includes("Tool") ? (callOf(node)?.args ?? []) : [];
  const callee = lastName(field(node, "function")) ?? "";
  const registers = stylesOf("registration", values.version).some((style) => style.callee.test(callee));
  const tool = args.slice(0, -1).find(isToolLiteral) ?? (registers ? registeredIn(callee, args) : undefined);
  const handler = args.at(-1);
  return tool && handler && { node, tool, handler };
}

function registeredIn(callee: string, args: readonly Node[]): Node | undefined {
  // A home-grown `RegisterTool` starts with the tool's name, but `AddSessionTool` with the session's.
  return isString(args[0]) && !callee.includes("Session") ? args[0] : (args.at(-2) ?? args[0]);
}

/** `ServerTool{Tool: tool, Handler: handler}`, or a tool that is one struct. */
function fromLiteral(node: Node, keys: readonly string[]): GoRegistration | undefined {
  if (!keys.some((key) => node.text.includes(`${key}:`))) return undefined;
  const elements = elementsOf(node) ?? [];
  const handler = elements.find(({ key }) => keys.includes(key?.text ?? ""))?.value;
  if (!handler) return undefined;
  const tool = fieldValue(node, "Tool");
  if (tool) return { node, tool, handler };
  const members = elements.map(({ key }) => key?.text ?? "");
  const isTool = hasToolShape(members) || isToolTypeName(lastName(field(node.parent ?? undefined, "type")));
  return isTool ? { node, tool: node, handler } : undefined;
}

export const isToolTypeName = (name: string | undefined): boolean => /(^t|T)ool(Base|Invocation)?$/.test(name ?? "");

/** A description alone is no evidence: commands have one too. */
export function hasToolShape(members: readonly string[]): boolean {
  if (members.includes("InputSchema")) return true;
  return members.includes("Description") && SCHEMA_MEMBERS.some((name) => members.includes(name));
}

/** What gives a tool its name: the `Name` of `mcp.Tool{...}`, or the first argument of `mcp.NewTool(...)`. */
export function nameExpressionOf(definition: Node): Node | undefined {
  const call = callOf(definition);
  if (!call) return fieldValue(definition, "Name");
  // A project's own `NewTool` may be the one that joins a definition to its handler.
  const joins = call.args.some((argument) => argument.type === "func_literal" || isToolLiteral(argument));
  return /^NewTool(WithRawSchema)?$/.test(lastName(call.callee) ?? "") && !joins ? call.args[0] : undefined;
}

/** The functions behind a handler argument, through wrappers and factories. */
export function handlersOf(expression: Node, values: Values, seen = new Set<number>()): Node[] {
  const fn = values.functionOf(expression);
  if (fn) return [fn];
  const node = values.resolve(expression);
  const call = callOf(node);
  if (!call || seen.has(node.id)) return [];
  seen.add(node.id);
  // The options of a definition are calls too, and hold no handler.
  if (nameExpressionOf(node)) return [];
  const wrapped = call.args.flatMap((argument) => handlersOf(argument, values, seen)).filter(mayServe);
  const callee = values.functionOf(call.callee);
  if (!callee || (wrapped.length > 0 && isMiddleware(callee))) return wrapped;
  const made = returnsOf(callee).flatMap((results) => results.flatMap((result) => handlersOf(result, values, seen)));
  return distinct([...made, ...wrapped]);
}

/** A factory is given other functions too: a clock, a client's getter, a filter. */
function mayServe(fn: Node): boolean {
  const takesInput = typesIn(field(fn, "parameters")).some((type) => lastName(type) !== "Context");
  return takesInput && /\berror\b|Result/.test(field(fn, "result")?.text ?? "") && !isMiddleware(fn);
}

/** What a function that takes a handler returns serves every tool, and is the handler of none. */
export function isMiddleware(fn: Node): boolean {
  const result = field(fn, "result")?.text;
  const isHandler = ({ text }: Node): boolean => text === result || /ToolHandler|^func.*CallTool/s.test(text);
  return typesIn(field(fn, "parameters")).some(isHandler);
}
