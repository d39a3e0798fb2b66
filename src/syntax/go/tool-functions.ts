import type { File } from "./file.js";
import { distinct, field, FUNCTIONS, lastName, receiverOf, typesIn, type Node } from "./nodes.js";
import { handlersOf, isMiddleware, registrationsOf } from "./registrations.js";
import { isToolMethod } from "./tool-types.js";
import type { Values } from "./values.js";

export interface ToolFunctions {
  /** Those that a tool type, a registration or the config vouches for. */
  declared: Node[];
  /** Those that only have an SDK handler's signature, as when another file registers them. */
  presumed: Node[];
}

/** The functions that are a tool's handler. `more` are further handler names, from the config. */
export function toolFunctions(file: File, values: Values, more: readonly string[]): ToolFunctions {
  const executes = file.text.includes("Execute") ? file.named("Execute") : [];
  const methods = executes.filter(
    ({ kind, declaration }) => kind === "method" && isToolMethod(declaration, file.bindings),
  );
  const declared = distinct([
    ...methods.map(({ declaration }) => declaration),
    ...registrationsOf(file, more).flatMap(({ handler }) => handlersOf(handler, values)),
    ...more.flatMap((name) => configured(file, name)),
  ]);
  return { declared, presumed: file.text.includes("CallTool") ? presumed(file, values) : [] };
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
