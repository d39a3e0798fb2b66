import type { TSESTree } from "@typescript-eslint/types";
import type { Inventory, Step, Unit } from "./inventory.js";
import { lastName, startOf, type Node, type Path } from "./nodes.js";

/** What a walk has found so far, and where it is. */
export interface Tally {
  readonly inventory: Inventory;
  readonly unit: Unit;
  readonly trail: Step[] | undefined;
  /** Starts a unit, which lasts until the walk leaves the current node. */
  open(path: Path, initializer: boolean): void;
}

export type NodeType = `${Node["type"]}`;
export type Role = (walk: Tally, path: Path) => void;

const branch: Role = ({ unit, trail }, { node }) => {
  unit.branches++;
  trail?.push({ as: "branch", node, unit });
};
const statement: Role = ({ inventory, unit, trail }, { node }) => {
  inventory.statements.push(node);
  trail?.push({ as: "statement", node, unit });
};
const keptIn =
  (list: "switches" | "ifs" | "members" | "declarations"): Role =>
  (walk, path) =>
    (walk.inventory[list] as Path[]).push(path);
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
const servingCall: Role = ({ inventory }, path) => {
  const call = path as Path<TSESTree.CallExpression>;
  const [first, second] = call.node.arguments;
  if (!first) return;
  const name = lastName(call.node.callee) ?? "";
  if (second || name.endsWith("ool") || name.endsWith("OOL")) inventory.calls.push(call);
  else if (name === "get" && mayNameTool(first)) inventory.lookups.push(call);
};
const computedAccess: Role = ({ inventory }, path) => {
  const access = path as Path<TSESTree.MemberExpression>;
  if (access.node.computed && mayNameTool(access.node.property)) inventory.lookups.push(access);
};
const opensUnit: Role = (walk, path) => walk.open(path, false);

/** What each kind of node counts as. Blocks, empty statements and type declarations are no statements. */
export const ROLES: Partial<Record<NodeType, Role[]>> = {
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
  MemberExpression: [optionalLink, computedAccess],
  CallExpression: [optionalLink, servingCall],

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

function mayNameTool(key: Node): boolean {
  return /(name|tool)$/i.test(lastName(key) ?? "");
}

function isLoopHead({ node, up }: Path): boolean {
  const loop = up?.node as Partial<Record<"init" | "left", unknown>> | undefined;
  return loop?.init === node || loop?.left === node;
}
