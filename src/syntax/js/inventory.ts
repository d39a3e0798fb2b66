import type { TSESTree } from "@typescript-eslint/types";
import type { MemberNode, Node, Path } from "./nodes.js";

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
export interface Inventory {
  program: Node;
  units: Unit[];
  switches: Path<TSESTree.SwitchStatement>[];
  ifs: Path<TSESTree.IfStatement>[];
  /** Only the calls that may register a tool or serve a request. */
  calls: Path<TSESTree.CallExpression>[];
  /** Only the `table[key]` and `table.get(key)` whose key may be a tool's name. */
  lookups: Path<TSESTree.MemberExpression | TSESTree.CallExpression>[];
  members: Path<MemberNode>[];
  declarations: Path<TSESTree.VariableDeclarator | TSESTree.FunctionDeclaration | TSESTree.TSEnumDeclaration>[];
  statements: Node[];
}

export function emptyInventory(program: Node): Inventory {
  return {
    program,
    units: [],
    switches: [],
    ifs: [],
    calls: [],
    lookups: [],
    members: [],
    declarations: [],
    statements: [],
  };
}
