import type { ConfigVersion } from "../../version.js";
import type { GoBinding } from "./bindings.js";
import type { File } from "./file.js";
import { unquote } from "./lexical.js";
import {
  bareName,
  callOf,
  field,
  fieldsOf,
  isString,
  lastName,
  namesOf,
  receiverOf,
  typesIn,
  unwrap,
} from "./nodes.js";
import type { Node } from "./nodes.js";

/** Finds the declaration of `name` or `pkg.Name`. A rule sees one file this way, and a registry the whole project. */
export type LookUp = (name: Node) => GoBinding | undefined;

/** Finds the methods of one name, of any receiver. `type` says where to look, if it is known. */
export type Methods = (name: Node, type: Node | undefined) => readonly GoBinding[];

/** Follows names to what they stand for. Code may be circular, so every search remembers where it has been. */
export class Values {
  readonly version: ConfigVersion;
  readonly lookUp: LookUp;
  readonly #methods: Methods;

  constructor(version: ConfigVersion, lookUp: LookUp, methods: Methods) {
    this.version = version;
    this.lookUp = lookUp;
    this.#methods = methods;
  }

  static within(file: File): Values {
    return new Values(
      file.version,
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
      if (isString(node)) {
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
    const [only, ...others] = this.methodsOf(node);
    const operand = field(node, "operand");
    if (!only || !operand || others.length > 0) return undefined;
    // A method of the same name nearby is a fair guess for a variable, but not for a package or a field.
    const isValue = this.lookUp(operand)?.kind === "var" || callOf(operand) !== undefined;
    return isValue || this.typeOf(operand) ? only : undefined;
  }

  /** The methods that `x.name` may be. Where the type of `x` is unknown, that is all of the name. */
  methodsOf(selector: Node): Node[] {
    const operand = field(selector, "operand");
    const name = field(selector, "field");
    if (!operand || !name) return [];
    const type = this.typeOf(operand);
    const methods = this.#methods(name, type).map(({ declaration }) => declaration);
    return type ? methods.filter((method) => receiverOf(method) === lastName(type)) : methods;
  }

  /** The name of an expression's type, where a declaration spells it out. */
  typeOf(expression: Node): Node | undefined {
    const binding = this.lookUp(unwrap(expression));
    if (binding?.kind === "type") return binding.name;
    if (binding?.type) return bareName(binding.type);
    const node = this.resolve(expression);
    if (node.type === "selector_expression") return this.#typeOfField(node);
    const call = callOf(node);
    if (!call) return node.type === "composite_literal" ? bareName(field(node, "type")) : undefined;
    const [result] = call.callee.text === "new" ? call.args : typesIn(field(this.lookUp(call.callee)?.value, "result"));
    return bareName(result);
  }

  #typeOfField(selector: Node): Node | undefined {
    const operand = field(selector, "operand");
    const owner = bareName(operand && this.lookUp(operand)?.type);
    const fields = fieldsOf(owner && this.lookUp(owner)?.type);
    const declared = fields.find((one) => namesOf(one).some(({ text }) => text === lastName(selector)));
    return bareName(field(declared, "type"));
  }
}
