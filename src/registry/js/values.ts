import type { ts } from "ts-morph";
import type { FunctionSyntax } from "./nodes.js";

/** What an expression is known to be without running it. `node` is where the value is written. */
export type Value = Scalar | List | TableValue | Closure | Class | ModuleValue | ObjectSchema | Unknown;

export interface Scalar {
  kind: "scalar";
  node: ts.Node;
  value: string | number | boolean | null | undefined;
  /** The name of the enum member that it is. */
  member?: string;
}

/** An element or a property. Its value is worked out on demand, so that only the files that matter are parsed. */
export interface Slot {
  node: ts.Node;
  value: () => Value;
}

/** An array or a set. `gaps` are the parts that could not be read, and that may hold anything. */
export interface List {
  kind: "list";
  node: ts.Node;
  items: Slot[];
  gaps: ts.Node[];
}

/** An object, a map, an enum or an instance of a class. */
export interface TableValue {
  kind: "table";
  node: ts.Node;
  fields: Map<string, Slot>;
  gaps: ts.Node[];
}

export interface Closure {
  kind: "closure";
  node: FunctionSyntax;
  env: Env;
}

export interface Class {
  kind: "class";
  node: ts.ClassLikeDeclaration;
  env: Env;
}

export interface ModuleValue {
  kind: "module";
  node: ts.SourceFile;
}

/** An object schema of zod or one of its kin. */
export interface ObjectSchema {
  kind: "schema";
  node: ts.Node;
  shape: TableValue;
  open: boolean;
  /** Whether parsing with it gives something other than its input. */
  transforms: boolean;
}

export interface Unknown {
  kind: "unknown";
  node: ts.Node;
  /** For a string: the known text around the unknown parts. */
  parts?: string[];
}

/** The values of parameters and local variables in one call. */
export interface Env {
  bindings: WeakMap<ts.Node, () => Value>;
  outer?: Env;
  self?: Value;
  /** The functions that are being evaluated, to stop at recursion. */
  stack: readonly ts.Node[];
}

/** Outside any call. */
export const TOP: Env = { bindings: new WeakMap(), stack: [] };

export function inside(outer: Env, changes: Partial<Env> = {}): Env {
  return { ...outer, bindings: new WeakMap(), outer, ...changes };
}

export function unknown(node: ts.Node): Unknown {
  return { kind: "unknown", node };
}

export function scalar(node: ts.Node, value: Scalar["value"]): Scalar {
  return { kind: "scalar", node, value };
}

export function list(node: ts.Node, items: Slot[] = [], gaps: ts.Node[] = []): List {
  return { kind: "list", node, items, gaps };
}

export function table(node: ts.Node, fields: Iterable<[string, Slot]> = [], gaps: ts.Node[] = []): TableValue {
  return { kind: "table", node, fields: new Map(fields), gaps };
}

/** Computes its value once. A value that depends on itself is unknown. */
export function slot(node: ts.Node, compute: () => Value): Slot {
  let known: Value | undefined;
  return {
    node,
    value() {
      if (known) return known;
      known = unknown(node);
      return (known = compute());
    },
  };
}

export function filled(value: Value, node: ts.Node = value.node): Slot {
  return { node, value: () => value };
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === "scalar" && typeof value.value === "string" ? value.value : undefined;
}

/** A value as part of a string: its known text, split at each unknown stretch. */
export function partsOf(value: Value): string[] {
  if (value.kind === "scalar") return [String(value.value)];
  return (value.kind === "unknown" ? value.parts : undefined) ?? ["", ""];
}

export function concatenate(node: ts.Node, pieces: Value[]): Value {
  const parts = [""];
  for (const [first = "", ...rest] of pieces.map(partsOf)) parts.push((parts.pop() ?? "") + first, ...rest);
  return parts.length === 1 ? scalar(node, parts[0]) : { kind: "unknown", node, parts };
}

export function isAbsent(value: Value): boolean {
  return value.kind === "scalar" && value.value === undefined;
}

/** Undefined where it cannot be known. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === "unknown") return undefined;
  return value.kind !== "scalar" || Boolean(value.value);
}
