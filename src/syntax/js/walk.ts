import type { TSESTree } from "@typescript-eslint/types";
import { startOf, type MemberNode, type Node, type Path } from "./nodes.js";

export type VisitorKeys = Readonly<Record<string, readonly string[] | undefined>>;

/** Deeper trees are refused, so that the verdict never depends on how much stack there happens to be. */
export const MAX_DEPTH = 8000;

/** What ESLint counts complexity in: a function, a class field's initializer or a static block. */
export interface Unit {
  path: Path;
  outer: Unit | undefined;
  inner: Unit[];
  /** An initializer is a unit apart from the function that it may consist of. */
  initializer: boolean;
  /** Branches other than `case`, which the two variants count differently. */
  branches: number;
  cases: number;
  switches: number;
  /** Where each `await` of its own starts. */
  awaits: number[];
}

/** A node that was counted, as what, and for which unit. */
export interface Step {
  as: "branch" | "case" | "switch" | "statement";
  node: Node;
  unit: Unit;
}

/** Everything that the measures need, gathered in one pass. */
export interface Outline {
  units: Unit[];
  switches: Path<TSESTree.SwitchStatement>[];
  ifs: Path<TSESTree.IfStatement>[];
  calls: Path<TSESTree.CallExpression>[];
  members: Path<MemberNode>[];
  declarations: Path<TSESTree.VariableDeclarator | TSESTree.FunctionDeclaration | TSESTree.TSEnumDeclaration>[];
  /** Where each statement starts. */
  statements: number[];
}

type NodeType = `${Node["type"]}`;
type Role = (walk: Walk, path: Path) => void;

const branch: Role = ({ unit, trail }, { node }) => {
  unit.branches++;
  trail?.push({ as: "branch", node, unit });
};
const statement: Role = ({ outline, unit, trail }, { node }) => {
  outline.statements.push(startOf(node));
  trail?.push({ as: "statement", node, unit });
};
const keptIn =
  (list: "switches" | "ifs" | "calls" | "members" | "declarations"): Role =>
  (walk, path) =>
    (walk.outline[list] as Path[]).push(path);
const optionalLink: Role = (walk, path) => {
  if ((path.node as TSESTree.MemberExpression).optional) branch(walk, path);
};
const logicalAssignment: Role = (walk, path) => {
  const { operator } = path.node as TSESTree.AssignmentExpression;
  if (operator === "&&=" || operator === "||=" || operator === "??=") branch(walk, path);
};
const switchCase: Role = ({ unit, trail }, { node }) => {
  if (!(node as TSESTree.SwitchCase).test) return;
  unit.cases++;
  trail?.push({ as: "case", node, unit });
};
const wholeSwitch: Role = ({ unit, trail }, { node }) => {
  unit.switches++;
  trail?.push({ as: "switch", node, unit });
};
const opensUnit: Role = (walk, path) => walk.open(path, false);

/** What each kind of node counts as. Blocks, empty statements and type declarations are no statements. */
const ROLES: Partial<Record<NodeType, Role[]>> = {
  ArrowFunctionExpression: [opensUnit],
  FunctionExpression: [opensUnit],
  FunctionDeclaration: [statement, keptIn("declarations"), opensUnit],
  StaticBlock: [opensUnit],

  IfStatement: [statement, branch, keptIn("ifs")],
  ForStatement: [statement, branch],
  ForInStatement: [statement, branch],
  ForOfStatement: [statement, branch],
  WhileStatement: [statement, branch],
  DoWhileStatement: [statement, branch],
  SwitchStatement: [statement, wholeSwitch, keptIn("switches")],
  SwitchCase: [switchCase],
  CatchClause: [branch],
  ConditionalExpression: [branch],
  LogicalExpression: [branch],
  AssignmentPattern: [branch],
  AssignmentExpression: [logicalAssignment],
  MemberExpression: [optionalLink],
  CallExpression: [optionalLink, keptIn("calls")],

  // The `let i = 0` in a loop's head is part of the loop, not a statement of its own.
  VariableDeclaration: [(walk, path) => (isLoopHead(path) ? undefined : statement(walk, path))],
  ExpressionStatement: [statement],
  ReturnStatement: [statement],
  ThrowStatement: [statement],
  TryStatement: [statement],
  BreakStatement: [statement],
  ContinueStatement: [statement],
  LabeledStatement: [statement],
  WithStatement: [statement],
  DebuggerStatement: [statement],
  ClassDeclaration: [statement],

  AwaitExpression: [(walk, { node }) => walk.unit.awaits.push(startOf(node))],
  Property: [keptIn("members")],
  MethodDefinition: [keptIn("members")],
  PropertyDefinition: [keptIn("members")],
  VariableDeclarator: [keptIn("declarations")],
  TSEnumDeclaration: [keptIn("declarations")],
};

function isLoopHead({ node, up }: Path): boolean {
  const loop = up?.node as Partial<Record<"init" | "left", unknown>> | undefined;
  return loop?.init === node || loop?.left === node;
}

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

class Walk {
  readonly outline: Outline = {
    units: [],
    switches: [],
    ifs: [],
    calls: [],
    members: [],
    declarations: [],
    statements: [],
  };
  /** Starts as a stand-in for module-level code, which is no unit. */
  unit: Unit;
  readonly trail: Step[] | undefined;
  readonly #module: Unit;
  readonly #plans: Map<string, Plan>;

  constructor(program: Node, visitorKeys: VisitorKeys, trail: Step[] | undefined) {
    this.trail = trail;
    this.unit = this.#module = newUnit({ node: program, up: undefined }, undefined, false);
    this.#plans = plansFor(visitorKeys);
  }

  open(path: Path, initializer: boolean): void {
    const unit = newUnit(path, this.unit === this.#module ? undefined : this.unit, initializer);
    this.unit.inner.push(unit);
    this.outline.units.push(unit);
    this.unit = unit;
  }

  visit(node: Node, up: Path | undefined, depth: number): void {
    // A third of all nodes are names, and only a decorated parameter has anything inside.
    if (node.type === "Identifier" && !(node as Partial<TSESTree.Identifier>).decorators?.length) return;
    const plan = this.#plans.get(node.type);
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

/** The one walk over an ESTree, oxc's or ESLint's. Throws a RangeError past `MAX_DEPTH`. It fills a given `trail`. */
export function outlineOf(program: Node, visitorKeys: VisitorKeys, trail?: Step[]): Outline {
  const walk = new Walk(program, visitorKeys, trail);
  walk.visit(program, undefined, 0);
  return walk.outline;
}
