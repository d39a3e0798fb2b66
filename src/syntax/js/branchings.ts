import type { TSESTree } from "@typescript-eslint/types";
import { append } from "../../collections.js";
import type { Span } from "../facts.js";
import type { Unit } from "./inventory.js";
import type { Module } from "./module.js";
import { dottedName, endOf, lastName, sourceOf, spanOf, startOf, stringOf, unwrap } from "./nodes.js";
import type { Node, Path } from "./nodes.js";
import { stepsOf } from "./results.js";

export interface Label {
  /** Its value where this file has that, and else its source text. */
  name: string;
  head: Span;
  node: Node;
}

/** The code that runs for some labels. `default` and a last `else` are no arms. */
export interface Arm {
  path: Path;
  labels: Label[];
  tested: Node;
  body: readonly Node[];
  span: Span;
}

/** A choice among labels by one value: a `switch`, or the `if`s of one function that test the same thing. */
export interface Branching {
  kind: "switch" | "ifs" | "guard";
  path: Path;
  unit: Unit | undefined;
  tested: Node;
  arms: Arm[];
}

interface Equality {
  tested: Node;
  label: Node;
}

export function branchingsOf(module: Module): Branching[] {
  return [...module.inventory.switches.map((path) => fromSwitch(module, path)), ...fromIfs(module)];
}

function fromSwitch(module: Module, path: Path<TSESTree.SwitchStatement>): Branching {
  const arms: Arm[] = [];
  let labels: Label[] = [];
  for (const clause of path.node.cases) {
    const { test, consequent: body } = clause;
    if (test) labels.push({ name: labelOf(module, test, path), head: [startOf(clause), endOf(test)], node: test });
    if (body.length === 0 && clause !== path.node.cases.at(-1)) continue;
    const span: Span = [body[0] ? startOf(body[0]) : endOf(clause), endOf(clause)];
    if (labels.length > 0) arms.push({ path, labels, tested: path.node.discriminant, body, span });
    labels = [];
  }
  return { kind: "switch", path, unit: module.unitAround(path), tested: path.node.discriminant, arms };
}

function fromIfs(module: Module): Branching[] {
  const byUnit = new Map<Unit | undefined, Branching[]>();
  for (const path of module.inventory.ifs) {
    const equalities = equalitiesOf(path.node.test);
    const tested = equalities[0]?.tested;
    if (!tested || !(isInChain(path) || returns(path.node.consequent))) continue;
    const unit = module.unitAround(path);
    let branching = byUnit.get(unit)?.find((known) => dottedName(known.tested) === dottedName(tested));
    if (!branching) append(byUnit, unit, (branching = { kind: "ifs", path, unit, tested, arms: [] }));
    const labels = equalities.map(({ label }) => labelAt(module, label, path));
    branching.arms.push({ path, labels, tested, body: [path.node.consequent], span: spanOf(path.node.consequent) });
  }
  return [...byUnit.values()].flat();
}

/** The parts of `x === "a" || x === "b"`, and nothing for any other test. */
function equalitiesOf(test: Node): Equality[] {
  if (test.type === "LogicalExpression" && test.operator === "||") {
    const left = equalitiesOf(test.left);
    const right = equalitiesOf(test.right);
    const same = left[0] && right[0] && dottedName(left[0].tested) === dottedName(right[0].tested);
    return same ? [...left, ...right] : [];
  }
  return compared(test, ["===", "=="]);
}

function compared(test: Node, operators: readonly string[]): Equality[] {
  if (test.type !== "BinaryExpression" || !operators.includes(test.operator)) return [];
  const { left, right } = test;
  const equality = isLabel(right) ? { tested: left, label: right } : { tested: right, label: left };
  return isLabel(equality.label) && lastName(equality.tested) !== undefined ? [equality] : [];
}

/** A server with one tool: after `if (name !== "only") throw ...`, the rest of the function is its arm. */
export function guardsOf(module: Module): Branching[] {
  return module.inventory.ifs.flatMap((path): Branching[] => {
    const { test, consequent, alternate } = path.node;
    const [guard] = alternate ? [] : compared(test, ["!==", "!="]);
    const block = path.up?.node;
    if (!guard || block?.type !== "BlockStatement" || !/Function|Try/.test(path.up?.up?.node.type ?? "")) return [];
    const body = block.body.slice(block.body.indexOf(path.node) + 1);
    if (!body[0] || !/^(Return|Throw)/.test(stepsOf(consequent).at(-1)?.type ?? "")) return [];
    const { tested, label } = guard;
    const span: Span = [startOf(body[0]), endOf(body.at(-1) ?? block)];
    const arms = [{ path, labels: [labelAt(module, label, path)], tested, body, span }];
    return [{ kind: "guard", path, unit: module.unitAround(path), tested, arms }];
  });
}

function labelAt(module: Module, node: Node, from: Path): Label {
  return { name: labelOf(module, node, from), head: spanOf(node), node };
}

/** A string, or what is spelled as a constant: `READ_FILE`, `Tools.read`, `ReadTool.Name`. */
function isLabel(node: Node): boolean {
  return stringOf(node) !== undefined || /(^|\.)[A-Z]/.test(dottedName(node) ?? "");
}

function labelOf(module: Module, label: Node, from: Path): string {
  return module.stringOf(label, from) ?? sourceOf(unwrap(label), module.text);
}

function isInChain({ node, up }: Path<TSESTree.IfStatement>): boolean {
  return node.alternate?.type === "IfStatement" || (up?.node.type === "IfStatement" && up.node.alternate === node);
}

function returns(node: Node | null | undefined): boolean {
  switch (node?.type) {
    case "BlockStatement":
      return node.body.some(returns);
    case "IfStatement":
      return returns(node.consequent) || returns(node.alternate);
    case "TryStatement":
      return returns(node.block);
    case "SwitchStatement":
      return node.cases.some((clause) => clause.consequent.some(returns));
    default:
      return node?.type === "ReturnStatement";
  }
}
