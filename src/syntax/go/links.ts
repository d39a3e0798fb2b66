import { RESULT, type Claim, type Imported, type LabelValue } from "../tool-facts.js";
import type { File } from "./file.js";
import { bareName, callOf, field, lastName, receiverOf, returnsOf, unwrap, type Node } from "./nodes.js";
import { handlersOf } from "./registrations.js";
import type { Values } from "./values.js";

/** What a name that this file does not declare may be: a declaration of its package, or of an imported one. */
export function importOf(expression: Node, file: File, values: Values): Imported | undefined {
  const node = values.resolve(bareName(unwrap(expression)) ?? expression);
  if (node.type === "identifier" || node.type === "type_identifier") {
    return values.lookUp(node) || node.text === "nil" ? undefined : { specifier: "", path: [node.text] };
  }
  const operand = field(node, "operand") ?? field(node, "package");
  const name = lastName(node);
  if (!operand || name === undefined) return undefined;
  const specifier = values.lookUp(operand) ? undefined : file.imports.get(operand.text);
  if (specifier !== undefined) return { specifier, path: [name] };
  const type = values.typeOf(operand);
  const home = type && (importOf(type, file, values) ?? { specifier: "", path: [lastName(type) ?? ""] });
  return home && { specifier: home.specifier, path: [...home.path, name] };
}

/** The handlers in other files that an argument leads to, through wrappers and factories. */
export function importedHandlers(expression: Node, file: File, values: Values): Imported[] {
  const node = values.resolve(expression);
  const call = callOf(node);
  if (!call) return [importOf(node, file, values) ?? []].flat();
  const wrapped = call.args.filter((argument) => /handle/i.test(lastName(argument) ?? ""));
  const factory = importOf(call.callee, file, values);
  if (wrapped.length > 0 || !factory) return wrapped.flatMap((argument) => importOf(argument, file, values) ?? []);
  return [{ ...factory, path: [...factory.path, RESULT] }];
}

/** The functions that other files take for handlers. */
export function claimedHandlers(claims: readonly Claim[], file: File, values: Values): Node[] {
  return claims
    .filter(({ role }) => role === "handler")
    .flatMap(({ path }) => {
      const made = path.at(-1) === RESULT;
      const declared = declaredAt(made ? path.slice(0, -1) : path, file);
      const fn = declared?.type === "method_declaration" ? declared : declared && values.functionOf(declared);
      if (!fn || !made) return fn ?? [];
      return returnsOf(fn).flatMap((results) => results.flatMap((result) => handlersOf(result, values)));
    });
}

export function claimedLabels(claims: readonly Claim[], file: File, values: Values): [string, LabelValue][] {
  return claims
    .filter(({ role }) => role === "label")
    .map(({ path }) => {
      const constant = file.named(path.join(".")).find(({ kind }) => kind === "const")?.value;
      const onward = constant && importOf(constant, file, values);
      return [path.join("."), (constant && values.constant(constant)) ?? (onward ? [onward] : [])];
    });
}

/** The value at `[name]`, or the method at `[type, name]`. */
function declaredAt([first = "", method]: readonly string[], file: File): Node | undefined {
  if (method === undefined) return file.named(first).find(({ kind }) => kind !== "method")?.value;
  return file.named(method).find(({ declaration }) => receiverOf(declaration) === first)?.declaration;
}
