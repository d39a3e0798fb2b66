import type { Span } from "../facts.js";
import type { File } from "./file.js";
import { callOf, childrenOf, field, lastName, namesOf, receiverOf, spanOf, typesIn, type Node } from "./nodes.js";
import { fromCall, nameExpressionOf } from "./registrations.js";
import type { Values } from "./values.js";

// Names are stored in baselines, so how they are made is a stable contract.

const ARGUMENT_LENGTH = 40;
const PASSES_VALUE_ON = /^(argument_list|literal_element|(call|type_conversion|parenthesized)_expression)$/;

/** As gocyclo spells it: `Name`, `(T).Name` or `(*T).Name`, with no type parameters. */
export function declaredName(fn: Node): string {
  const name = field(fn, "name")?.text ?? "";
  const [receiver] = typesIn(field(fn, "receiver"));
  return receiver ? `(${/^[\s(]*\*/.test(receiver.text) ? "*" : ""}${receiverOf(fn) ?? ""}).${name}` : name;
}

/** A literal is named within the functions around it: `main.AddTool("search")`, `newHandler.<anonymous>`. */
export function qualifiedName(fn: Node, file: File, values: Values): string {
  const functions = [fn, ...file.functionsAround(fn)].reverse();
  return functions.map((one) => ownName(one, values)).join(".");
}

/** What a literal is assigned to, also through calls, or else the call that receives it. */
export function ownName(fn: Node, values: Values): string {
  if (fn.type !== "func_literal") return declaredName(fn);
  let received: string | undefined;
  for (let node = fn, parent = fn.parent; parent; node = parent, parent = parent.parent) {
    const name = registeredName(parent, values) ?? assignedName(parent, node, values);
    if (name !== undefined) return name;
    if (!PASSES_VALUE_ON.test(parent.type)) break;
    received ??= lastName(callOf(parent)?.callee);
  }
  return received === undefined ? "<anonymous>" : `${received}()`;
}

function registeredName(call: Node, values: Values): string | undefined {
  const registration = fromCall(call, values);
  return registration && withToolName(lastName(field(call, "function")) ?? "", registration.tool, values);
}

function assignedName(parent: Node, value: Node, values: Values): string | undefined {
  if (parent.type === "keyed_element") return keyName(parent, values);
  const statement = parent.type === "expression_list" ? parent.parent : null;
  if (!statement) return undefined;
  const targets = [...namesOf(statement), ...childrenOf(field(statement, "left"))];
  return lastName(targets[childrenOf(parent).findIndex(({ id }) => id === value.id)]);
}

/** A field beside a tool's name keeps that name, as a call does: `Handler("search")`. */
function keyName(element: Node, values: Values): string | undefined {
  const [key] = childrenOf(field(element, "key"));
  const literal = element.parent;
  if (!key || !literal) return undefined;
  if (key.type !== "identifier") return values.constant(key) ?? lastName(key);
  const tool = childrenOf(literal).find((sibling) => field(sibling, "key")?.text === "Tool");
  return withToolName(key.text, field(tool, "value") ?? literal, values).replace(/\(\)$/, "");
}

function withToolName(holder: string, tool: Node, values: Values): string {
  const expression = nameExpressionOf(values.resolve(tool));
  const name = values.constant(expression ?? tool);
  if (name !== undefined) return `${holder}("${Array.from(name).slice(0, ARGUMENT_LENGTH).join("")}")`;
  return `${holder}(${lastName(expression ?? tool) ?? ""})`;
}

/** What to underline for a function: its name, or else its signature. */
export function headOf(fn: Node): Span {
  const name = field(fn, "name");
  return name ? spanOf(name) : [fn.startIndex, field(fn, "body")?.startIndex ?? fn.endIndex];
}
