import { append } from "../../collections.js";
import type { Span } from "../facts.js";
import { countBelow } from "../lines.js";
import type { Inventory, Unit } from "./inventory.js";
import { Names } from "./names.js";
import { ancestors, dottedName, endOf, isCall, isFunction, keyOf, lastName, memberName, startOf } from "./nodes.js";
import { stringOf, unwrap, type Node, type Path } from "./nodes.js";

/** How many names and wrappers a reference is followed through. It also ends a cycle. */
const MAX_HOPS = 8;

/** Answers questions about one file from its inventory. Each index is built on first use, which most files never reach. */
export class Module {
  readonly text: string;
  readonly inventory: Inventory;
  readonly names: Names;
  #units: Map<Node, Unit> | undefined;
  #declarations: Map<string, Inventory["declarations"]> | undefined;
  #statements: Int32Array | undefined;

  constructor(text: string, inventory: Inventory) {
    this.text = text;
    this.inventory = inventory;
    this.names = new Names(text);
  }

  statementsIn([start, end]: Span): number {
    const offsets = (this.#statements ??= Int32Array.from(this.inventory.statements, startOf).sort());
    return countBelow(offsets, end) - countBelow(offsets, start);
  }

  unitOf(node: Node): Unit | undefined {
    this.#units ??= new Map(this.inventory.units.map((unit) => [unit.path.node, unit]));
    return isFunction(node) ? this.#units.get(node) : undefined;
  }

  /** The innermost function around a node. */
  unitAround(path: Path): Unit | undefined {
    for (const { node } of ancestors(path)) if (isFunction(node)) return this.unitOf(node);
    return undefined;
  }

  /** What a name, `this.member` or `object.member` stands for in this file. Anything else stands for itself. */
  resolve(expression: Node, from: Path, hops = 0): Node {
    const node = unwrap(expression);
    const target = hops < MAX_HOPS ? this.#lookUp(node, from, hops + 1) : undefined;
    return target ? this.resolve(target, from, hops + 1) : node;
  }

  /** The function that an expression is, names, binds or wraps, as in `withRoot(async () => {})`. */
  functionOf(expression: Node, from: Path, hops = 0): Unit | undefined {
    const node = this.resolve(expression, from);
    if (!isCall(node) || hops >= MAX_HOPS) return this.unitOf(node);
    const bound = node.callee.type === "MemberExpression" && lastName(node.callee) === "bind" && node.callee.object;
    const wrapped = (bound ? [bound] : node.arguments).flatMap((inner) => this.functionOf(inner, from, hops + 1) ?? []);
    // Beside the handler, a wrapper may take small callbacks.
    return wrapped.sort((a, b) => sizeOf(b.path.node) - sizeOf(a.path.node))[0];
  }

  #lookUp(node: Node, from: Path, hops: number): Node | null | undefined {
    if (node.type === "Identifier") return this.initializerOf(node);
    if (node.type !== "MemberExpression") return undefined;
    const name = lastName(node);
    if (name === undefined || dottedName(node) === undefined) return undefined;
    const owner = node.object.type === "ThisExpression" ? selfAt(from) : this.resolve(node.object, from, hops);
    return owner && memberValue(owner, name);
  }

  /** The value or function that a name is declared with, in the smallest block around its use. */
  initializerOf(use: Node & { name: string }): Node | null | undefined {
    const visible = (this.#index().get(use.name) ?? []).filter((path) => encloses(blockOf(path), use));
    const nearest = visible.sort((a, b) => sizeOf(blockOf(a)) - sizeOf(blockOf(b)))[0]?.node;
    return nearest?.type === "VariableDeclarator" ? nearest.init : nearest;
  }

  #index(): Map<string, Inventory["declarations"]> {
    if (this.#declarations) return this.#declarations;
    this.#declarations = new Map();
    for (const path of this.inventory.declarations) {
      if (path.node.id?.type === "Identifier") append(this.#declarations, path.node.id.name, path);
    }
    return this.#declarations;
  }

  /** The string that a literal, a constant or an enum member of this file holds. */
  stringOf(expression: Node, from: Path): string | undefined {
    return stringOf(this.resolve(expression, from));
  }
}

const sizeOf = (node: Node): number => endOf(node) - startOf(node);

export function encloses(block: Node, node: Node): boolean {
  return block.type === "Program" || (startOf(block) <= startOf(node) && endOf(node) <= endOf(block));
}

export function blockOf(declaration: Path): Node {
  let path = declaration.up ?? declaration;
  while (path.up && /^(VariableDeclaration|Export\w+)$/.test(path.node.type)) path = path.up;
  return path.node;
}

/** The class body or object that `this` most likely is. */
export function selfAt(from: Path): Node | undefined {
  for (const { node, up } of [from, ...ancestors(from)]) {
    if (node.type === "ClassBody") return node;
    if (node.type === "FunctionExpression" && up?.node.type === "Property") return up.up?.node;
  }
  return undefined;
}

export function memberValue(owner: Node, name: string): Node | null | undefined {
  if (owner.type === "TSEnumDeclaration") {
    return owner.body.members.find((member) => keyOf(member.id, false) === name)?.initializer;
  }
  // The last one is the implementation of an overloaded method, and the winner among duplicate keys.
  const member = membersOf(owner).findLast((candidate) => memberName(candidate) === name);
  return member && "value" in member ? (member.value as Node | null) : undefined;
}

export function membersOf(owner: Node): readonly Node[] {
  if (owner.type === "ClassBody") return owner.body;
  return owner.type === "ObjectExpression" ? owner.properties : [];
}
