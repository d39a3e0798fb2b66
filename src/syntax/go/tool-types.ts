import type { Binding } from "./bindings.js";
import { field, fieldsOf, lastName, namesOf, receiverOf, typesIn, type Node } from "./nodes.js";
import { hasToolShape, isToolTypeName } from "./registrations.js";

const JSON_ARGUMENTS = /^((\w+\.)?RawMessage|map\[string\](any|interface\{\}))$/;
const TOOL_TRAFFIC = /CallTool|Tool(Call|Request|Input|Result|Response|Output)/;

/** Tells a tool's method from that of a command, a template or a query. `bindings` are the declarations in sight. */
export function isToolMethod(method: Node, bindings: readonly Binding[]): boolean {
  const type = receiverOf(method);
  if (isToolTypeName(type) || hasToolSignature(method)) return true;
  const declared = bindings.find(({ kind, name }) => kind === "type" && name.text === type);
  const fields = fieldsOf(declared?.type);
  const embedded = fields.filter((one) => namesOf(one).length === 0).map((one) => lastName(field(one, "type")));
  const methods = bindings.filter(({ kind, declaration }) => kind === "method" && receiverOf(declaration) === type);
  const members = [...methods.map(({ name }) => name), ...fields.flatMap(namesOf)].map((name) => name.text);
  return hasToolShape(members) || embedded.some(isToolTypeName) || bindings.some((one) => assertsTool(one, type));
}

/** A type's other methods may be in another file, so `(ctx, arguments as JSON) result` is evidence by itself. */
function hasToolSignature(method: Node): boolean {
  const [parameters, results] = [typesIn(field(method, "parameters")), typesIn(field(method, "result"))];
  if ([...parameters, ...results].some(({ text }) => TOOL_TRAFFIC.test(text))) return true;
  const [context, input, ...others] = parameters;
  const answers = results.some(({ text }) => text !== "error");
  return lastName(context) === "Context" && JSON_ARGUMENTS.test(input?.text ?? "") && others.length === 0 && answers;
}

/** `var _ Tool = (*Search)(nil)`. */
function assertsTool({ name, type, value }: Binding, asserted: string | undefined): boolean {
  if (name.text !== "_" || !isToolTypeName(lastName(type))) return false;
  return value?.descendantsOfType(["identifier", "type_identifier"]).some(({ text }) => text === asserted) ?? false;
}
