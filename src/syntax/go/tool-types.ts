import type { GoBinding } from "./bindings.js";
import { takesInputAndAnswers } from "./constructors.js";
import type { File } from "./file.js";
import { field, fieldsOf, lastName, namesOf, receiverOf, returnsOf, typesIn, type Node } from "./nodes.js";
import { hasToolShape, isToolTypeName } from "./registrations.js";
import { stylesOf } from "./styles.js";

const JSON_ARGUMENTS = /^((\w+\.)?RawMessage|map\[string\](any|interface\{\}))$/;
const TOOL_TRAFFIC = /CallTool|Tool(Call|Request|Input|Result|Response|Output)/;

/** The methods that would run a tool, were their type one. A type has one at most: the first by the order of the styles. */
export function runningMethodsIn(file: File): Node[] {
  const names = stylesOf("method", file.version).flatMap((style) => style.names);
  const methods = names
    .flatMap((name) => (file.text.includes(name) ? file.named(name) : []))
    .filter(
      ({ kind, name, declaration }) => kind === "method" && (name.text === "Execute" || answersInput(declaration)),
    )
    .map(({ declaration }) => declaration);
  return methods.filter((method) => methods.find((each) => receiverOf(each) === receiverOf(method)) === method);
}

/** Servers, clients and commands have a `Run` or a `Call` too. */
function answersInput(method: Node): boolean {
  const isCaller = /Client|Server|Session|Registry|Manager|Agent$|Runner/i.test(receiverOf(method) ?? "");
  return !isCaller && takesInputAndAnswers(method);
}

/** A type that passes on the name of whatever it wraps implements the interface for any tool, and is none. */
export function isAdapter(method: Node, file: File): boolean {
  if (file.version < 2) return false;
  const naming = file.named("Name").find(({ declaration }) => receiverOf(declaration) === receiverOf(method));
  const name = (naming && returnsOf(naming.declaration)[0]?.[0]?.text) ?? "";
  const isField =
    /^\w+\.\w+$/.test(name) && /adapter|wrapper|proxy|bridge|remote|dynamic/i.test(receiverOf(method) ?? "");
  return isField || /\w\.\w+\.(Get)?Name\b/.test(name);
}

/** Tells a tool's method from that of a command, a template or a query. `bindings` are the declarations in sight. */
export function isToolMethod(method: Node, bindings: readonly GoBinding[]): boolean {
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
  const parameters = typesIn(field(method, "parameters"));
  const results = typesIn(field(method, "result"));
  if ([...parameters, ...results].some(({ text }) => TOOL_TRAFFIC.test(text))) return true;
  const [context, input, ...others] = parameters;
  const answers = results.some(({ text }) => text !== "error");
  return lastName(context) === "Context" && JSON_ARGUMENTS.test(input?.text ?? "") && others.length === 0 && answers;
}

/** `var _ Tool = (*Search)(nil)`. */
function assertsTool({ name, type, value }: GoBinding, asserted: string | undefined): boolean {
  if (name.text !== "_" || !isToolTypeName(lastName(type))) return false;
  return value?.descendantsOfType(["identifier", "type_identifier"]).some(({ text }) => text === asserted) ?? false;
}
