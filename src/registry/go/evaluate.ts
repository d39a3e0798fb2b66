import type { GoBinding } from "../../syntax/go/bindings.js";
import { CALLS, callOf, childrenOf, field, lastName, returnsOf, typesIn, unwrap } from "../../syntax/go/nodes.js";
import type { Node } from "../../syntax/go/nodes.js";
import type { Tag } from "../model.js";
import type { Program } from "./program.js";

/** What an expression stands for, one step on: a constant, a variable that never changes, a conversion or a getter. */
function expand(program: Program, node: Node): Node | undefined {
  const { values } = program;
  const binding = values.lookUp(node);
  if (binding?.kind === "const") return binding.value;
  if (binding?.kind === "var") return changesTo(program, binding).length === 0 ? binding.value : undefined;
  const call = callOf(node);
  const fn = call && values.functionOf(call.callee);
  return fn ? resultOf(fn) : values.converted(node);
}

/** Expands an expression as far as it goes. */
export function evaluate(program: Program, expression: Node): Node {
  const seen = new Set<number>();
  let node = unwrap(expression);
  while (!seen.has(node.id)) {
    seen.add(node.id);
    node = unwrap(expand(program, node) ?? node);
  }
  return node;
}

/** What a function with one result and one `return` gives. */
export function resultOf(fn: Node): Node | undefined {
  const [only, ...others] = returnsOf(fn);
  return others.length === 0 && typesIn(field(fn, "result")).length === 1 ? only?.[0] : undefined;
}

/** Null where it is computed at run time. */
export function stringOf(program: Program, expression: Node | undefined): string | null {
  return (expression && program.values.concatenation(expression, (node) => expand(program, node))) ?? null;
}

/** A constant goes by its name, by that name less its type's (`Edit` for `KindEdit`), and by its value. */
export function tagOf(program: Program, expression: Node | undefined): Tag | null {
  if (!expression) return null;
  const value = literalOf(program, expression);
  const constant = program.values.lookUp(unwrap(expression));
  if (constant?.kind !== "const") return value === undefined ? null : [value];
  const name = constant.name.text;
  const prefix = lastName(declaredType(constant)) ?? "";
  const short = name.toLowerCase().startsWith(prefix.toLowerCase()) ? name.slice(prefix.length) : name;
  return [...new Set([short || name, name, ...(value === undefined ? [] : [value])])];
}

function literalOf(program: Program, expression: Node): Tag[number] | undefined {
  // An optional flag is a pointer, which takes a call to make: `new(true)`, `mcp.ToBoolPtr(true)`.
  const call = callOf(unwrap(expression));
  const [pointee] = call?.args.length === 1 && /^new$|ptr|bool/i.test(call.callee.text) ? call.args : [];
  const node = evaluate(program, pointee ?? expression);
  if (node.text === "true" || node.text === "false") return node.text === "true";
  if (node.type === "int_literal") return Number(node.text.replaceAll("_", ""));
  return node.type === "nil" ? null : (stringOf(program, node) ?? undefined);
}

/** In a `const` group, a line with no value repeats the type of the last line that has one. */
export function declaredType({ declaration }: GoBinding): Node | undefined {
  let line: Node | null = declaration;
  while (line && !field(line, "value")) line = line.previousNamedSibling;
  return field(line ?? undefined, "type");
}

/** The statements in a variable's package that assign to it, or to an element of it, or delete one. */
export function changesTo(program: Program, { name }: GoBinding): Node[] {
  const home = program.fileOf(name);
  const isLocal = home.functionsAround(name).length > 0;
  const scopes = isLocal ? [home.declarationAround(name)] : program.filesWith(name, name.text).map(({ root }) => root);
  const isIt = (target: Node): boolean => {
    const variable = target.type === "index_expression" ? (field(target, "operand") ?? target) : target;
    return variable.text === name.text && program.values.lookUp(variable)?.name.id === name.id;
  };
  const candidates = scopes.flatMap((scope) => scope.descendantsOfType(["assignment_statement", ...CALLS]));
  return candidates.filter((node) => targetsOf(node).some(isIt));
}

function targetsOf(node: Node): Node[] {
  if (node.type === "assignment_statement") return childrenOf(field(node, "left"));
  return /^(delete|clear|maps\.(Copy|Insert|DeleteFunc))\(/.test(node.text)
    ? (callOf(node)?.args.slice(0, 1) ?? [])
    : [];
}
