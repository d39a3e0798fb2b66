import type { GoBinding } from "../../syntax/go/bindings.js";
import { callOf, childrenOf, elementsOf, fieldValue, lastName, unwrap } from "../../syntax/go/nodes.js";
import type { Element, Node } from "../../syntax/go/nodes.js";
import { nameExpressionOf } from "../../syntax/go/registrations.js";
import type { GrantRow, Listing, NameList } from "../model.js";
import { brokenReference, type Reference } from "../reference.js";
import { changesTo, declaredType, evaluate, resultOf, stringOf } from "./evaluate.js";
import { locate } from "./locate.js";
import type { Program } from "./program.js";

interface Rows {
  elements: Element[];
  /** What adds to them, or takes from them, at run time. */
  unread: Node[];
}

/** A slice, a map's keys less those that are `false`, or the constants of a type. */
export function namesAt(program: Program, reference: Reference): NameList {
  const binding = locate(program, reference);
  if (binding.kind === "type") return constantsOf(program, binding, reference);
  return listing(program, binding, ({ key, value }, name) => {
    const flag = key ? evaluate(program, value) : undefined;
    if (flag?.type === "false") return [];
    return flag && callOf(flag) ? undefined : [program.namedAt(name, key ?? value)];
  });
}

/** A map from tool name to a slice of strings. */
export function grantsAt(program: Program, reference: Reference): Listing<GrantRow> {
  return listing(program, locate(program, reference), ({ key, value }, name) => {
    const { elements, unread } = rowsOf(program, value, new Set());
    const grants = elements.map((element) => stringOf(program, element.value));
    const isKnown = unread.length === 0 && grants.every((grant) => grant !== null);
    return key && [{ ...program.namedAt(name, key), grants: isKnown ? grants : null }];
  });
}

/** `read` gives the entries for one row, or undefined where they are computed. */
function listing<Entry>(
  program: Program,
  binding: GoBinding,
  read: (element: Element, name: string) => Entry[] | undefined,
): Listing<Entry> {
  const { elements, unread } = rowsOfBinding(program, binding, new Set());
  const entries = elements.flatMap((element) => {
    const name = nameIn(program, element.key ?? element.value);
    const found = name === null ? undefined : read(element, name);
    if (!found) unread.push(element.key ?? element.value);
    return found ?? [];
  });
  return {
    ...program.namedAt(binding.name.text, binding.name),
    entries,
    unread: unread.map((node) => program.siteOf(node)),
  };
}

/** A list may hold definitions in place of names. */
function nameIn(program: Program, expression: Node): string | null {
  const node = evaluate(program, expression);
  return stringOf(program, nameExpressionOf(evaluate(program, fieldValue(node, "Tool") ?? node)) ?? node);
}

function rowsOfBinding(program: Program, binding: GoBinding, seen: Set<number>): Rows {
  const { kind, name, value } = binding;
  const initial = value && (kind === "function" || kind === "method" ? resultOf(value) : value);
  const rows = initial ? rowsOf(program, initial, seen) : { elements: [], unread: [name] };
  return kind === "var" ? { ...rows, unread: [...rows.unread, ...changesTo(program, binding)] } : rows;
}

/** `seen` holds the expressions on the way here, since a list may be circular. */
function rowsOf(program: Program, expression: Node, seen: Set<number>): Rows {
  const node = evaluate(
    program,
    expression.type === "variadic_argument" ? (childrenOf(expression)[0] ?? expression) : expression,
  );
  if (seen.has(node.id)) return { elements: [], unread: [expression] };
  const within = new Set(seen).add(node.id);
  const elements = node.type === "nil" ? [] : elementsOf(node);
  if (elements) return { elements, unread: [] };
  const binding = program.values.lookUp(node);
  if (binding) return rowsOfBinding(program, binding, within);
  const call = callOf(node);
  if (!call || !/^(append|slices\.(Concat|Clone)|maps\.Clone)$/.test(call.callee.text)) {
    return { elements: [], unread: [expression] };
  }
  const parts = call.args.map((argument, index): Rows => {
    const isOne = call.callee.text === "append" && index > 0 && argument.type !== "variadic_argument";
    return isOne
      ? { elements: [{ key: undefined, value: unwrap(argument) }], unread: [] }
      : rowsOf(program, argument, within);
  });
  return { elements: parts.flatMap((part) => part.elements), unread: parts.flatMap((part) => part.unread) };
}

/** Go's enum. A constant that is no string goes by its name. */
function constantsOf(program: Program, { name: type }: GoBinding, reference: Reference): NameList {
  const bindings = program.filesWith(type, type.text).flatMap((file) => file.bindings);
  const isMember = (binding: GoBinding): boolean =>
    binding.kind === "const" &&
    binding.name.text !== "_" &&
    lastName(declaredType(binding) ?? callOf(binding.value)?.callee) === type.text;
  const entries = bindings.filter(isMember).map(({ name, value }) => ({
    ...program.namedAt(stringOf(program, value) ?? name.text, name),
    member: name.text,
  }));
  if (entries.length === 0) throw brokenReference(reference, "its package has no constant of that type");
  return { ...program.namedAt(type.text, type), entries, unread: [] };
}
