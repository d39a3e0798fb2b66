import type { Binding } from "./bindings.js";
import type { File } from "./file.js";
import { unquote } from "./lexical.js";
import { bareName, callOf, field, lastName, receiverOf, returnsOf, typesIn, unwrap, type Node } from "./nodes.js";

/** Finds the declaration of `name` or `pkg.Name`. A rule sees one file this way, and a registry the whole project. */
export type LookUp = (name: Node) => Binding | undefined;

/** Finds the methods of one name that an expression in some file could be calling. */
export type Methods = (name: Node) => readonly Binding[];

/** Follows names to what they stand for. Code may be circular, so every search remembers where it has been. */
export class Values {
  readonly lookUp: LookUp;
  readonly #methods: Methods;

  constructor(lookUp: LookUp, methods: Methods) {
    this.lookUp = lookUp;
    this.#methods = methods;
  }

  static within(file: File): Values {
    return new Values(
      (name) => (name.type.endsWith("identifier") ? file.lookUp(name) : undefined),
      (name) => file.named(name.text).filter(({ kind }) => kind === "method"),
    );
  }

  /** The expression that a name was declared with, through any further names. */
  resolve(expression: Node): Node {
    const seen = new Set<number>();
    let node = unwrap(expression);
    while (!seen.has(node.id)) {
      seen.add(node.id);
      node = unwrap(this.lookUp(node)?.value ?? node);
    }
    return node;
  }

  /** The value of a string made of literals, constants, conversions and `+`. A variable may change, and has none. */
  constant(expression: Node): string | undefined {
    return this.concatenation(expression, (node) => {
      const binding = this.lookUp(node);
      return binding?.kind === "const" ? binding.value : this.converted(node);
    });
  }

  /** Joins the literals in a sum. `expand` gives what any other part of it stands for. */
  concatenation(expression: Node, expand: (node: Node) => Node | undefined): string | undefined {
    let text = "";
    const pending = [expression];
    for (let next = pending.pop(), budget = 10_000; next; next = pending.pop()) {
      const node = unwrap(next);
      if (node.type.endsWith("string_literal")) {
        text += unquote(node.text);
        continue;
      }
      const parts =
        field(node, "operator")?.type === "+" ? [field(node, "right"), field(node, "left")] : [expand(node)];
      if (budget-- === 0 || !parts.every((part) => part !== undefined)) return undefined;
      pending.push(...parts);
    }
    return text;
  }

  /** The `x` of `string(x)` or `ToolName(x)`. */
  converted(node: Node): Node | undefined {
    const call = callOf(node);
    if (call?.args.length !== 1) return undefined;
    return call.callee.text === "string" || this.lookUp(call.callee)?.kind === "type" ? call.args[0] : undefined;
  }

  /** The function that an expression is or names: a literal, a function, or a method with its receiver. */
  functionOf(expression: Node): Node | undefined {
    const node = this.resolve(bareName(unwrap(expression)) ?? expression);
    if (node.type === "func_literal" || node.type === "function_declaration") return node;
    const [operand, name] = [field(node, "operand"), field(node, "field")];
    if (!operand || !name) return undefined;
    const methods = this.#methods(name).map(({ declaration }) => declaration);
    if (methods.length === 0) return undefined;
    const type = this.#typeOf(unwrap(operand));
    if (type !== undefined) return methods.find((method) => receiverOf(method) === type);
    return methods.length === 1 && this.#isVariable(operand) ? methods[0] : undefined;
  }

  /** The one expression that a function gives as its first result, if it has but one `return`. */
  resultOf(fn: Node | undefined): Node | undefined {
    const [only, ...others] = fn ? returnsOf(fn) : [];
    return others.length === 0 ? only?.[0] : undefined;
  }

  /** Not a package, and not a field, whose type is seldom the one that is declared nearby. */
  #isVariable(operand: Node): boolean {
    return this.lookUp(operand)?.kind === "var" || callOf(operand) !== undefined;
  }

  /** The name of an expression's type, where a declaration spells it out. */
  #typeOf(expression: Node): string | undefined {
    const binding = this.lookUp(expression);
    if (binding?.kind === "type") return binding.name.text;
    if (binding?.type) return lastName(binding.type);
    const node = this.resolve(expression);
    if (node.type === "composite_literal") return lastName(field(node, "type"));
    if (node.type === "selector_expression") return this.#typeOfField(node);
    const call = callOf(node);
    if (call?.callee.text === "new") return lastName(call.args[0]);
    return lastName(typesIn(field(call && this.lookUp(call.callee)?.value, "result"))[0]);
  }

  #typeOfField(selector: Node): string | undefined {
    const operand = field(selector, "operand");
    const type = bareName(operand && this.lookUp(operand)?.type);
    const fields = (type && this.lookUp(type))?.type?.descendantsOfType("field_declaration");
    const name = lastName(selector);
    return lastName(
      field(
        fields?.find((one) => field(one, "name")?.text === name),
        "type",
      ),
    );
  }
}
