import { ts } from "ts-morph";
import { callsTo } from "./contexts.js";
import { evaluate, keyOf } from "./evaluate.js";
import { originOf } from "./exports.js";
import { versionAt } from "./modules.js";
import { callOf, declarationName, enclosingFunction, isAccess, isAssignment, isCall, isReturned } from "./nodes.js";
import { lastName, ownName, wrapped } from "./nodes.js";
import type { Search } from "./search.js";
import { filled, scalar, textOf, TOP, unknown, type Slot, type TableValue } from "./values.js";

const MAX_STEPS = 4;

/** A tool with no name of its own is known by its key in a map of tools, or else by its variable. */
export function nameFromUse(node: ts.Node, definition: TableValue, search: Search): Slot {
  const holder = wrapped(node).parent;
  const name = versionAt(node) < 2 ? nearestName(holder, search) : keyFor(node, search, 0);
  return filled(name === undefined || definition.gaps.length > 0 ? unknown(node) : scalar(holder, name));
}

/** Version 1 falls back on whatever declaration stands around the tool. */
function nearestName(holder: ts.Node, search: Search): string | undefined {
  const property = ts.isPropertyAssignment(holder) ? holder : propertyHolding(holder, search);
  return property ? keyOf(property, TOP) : declarationName(holder);
}

function propertyHolding(variable: ts.Node, search: Search): ts.PropertyAssignment | undefined {
  const holds = ({ initializer }: ts.PropertyAssignment): boolean =>
    ts.isIdentifier(initializer) && originOf(initializer) === variable;
  return ts.isVariableDeclaration(variable) ? search(variable).filter(ts.isPropertyAssignment).find(holds) : undefined;
}

/** The key that a value ends up under, through wrappers and out of factories. */
function keyFor(value: ts.Node, search: Search, steps: number): string | undefined {
  if (steps > MAX_STEPS) return undefined;
  const node = wrapped(value);
  const holder = node.parent;
  if (isCall(holder) && !callOf(node))
    return nameBefore(holder.arguments?.[0], node) ?? keyFor(holder, search, steps + 1);
  if (ts.isConditionalExpression(holder)) return keyFor(holder, search, steps + 1);
  const factory = isReturned(node) ? enclosingFunction(node) : undefined;
  return factory ? keyOfFactory(factory, search, steps + 1) : keyOfHolder(holder, search);
}

function keyOfHolder(holder: ts.Node, search: Search): string | undefined {
  if (ts.isPropertyAssignment(holder) || ts.isVariableDeclaration(holder)) return nearestName(holder, search);
  if (isAssignment(holder)) return isAccess(holder.left) ? keyOf(holder.left, TOP) : lastName(holder.left) || undefined;
  if (ts.isExportAssignment(holder)) return declarationName(holder);
  return ts.isPropertyDeclaration(holder) ? ownName(holder) : undefined;
}

/** `Tool.define("bash", { ... })` and `tools.set("bash", tool({ ... }))`. */
function nameBefore(first: ts.Node | undefined, node: ts.Node): string | undefined {
  return first && first !== node ? textOf(evaluate(first)) : undefined;
}

function keyOfFactory(factory: ts.Node, search: Search, steps: number): string | undefined {
  if (isCall(wrapped(factory).parent)) return keyFor(factory, search, steps);
  return callsTo(factory, search)
    .map((call) => keyFor(call, search, steps))
    .find((key) => key !== undefined);
}
