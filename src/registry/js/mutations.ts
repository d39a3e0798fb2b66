import { ts } from "ts-morph";
import { evaluate, keyOf } from "./evaluate.js";
import { define, listOf, merge } from "./literals.js";
import { asTable } from "./members.js";
import { callOf, isAccess, isAssignment, lastName, wrapped } from "./nodes.js";
import type { Access } from "./nodes.js";
import { list, slot, table, textOf, unknown } from "./values.js";
import type { Env, List, TableValue, Value } from "./values.js";

const ADDS = new Set(["push", "unshift", "add"]);
const REMOVES = new Set(["pop", "shift", "splice", "delete", "clear"]);

/** A variable's value once its `uses` have had their way with it. What is added counts; any other change is unknown. */
export function afterMutations(initial: Value, uses: readonly ts.Node[], env: Env): Value {
  const outers = uses.map(wrapped);
  const spoiler = outers.find((use) => isAssigned(use) || loses(use));
  if (spoiler) return unknown(spoiler.parent);
  if (initial.kind === "list") {
    const result = list(initial.node, [...initial.items], [...initial.gaps]);
    for (const use of outers) extendList(result, use, env);
    return result;
  }
  if (initial.kind !== "table") return initial;
  const result = table(initial.node, initial.fields, [...initial.gaps]);
  for (const use of outers) extendTable(result, use, env);
  return result;
}

function isAssigned(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPostfixUnaryExpression(parent)) return true;
  if (ts.isPrefixUnaryExpression(parent)) return /^(\+\+|--)/.test(parent.getText());
  return isAssignment(parent) && parent.left === node;
}

function accessOn(use: ts.Node): Access | undefined {
  return isAccess(use.parent) && use.parent.expression === use ? use.parent : undefined;
}

function loses(use: ts.Node): boolean {
  const access = accessOn(use);
  if (!access) return false;
  return ts.isDeleteExpression(access.parent) || (REMOVES.has(lastName(access)) && callOf(access) !== undefined);
}

function extendList(target: List, use: ts.Node, env: Env): void {
  const access = accessOn(use);
  if (!access) return;
  if (isAssigned(access)) target.gaps.push(access);
  const call = ADDS.has(lastName(access)) ? callOf(access) : undefined;
  if (!call) return;
  const added = listOf(call, call.arguments, env);
  target.items.push(...added.items);
  target.gaps.push(...added.gaps);
}

function extendTable(target: TableValue, use: ts.Node, env: Env): void {
  const { parent } = use;
  if (ts.isCallExpression(parent) && parent.arguments[0] === use && parent.expression.getText() === "Object.assign") {
    for (const part of parent.arguments.slice(1)) merge(target, asTable(evaluate(part, env), part));
  }
  const access = accessOn(use);
  if (!access) return;
  const assignment = access.parent;
  if (isAssignment(assignment) && assignment.left === access) {
    define(
      target,
      keyOf(access, env),
      slot(access, () => evaluate(assignment.right, env)),
    );
  }
  const [key, value] = (lastName(access) === "set" ? callOf(access)?.arguments : undefined) ?? [];
  if (key && value)
    define(
      target,
      textOf(evaluate(key, env)),
      slot(key, () => evaluate(value, env)),
    );
}
