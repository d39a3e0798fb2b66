import { FORWARDER_SIZE, type Counted } from "../measured.js";
import type { Arm } from "./branchings.js";
import type { Dissector } from "./dissector.js";
import type { Module } from "./module.js";
import { headOf } from "./names.js";
import { isCall, spanOf, unwrap, type FunctionNode, type Node, type Path } from "./nodes.js";
import type { Unit } from "./inventory.js";

/** A handler's code, and where a finding about it belongs. */
export interface Handler extends Counted {
  body: readonly Node[];
  path: Path;
}

/** Counts the statements of each handler, and of each function that a handler only forwards to. */
export function countHandlers(
  module: Module,
  toolFunctions: ReadonlySet<Unit>,
  arms: readonly Arm[],
  dissector?: Dissector,
): Counted[] {
  const handlers = [
    ...arms.map((arm) => fromArm(module, arm)),
    ...[...toolFunctions].map((unit) => fromUnit(module, unit)),
  ];
  const seen = new Set(toolFunctions);
  // The loop also reaches what it appends, so a chain of forwarders is followed to its end.
  for (const { name, value, head, forwarder = name, body, path } of handlers) {
    for (const target of value <= FORWARDER_SIZE ? forwardedTo(module, body, path) : []) {
      if (!seen.has(target)) handlers.push({ ...fromUnit(module, target), head, forwarder });
      seen.add(target);
    }
  }
  return dissector ? handlers.map((each) => ({ ...each, anatomy: () => dissector.ofHandler(each) })) : handlers;
}

function fromArm(module: Module, { labels, span, body, path }: Arm): Handler {
  const [{ name, head }] = labels as [Arm["labels"][number]];
  return { name, value: module.statementsIn(span), head: () => head, spans: () => [span], body, path };
}

function fromUnit(module: Module, unit: Unit): Handler {
  const { path } = unit;
  const { body } = path.node as FunctionNode;
  const span = spanOf(body);
  const value = module.statementsIn(span) + (body.type === "BlockStatement" ? 0 : 1);
  return {
    name: module.names.qualified(unit),
    value,
    head: () => headOf(path),
    spans: () => [span],
    body: [body],
    path,
  };
}

/** The functions of this file whose result a short body returns. */
function forwardedTo(module: Module, body: readonly Node[], from: Path): Unit[] {
  const steps = body.flatMap(flatten);
  // Parse, do the work, present: here the returned call is one named step of three, not the real handler.
  if (steps.filter(keepsResultOfCall).length >= 2) return [];
  const returned = steps.flatMap(returnedBy).flatMap(alternativesOf);
  return returned.flatMap((node) => (node.type === "CallExpression" && module.functionOf(node.callee, from)) || []);
}

function flatten(node: Node | null | undefined): Node[] {
  if (node?.type === "BlockStatement") return node.body.flatMap(flatten);
  if (node?.type === "IfStatement") return [node.consequent, node.alternate].flatMap(flatten);
  if (node?.type === "TryStatement") return flatten(node.block);
  return node ? [node] : [];
}

function keepsResultOfCall(node: Node): boolean {
  return node.type === "VariableDeclaration" && node.declarations.some(({ init }) => init && isCall(unwrap(init)));
}

function returnedBy(node: Node): Node[] {
  if (node.type === "ReturnStatement") return node.argument ? [node.argument] : [];
  // What is left is a statement, or the expression body of an arrow.
  return node.type.endsWith("Expression") ? [node] : [];
}

function alternativesOf(expression: Node): Node[] {
  const node = unwrap(expression);
  return node.type === "ConditionalExpression" ? [node.consequent, node.alternate].flatMap(alternativesOf) : [node];
}
