import { ts } from "ts-morph";
import { apply } from "./calls.js";
import { merge } from "./literals.js";
import { asList, asTable } from "./members.js";
import { concatenate, filled, list, scalar, slot, table, textOf, truthOf, unknown } from "./values.js";
import type { Env, List, Slot, TableValue, Value } from "./values.js";

type Builtin<Receiver> = (receiver: Receiver, args: List, env: Env) => Value | undefined;

const same = (value: Value): Value => value;
const first = (args: List): Value => args.items[0]?.value() ?? unknown(args.node);

const VIEWS = new Map<string, (key: Slot, field: Slot) => Slot>([
  ["keys", (key) => key],
  ["values", (_, field) => field],
  ["entries", (key, field) => filled(list(field.node, [key, field]))],
]);

const LIST_METHODS = new Map<string, Builtin<List>>([
  ["sort", same],
  ["toSorted", same],
  ["reverse", same],
  ["values", same],
  ["slice", (receiver, args) => (args.items.length === 0 ? receiver : undefined)],
  ["concat", (receiver, args) => flatten(list(args.node, [filled(receiver), ...args.items], args.gaps))],
  ["flat", flatten],
  ["map", map],
  ["flatMap", (receiver, args, env) => flatten(map(receiver, args, env))],
  ["filter", filter],
  ["join", join],
]);

const TEXT_METHODS = new Map<string, (text: string, argument: string | undefined) => string | boolean | undefined>([
  ["trim", (text) => text.trim()],
  ["toLowerCase", (text) => text.toLowerCase()],
  ["toUpperCase", (text) => text.toUpperCase()],
  ["startsWith", (text, start) => (start === undefined ? undefined : text.startsWith(start))],
]);

/** `Object.keys` and its kin. `Object.fromEntries` is left unknown on purpose: it is how tables are computed. */
export function callGlobal(callee: ts.Node, args: List): Value | undefined {
  if (!ts.isPropertyAccessExpression(callee) || !ts.isIdentifier(callee.expression)) return undefined;
  const name = `${callee.expression.text}.${callee.name.text}`;
  if (/^(Object\.(freeze|seal)|Promise\.(resolve|all)|Array\.from)$/.test(name)) {
    return args.items.length === 1 ? first(args) : undefined;
  }
  if (name === "Object.assign") {
    return args.items.reduce(
      (all, part) => merge(all, asTable(part.value(), part.node)),
      table(args.node, [], [...args.gaps]),
    );
  }
  return callee.expression.text === "Object" && VIEWS.has(callee.name.text)
    ? view(callee.name.text, asTable(first(args), args.node))
    : undefined;
}

export function callMethod(name: string, receiver: Value, args: List, env: Env): Value | undefined {
  if (name === "then") return callBack(args, [filled(receiver)], env);
  if (receiver.kind === "list") return LIST_METHODS.get(name)?.(receiver, args, env);
  if (receiver.kind === "closure") return name === "bind" && args.items.length === 1 ? receiver : undefined;
  if (receiver.kind === "table") return receiver.fields.has(name) ? undefined : view(name, receiver);
  if (receiver.kind === "unknown") return name === "trim" && receiver.parts ? receiver : undefined;
  const text = textOf(receiver);
  const result = text === undefined ? undefined : TEXT_METHODS.get(name)?.(text, textOf(first(args)));
  return result === undefined ? undefined : scalar(args.node, result);
}

function view(name: string, { node, fields, gaps }: TableValue): List | undefined {
  const pick = VIEWS.get(name);
  return (
    pick &&
    list(
      node,
      [...fields].map(([key, field]) => pick(filled(scalar(field.node, key)), field)),
      gaps,
    )
  );
}

/** Calls the first of `args` with `given`. */
function callBack(args: List, given: Slot[], env: Env): Value {
  const callback = first(args);
  return callback.kind === "closure" ? apply(callback, list(args.node, given), env) : unknown(args.node);
}

function visit(item: Slot, args: List, env: Env): Value {
  return callBack(args, [item, filled(unknown(args.node)), filled(unknown(args.node))], env);
}

function map({ items, gaps }: List, args: List, env: Env): List {
  return list(
    args.node,
    items.map((item) => slot(item.node, () => visit(item, args, env))),
    gaps,
  );
}

function filter({ items, gaps }: List, args: List, env: Env): List {
  const byTruth = args.items[0]?.node.getText() === "Boolean";
  const verdicts = items.map((item) => truthOf(byTruth ? item.value() : visit(item, args, env)));
  const kept = items.filter((_, index) => verdicts[index]);
  return list(args.node, kept, verdicts.includes(undefined) ? [...gaps, args.node] : gaps);
}

function flatten({ node, items, gaps }: List): List {
  const parts = items.map((item) => {
    const value = item.value();
    return value.kind === "list" || value.kind === "unknown" ? asList(value, item.node) : list(node, [item]);
  });
  return list(
    node,
    parts.flatMap((part) => part.items),
    [...gaps, ...parts.flatMap((part) => part.gaps)],
  );
}

function join({ items, gaps }: List, args: List): Value {
  const separator = args.items[0]?.value() ?? scalar(args.node, ",");
  const pieces = [...items.map((item) => item.value()), ...gaps.map(unknown)];
  return concatenate(args.node, pieces.flatMap((piece) => [separator, piece]).slice(1));
}
