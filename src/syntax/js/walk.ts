import type { TSESTree } from "@typescript-eslint/types";
import type { Node, Path } from "./nodes.js";
import { emptyInventory, type Inventory, type Step, type Unit } from "./inventory.js";
import { ROLES, type NodeType, type Role, type Tally } from "./roles.js";

export type VisitorKeys = Readonly<Record<string, readonly string[] | undefined>>;

/** Deeper trees are refused, so that the verdict never depends on how much stack there happens to be. */
export const MAX_DEPTH = 8000;

/** Keys and nodes that hold only types or names, in which nothing is counted. */
const TYPE_KEYS = new Set(["typeAnnotation", "typeParameters", "typeArguments", "returnType", "superTypeArguments"]);
const INERT = ["Literal", "TemplateElement", "ImportDeclaration", "TSInterfaceDeclaration", "JSXText", "JSXIdentifier"];

interface Plan {
  roles: readonly Role[];
  keys: readonly string[];
}

const plansByKeys = new WeakMap<VisitorKeys, Map<string, Plan>>();

/** One look-up per node says what it counts as and where its children are. A node with neither has no plan. */
function plansFor(visitorKeys: VisitorKeys): Map<string, Plan> {
  let plans = plansByKeys.get(visitorKeys);
  if (plans) return plans;
  plans = new Map();
  for (const [type, allKeys = []] of Object.entries(visitorKeys)) {
    const plan = { roles: ROLES[type as NodeType] ?? [], keys: allKeys.filter((key) => !TYPE_KEYS.has(key)) };
    if (!INERT.includes(type) && plan.roles.length + plan.keys.length > 0) plans.set(type, plan);
  }
  plansByKeys.set(visitorKeys, plans);
  return plans;
}

class Walk implements Tally {
  readonly inventory: Inventory;
  /** Starts as a stand-in for module-level code, which is no unit. */
  unit: Unit;
  readonly trail: Step[] | undefined;
  readonly #module: Unit;
  readonly #plans: Map<string, Plan>;

  constructor(program: Node, visitorKeys: VisitorKeys, trail: Step[] | undefined) {
    this.inventory = emptyInventory(program);
    this.trail = trail;
    this.unit = this.#module = newUnit({ node: program, up: undefined }, undefined, false);
    this.#plans = plansFor(visitorKeys);
  }

  open(path: Path, initializer: boolean): void {
    const unit = newUnit(path, this.unit === this.#module ? undefined : this.unit, initializer);
    this.unit.inner.push(unit);
    this.inventory.units.push(unit);
    this.unit = unit;
  }

  visit(node: Node, up: Path | undefined, depth: number): void {
    // A third of all nodes are names, and only a decorated parameter has anything inside.
    const { type } = node;
    if (type === "Identifier" && !(node as Partial<TSESTree.Identifier>).decorators?.length) return;
    const plan = this.#plans.get(type);
    if (!plan) return;
    if (depth > MAX_DEPTH) throw new RangeError("The tree is too deep");
    const path = { node, up };
    const outer = this.unit;
    for (const role of plan.roles) role(this, path);
    for (const key of plan.keys) this.#visitChildren(path, key, depth + 1);
    this.unit = outer;
  }

  #visitChildren(path: Path, key: string, depth: number): void {
    const child = (path.node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
    if (!child) return;
    if (Array.isArray(child)) {
      for (const item of child) if (item) this.visit(item, path, depth);
      return;
    }
    // `value` is a field's last key, so this unit closes together with the field.
    if (key === "value" && path.node.type === "PropertyDefinition") this.open({ node: child, up: path }, true);
    this.visit(child, path, depth);
  }
}

function newUnit(path: Path, outer: Unit | undefined, initializer: boolean): Unit {
  return { path, outer, inner: [], initializer, branches: 0, cases: 0, switches: 0, awaits: [] };
}

/** What a node holds under one of its visitor keys. */
export function childrenOf(node: Node, key: string): Node[] {
  const held = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
  if (!held) return [];
  return Array.isArray(held) ? held.filter((child) => child !== null) : [held];
}

/** The one walk over an ESTree, oxc's or ESLint's. Throws a RangeError past `MAX_DEPTH`. It fills a given `trail`. */
export function inventoryOf(program: Node, visitorKeys: VisitorKeys, trail?: Step[]): Inventory {
  const walk = new Walk(program, visitorKeys, trail);
  walk.visit(program, undefined, 0);
  return walk.inventory;
}
