import { ts } from "ts-morph";
import { apply } from "./calls.js";
import { evaluate, keyOf } from "./evaluate.js";
import { asList, asTable } from "./members.js";
import { isFunction, isOperation, unwrap } from "./nodes.js";
import { inside, list, slot, table, truthOf, unknown } from "./values.js";
import type { Env, List, Slot, TableValue, Value } from "./values.js";

/** The elements of an array literal, or the arguments of a call. */
export function listOf(node: ts.Node, elements: readonly ts.Expression[], env: Env): List {
  const result = list(node);
  for (const element of elements) {
    if (!ts.isSpreadElement(element)) {
      result.items.push(slot(element, () => evaluate(element, env)));
      continue;
    }
    for (const spread of possibleValues(element.expression, env).map((value) => asList(value, element))) {
      result.items.push(...spread.items);
      result.gaps.push(...spread.gaps);
    }
  }
  return result;
}

export function tableOf(node: ts.ObjectLiteralExpression, env: Env): TableValue {
  const result = table(node);
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property)) {
      for (const value of possibleValues(property.expression, env)) merge(result, asTable(value, property));
    } else {
      define(result, keyOf(property, env), propertySlot(property, env, result));
    }
  }
  return result;
}

/** A property of an object literal, or a member of a class, that belongs to `self`. */
export function propertySlot(property: ts.ObjectLiteralElementLike | ts.ClassElement, env: Env, self: Value): Slot {
  return slot(property, () => {
    if (ts.isShorthandPropertyAssignment(property)) return evaluate(property.name, env);
    if (ts.isPropertyAssignment(property)) return evaluate(property.initializer, env);
    const own = inside(env, { self });
    if (ts.isPropertyDeclaration(property) && property.initializer) return evaluate(property.initializer, own);
    if (!isFunction(property)) return unknown(property);
    const method = { kind: "closure", node: property, env: own } as const;
    return ts.isGetAccessor(property) ? apply(method, list(property), env) : method;
  });
}

/** Sets a field. One whose key is not known is a gap. */
export function define(target: TableValue, key: string | undefined, field: Slot): void {
  if (key === undefined) target.gaps.push(field.node);
  else target.fields.set(key, field);
}

export function merge(target: TableValue, { fields, gaps }: TableValue): TableValue {
  for (const [key, field] of fields) target.fields.set(key, field);
  target.gaps.push(...gaps);
  return target;
}

/** What is spread under a condition is there in some runs, so it is checked like the rest. */
function possibleValues(expression: ts.Node, env: Env): Value[] {
  const node = unwrap(expression);
  if (isOperation(node, ts.SyntaxKind.AmpersandAmpersandToken)) {
    return truthOf(evaluate(node.left, env)) === false ? [] : possibleValues(node.right, env);
  }
  if (!ts.isConditionalExpression(node) || truthOf(evaluate(node.condition, env)) !== undefined)
    return [evaluate(node, env)];
  return [...possibleValues(node.whenTrue, env), ...possibleValues(node.whenFalse, env)];
}
