import type { Span } from "../facts.js";
import { childrenOf, field, FUNCTIONS, namesOf, statementsOf, type Node } from "./nodes.js";

/** A name, and what its declaration says of it. */
export interface GoBinding {
  name: Node;
  kind: "function" | "method" | "type" | "const" | "var";
  /** The function, the `type`, `var` or `const` line, the `:=` or the parameter. */
  declaration: Node;
  type?: Node | undefined;
  /** A function is its own value. Each name in `a, b := f()` has the call. */
  value?: Node | undefined;
}

export interface LocalBinding extends GoBinding {
  visible: Span;
}

const SCOPES = [
  ...FUNCTIONS,
  ...["block", "expression_case", "type_case", "communication_case", "default_case"],
  ...["if_statement", "for_statement", "expression_switch_statement", "type_switch_statement"],
];

/** The names that one declaration or statement introduces. */
export function bindingsOf(node: Node): GoBinding[] {
  switch (node.type) {
    case "function_declaration":
      return namesOf(node).map((name) => ({ name, kind: "function", declaration: node, value: node }));
    case "method_declaration":
      return namesOf(node).map((name) => ({ name, kind: "method", declaration: node, value: node }));
    case "type_spec":
    case "type_alias":
      return namesOf(node).map((name) => ({ name, kind: "type", declaration: node, type: field(node, "type") }));
    case "const_spec":
    case "var_spec":
    case "parameter_declaration":
    case "variadic_parameter_declaration":
      return variables(node, namesOf(node), field(node, "value"));
    case "short_var_declaration":
      return variables(node, childrenOf(field(node, "left")), field(node, "right"));
    case "range_clause":
    case "receive_statement":
      return variables(node, childrenOf(field(node, "left")), undefined);
    default:
      return /_declaration$|^(var_spec_list|parameter_list|for_clause)$/.test(node.type)
        ? childrenOf(node).flatMap(bindingsOf)
        : [];
  }
}

function variables(declaration: Node, names: Node[], list: Node | undefined): GoBinding[] {
  const values = childrenOf(list);
  const kind = declaration.type === "const_spec" ? "const" : "var";
  const type = field(declaration, "type");
  return names.map((name, index) => ({ name, kind, declaration, type, value: values[index] ?? values[0] }));
}

/** Every name that is declared inside a top-level declaration. */
export function localsOf(declaration: Node): LocalBinding[] {
  return declaration
    .descendantsOfType(SCOPES)
    .flatMap((scope) =>
      [...childrenOf(scope), ...statementsOf(scope)]
        .flatMap(bindingsOf)
        .map((binding): LocalBinding => ({ ...binding, visible: [binding.declaration.endIndex, scope.endIndex] })),
    );
}
