import { ts } from "ts-morph";
import { valueOfDeclaration } from "./declarations.js";
import { exportedNames, exportOf } from "./exports.js";
import { staticsOf } from "./instances.js";
import { list, scalar, slot, table, unknown } from "./values.js";
import type { List, ModuleValue, Slot, TableValue, Value } from "./values.js";

/** `owner[key]`. `at` is the place to blame if that is unknown. */
export function memberOf(owner: Value, key: string, at: ts.Node = owner.node): Value {
  const isAbsent = owner.kind === "table" && owner.gaps.length === 0;
  return knownMember(owner, key) ?? (isAbsent ? scalar(at, undefined) : unknown(at));
}

function knownMember(owner: Value, key: string): Value | undefined {
  switch (owner.kind) {
    case "table":
      return owner.fields.get(key)?.value();
    case "list":
      return owner.gaps.length === 0 ? owner.items[Number(key)]?.value() : undefined;
    case "module":
      return exported(owner, key);
    case "class":
      return staticsOf(owner).fields.get(key)?.value();
    case "schema":
      return key === "shape" || key === "entries" ? owner.shape : undefined;
    default:
      return undefined;
  }
}

/** The value at a dotted path. It is absent where any step is. */
export function memberAt(owner: Value, path: readonly string[]): Value {
  return path.reduce(
    (value, key) => (value.kind === "scalar" ? scalar(value.node, undefined) : memberOf(value, key)),
    owner,
  );
}

/** A value that is used as an object. Anything else becomes one gap, at `at`. */
export function asTable(value: Value, at: ts.Node = value.node): TableValue {
  if (value.kind === "table") return value;
  if (value.kind === "module") return exportsTable(value, at);
  return table(at, [], value.kind === "scalar" ? [] : [at]);
}

/** A value that is used as an array. Anything else becomes one gap, at `at`. */
export function asList(value: Value, at: ts.Node = value.node): List {
  return value.kind === "list" ? value : list(at, [], [at]);
}

function exported({ node }: ModuleValue, name: string): Value | undefined {
  const origin = exportOf(node, name);
  return origin && valueOfDeclaration(origin);
}

function exportsTable({ node }: ModuleValue, at: ts.Node): TableValue {
  const { names, complete } = exportedNames(node);
  const fields = [...names].flatMap((name): [string, Slot][] => {
    const origin = exportOf(node, name);
    if (origin && ts.isTypeAliasDeclaration(origin)) return [];
    return [[name, slot(origin ?? at, () => (origin ? valueOfDeclaration(origin) : unknown(at)))]];
  });
  return table(node, fields, complete ? [] : [at]);
}
