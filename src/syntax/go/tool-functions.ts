import type { Imported, ToolFocus } from "../tool-facts.js";
import type { File } from "./file.js";
import { claimedHandlers, importedHandlers } from "./links.js";
import { distinct, field, FUNCTIONS, lastName, receiverOf, typesIn, type Node } from "./nodes.js";
import { handlersOf, isMiddleware, registrationsOf } from "./registrations.js";
import { isAdapter, isToolMethod, runningMethodsIn } from "./tool-types.js";
import type { Values } from "./values.js";

export interface ToolFunctions {
  /** Those that a tool type, a registration or the config vouches for. */
  declared: Node[];
  /** Those that only have an SDK handler's signature, as when another file registers them. */
  presumed: Node[];
  /** Those that this file registers and another declares. */
  imported: Imported[];
}

/** The functions that are a tool's handler: by their style, by the config, or because another file says so. */
export function toolFunctions(
  file: File,
  values: Values,
  focus: Pick<ToolFocus, "handlers" | "claims">,
): ToolFunctions {
  const { handlers: more, claims = [] } = focus;
  const registered = registrationsOf(file, values, more).map(({ handler }) => ({
    handler,
    functions: handlersOf(handler, values),
  }));
  const elsewhere = file.version >= 2 ? registered.filter(({ functions }) => functions.length === 0) : [];
  return {
    declared: distinct([
      ...runningMethodsIn(file).filter((method) => isToolMethod(method, file.bindings) && !isAdapter(method, file)),
      ...registered.flatMap(({ functions }) => functions).filter((fn) => !servesAnyTool(fn, file)),
      ...more.flatMap((name) => configured(file, name)),
      ...claimedHandlers(claims, file, values),
    ]),
    presumed: file.text.includes("CallTool") ? presumed(file, values) : [],
    imported: elsewhere.flatMap(({ handler }) => importedHandlers(handler, file, values)),
  };
}

/** What a function builds around the handler that it is given is registered too, and runs no tool of its own. */
function servesAnyTool(fn: Node, file: File): boolean {
  return file.version >= 2 && file.functionsAround(fn).some(isMiddleware);
}

/** The name is enough where the file has no type that could vouch for the function. */
function configured(file: File, name: string): Node[] {
  const isHandler = (fn: Node): boolean =>
    fn.type !== "method_declaration" ||
    !file.named(receiverOf(fn) ?? "").some(({ kind }) => kind === "type") ||
    isToolMethod(fn, file.bindings);
  return file
    .named(name)
    .flatMap(({ value }) => (value && FUNCTIONS.includes(value.type) && isHandler(value) ? value : []));
}

function presumed(file: File, values: Values): Node[] {
  const candidates = file.root.descendantsOfType(FUNCTIONS).filter(hasHandlerSignature);
  if (candidates.length === 0) return [];
  // What the file calls itself is a step of some handler, and `CallTool` is the client's side.
  const callees = file.root.descendantsOfType("call_expression").flatMap((call) => field(call, "function") ?? []);
  const called = new Set(callees.map((callee) => values.functionOf(callee)?.id));
  return candidates.filter(
    (fn) =>
      !called.has(fn.id) &&
      !/^callTool$/i.test(field(fn, "name")?.text ?? "") &&
      ![fn, ...file.functionsAround(fn)].some(isMiddleware),
  );
}

/** `(ctx, request)`, perhaps with typed arguments after. A literal is nobody's step, and may take more. */
function hasHandlerSignature(fn: Node): boolean {
  const [context, ...parameters] = typesIn(field(fn, "parameters")).map(lastName);
  const results = typesIn(field(fn, "result")).map(lastName);
  if (context !== "Context" || !parameters.includes("CallToolRequest") || results.at(-1) !== "error") return false;
  const isTyped = parameters.length === 2 && parameters[0] === "CallToolRequest";
  return isTyped || (results[0] === "CallToolResult" && (parameters.length === 1 || fn.type === "func_literal"));
}
