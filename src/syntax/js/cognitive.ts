import type { TSESTree } from "@typescript-eslint/types";
import type { Mark } from "../facts.js";
import { markOf } from "./dissector.js";
import { isCast } from "./facts-of-types.js";
import { isFunction, startOf, type Node } from "./nodes.js";
import { childrenOf, type VisitorKeys } from "./walk.js";

/** What adds 1, and 1 more for each level of nesting, with the keys of its parts that lie one level deeper. */
const STRUCTURES: Partial<Record<string, readonly string[]>> = {
  IfStatement: ["consequent", "alternate"],
  ConditionalExpression: ["consequent", "alternate"],
  SwitchStatement: ["cases"],
  ForStatement: ["body"],
  ForInStatement: ["body"],
  ForOfStatement: ["body"],
  WhileStatement: ["body"],
  DoWhileStatement: ["body"],
  CatchClause: ["body"],
};

/** What adds to the cognitive complexity of a function. A function inside it is counted on its own. */
export function cognitiveMarks(fn: Node, text: string, visitorKeys: VisitorKeys): Mark[] {
  const reader = new Reader(text, visitorKeys);
  reader.visitChildren(fn, 0);
  return reader.marks;
}

class Reader {
  readonly marks: Mark[] = [];
  readonly #text: string;
  readonly #visitorKeys: VisitorKeys;

  constructor(text: string, visitorKeys: VisitorKeys) {
    this.#text = text;
    this.#visitorKeys = visitorKeys;
  }

  visitChildren(node: Node, nesting: number): void {
    const deeper = STRUCTURES[node.type];
    for (const key of this.#visitorKeys[node.type] ?? []) {
      for (const child of childrenOf(node, key)) {
        if (node.type === "IfStatement" && key === "alternate") this.#visitElse(child, node, nesting);
        else this.#visit(child, node, deeper?.includes(key) ? nesting + 1 : nesting);
      }
    }
  }

  #visit(found: Node, parent: Node, nesting: number): void {
    const node = withoutCasts(found);
    if (isFunction(node)) return;
    if (node.type === "LogicalExpression") {
      this.#visitOperators(node, parent, nesting);
      return;
    }
    if (STRUCTURES[node.type]) this.marks.push({ ...markOf(node, this.#text), nesting });
    if ((node.type === "BreakStatement" || node.type === "ContinueStatement") && node.label) {
      this.marks.push(markOf(node, this.#text));
    }
    this.visitChildren(node, nesting);
  }

  /** An `else` pays nothing for its nesting, which its `if` has paid for. */
  #visitElse(node: Node, owner: TSESTree.IfStatement, nesting: number): void {
    if (node.type === "IfStatement") {
      this.marks.push({ at: startOf(node), kind: "else if" });
      this.visitChildren(node, nesting);
    } else {
      this.marks.push({ at: this.#text.lastIndexOf("else", startOf(node) - 1), kind: "else" });
      this.#visit(node, owner, nesting + 1);
    }
  }

  /** Each unbroken run of `&&` adds 1. `||` and `??` add nothing, though they break a run. */
  #visitOperators(root: TSESTree.LogicalExpression, parent: Node, nesting: number): void {
    const chain: Chain = { operators: [], operands: [] };
    flatten(root, chain);
    const { operators, operands } = chain;
    if (parent.type !== "JSXExpressionContainer" || !isPlainCondition(chain)) {
      const starts = operators.filter(({ operator }, at) => operator === "&&" && operators[at - 1]?.operator !== "&&");
      for (const node of starts) this.marks.push(markOf(node, this.#text));
    }
    for (const operand of operands) this.#visit(operand, root, nesting);
  }
}

/** A logical expression from left to right, whatever its brackets. */
interface Chain {
  operators: TSESTree.LogicalExpression[];
  operands: Node[];
}

function flatten(expression: Node, chain: Chain): void {
  const node = withoutCasts(expression);
  if (node.type !== "LogicalExpression") {
    chain.operands.push(node);
    return;
  }
  flatten(node.left, chain);
  chain.operators.push(node);
  flatten(node.right, chain);
}

/** `{ready && <List />}` is how JSX spells an optional child, and is free. */
function isPlainCondition({ operators, operands }: Chain): boolean {
  return (
    operators.every(({ operator }) => operator === "&&") &&
    !operands.some(({ type }) => type === "ConditionalExpression")
  );
}

function withoutCasts(node: Node): Node {
  return isCast(node) || node.type === "TSNonNullExpression" ? withoutCasts(node.expression) : node;
}
