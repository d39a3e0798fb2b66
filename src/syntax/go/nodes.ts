import type { Node } from "web-tree-sitter";
import type { Span } from "../facts.js";

// Each look-up gives a new object, so nodes are told apart by `id`. `parent` searches from the root: use it sparingly.
export type { Node };

export const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];

export const spanOf = (node: Node): Span => [node.startIndex, node.endIndex];

export const field = (node: Node | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

/** The named children, without the comments that may stand between any two. */
export const childrenOf = (node: Node | undefined): Node[] =>
  node?.namedChildren.filter((child) => child.type !== "comment") ?? [];

export const isString = (node: Node | undefined): boolean => node?.type.endsWith("string_literal") ?? false;

export const contains = (outer: Node, inner: Node): boolean =>
  outer.startIndex <= inner.startIndex && inner.startIndex < outer.endIndex;

export const distinct = (nodes: readonly Node[]): Node[] => [...new Map(nodes.map((node) => [node.id, node])).values()];

/** The names that a parameter, a field or a `var` or `const` line declares. */
export const namesOf = (node: Node): Node[] => node.childrenForFieldName("name").filter((name) => name.isNamed);

/** The field declarations of a struct type. One with no name is embedded. */
export const fieldsOf = (type: Node | undefined): Node[] =>
  type?.type === "struct_type" ? childrenOf(childrenOf(type)[0]) : [];

/** The statements of a block or a `case`. */
export const statementsOf = (node: Node | undefined): Node[] =>
  childrenOf(childrenOf(node).find((child) => child.type === "statement_list"));

/** Sees through brackets, `&` and `*`. */
export function unwrap(expression: Node): Node {
  for (let node = expression; ;) {
    const { type } = node;
    const isPointer = type === "unary_expression" && /^[&*]/.test(node.text);
    const [inner] =
      isPointer || type === "parenthesized_expression" || type === "literal_element" ? childrenOf(node) : [];
    if (!inner) return node;
    node = inner;
  }
}

/** The part of a type or an expression that spells its name: `pkg.Set` in `*pkg.Set[T]`. */
export function bareName(start: Node | undefined): Node | undefined {
  let node = start;
  while (node && /^(pointer|parenthesized|generic)_type$|^(index|type_instantiation)_expression$/.test(node.type)) {
    node = childrenOf(node)[0];
  }
  return node;
}

/** `Name` for `req.Params.Name`, `Set` for `*pkg.Set[T]`, and nothing for what is no name. */
export function lastName(expression: Node | undefined): string | undefined {
  const node = bareName(expression);
  if (node?.type === "selector_expression") return field(node, "field")?.text;
  if (node?.type === "qualified_type") return field(node, "name")?.text;
  return node?.type.endsWith("identifier") ? node.text : undefined;
}

export interface GoCall {
  callee: Node;
  args: Node[];
}

/** The grammar cannot tell `wrap[T](x)` from a conversion, so conversions are calls too. */
export const CALLS = ["call_expression", "type_conversion_expression"];

export function callOf(node: Node | undefined): GoCall | undefined {
  if (!node || !CALLS.includes(node.type)) return undefined;
  const callee = field(node, "function") ?? field(node, "type");
  const operand = field(node, "operand");
  return callee && { callee, args: operand ? [operand] : childrenOf(field(node, "arguments")) };
}

export interface Element {
  key: Node | undefined;
  value: Node;
}

/** What stands between the braces of a composite literal, with or without its type. Undefined for any other node. */
export function elementsOf(node: Node): Element[] | undefined {
  const body = node.type === "composite_literal" ? field(node, "body") : node;
  if (body?.type !== "literal_value") return undefined;
  return childrenOf(body).map((element) => {
    const key = field(element, "key");
    return { key: key && unwrap(key), value: unwrap(field(element, "value") ?? element) };
  });
}

export function fieldValue(literal: Node, name: string): Node | undefined {
  return elementsOf(literal)?.find(({ key }) => key?.text === name)?.value;
}

/** The type of each parameter, or of each result. `a, b int` gives two. */
export function typesIn(list: Node | undefined): Node[] {
  if (list?.type !== "parameter_list") return list ? [list] : [];
  return childrenOf(list).flatMap((parameter) =>
    Array<Node>(namesOf(parameter).length || 1).fill(field(parameter, "type") ?? parameter),
  );
}

/** The name of a method's type, without `*` or type parameters. */
export const receiverOf = (method: Node): string | undefined => lastName(typesIn(field(method, "receiver"))[0]);

/** What a function's own `return` statements give, one list for each. */
export function returnsOf(fn: Node): Node[][] {
  const returns: Node[][] = [];
  let nestedUntil = 0;
  for (const node of field(fn, "body")?.descendantsOfType(["return_statement", "func_literal"]) ?? []) {
    if (node.startIndex < nestedUntil) continue;
    if (node.type === "func_literal") nestedUntil = node.endIndex;
    else returns.push(childrenOf(childrenOf(node)[0]));
  }
  return returns;
}
