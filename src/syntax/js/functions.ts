import type { Focus, NamedFunction, Mark, Span } from "../facts.js";
import { spansAround, valueOf, type Counted, type Located } from "../measured.js";
import { cognitiveMarks } from "./cognitive.js";
import { extentOf, type Dissector } from "./dissector.js";
import type { Module } from "./module.js";
import { headOf } from "./names.js";
import { isCall, isFunction, outermost, spanOf } from "./nodes.js";
import type { Unit } from "./inventory.js";
import type { VisitorKeys } from "./walk.js";

export function countFunctions(module: Module, { variant, complexityAbove }: Focus, dissector?: Dissector): Counted[] {
  const { units } = module.inventory;
  if (!units.some((unit) => complexityOf(unit, variant) > complexityAbove)) return [];
  // Under a limit of 0 even an initializer with no branch is a debt, as it is to ESLint.
  const subjects = complexityAbove === 0 && !dissector ? units : units.filter((unit) => matters(unit, variant));
  return subjects.map((unit) => ({
    name: module.names.qualified(unit),
    value: complexityOf(unit, variant),
    head: () => headOf(unit.path),
    spans: () => ownText(unit),
    anatomy: dissector && (() => dissector.ofFunction(unit)),
  }));
}

/** The cognitive marks of each function. */
export type MarksByUnit = ReadonlyMap<Unit, Mark[]>;

export function cognitiveMarksIn({ inventory, text }: Module, visitorKeys: VisitorKeys): MarksByUnit {
  const functions = inventory.units.filter(({ path, initializer }) => !initializer && isFunction(path.node));
  return new Map(functions.map((unit) => [unit, cognitiveMarks(unit.path.node, text, visitorKeys)]));
}

export function countCognitive(module: Module, cognitive: MarksByUnit, dissector?: Dissector): Counted[] {
  return Array.from(cognitive, ([unit, marks]) => ({
    name: module.names.qualified(unit),
    value: valueOf(marks),
    head: () => headOf(unit.path),
    spans: () => ownText(unit),
    anatomy: dissector && (() => ({ ...dissector.ofFunction(unit), marks })),
  }));
}

export function locateFunctions(module: Module, { variant }: Focus, cognitive: MarksByUnit): Located[] {
  return module.inventory.units
    .filter((unit) => matters(unit, variant))
    .map((unit) => ({
      name: module.names.qualified(unit),
      head: headOf(unit.path),
      extent: extentOf(unit.path),
      spans: ownText(unit),
      complexity: complexityOf(unit, variant),
      ...(cognitive.has(unit) && { cognitive: valueOf(cognitive.get(unit) ?? []) }),
      statements: statementsOf(unit, module),
    }));
}

/** An initializer is left out, so that a branch in one does not turn it into a subject. */
export function extentsOfFunctions({ inventory, names }: Module): NamedFunction[] {
  const functions = inventory.units.filter((unit) => !unit.initializer && !isInnerCallback(unit));
  return functions.map((unit) => ({ name: names.qualified(unit), extent: extentOf(unit.path) }));
}

/** Inside a function, `const ids = rows.map(…)` names the result. At the top, `const Row = memo(…)` names the function. */
function isInnerCallback({ path, outer }: Unit): boolean {
  const parent = outermost(path).up?.node;
  const hasOwnName = isFunction(path.node) && path.node.id;
  return outer !== undefined && !outer.initializer && !hasOwnName && parent !== undefined && isCall(parent);
}

function complexityOf({ branches, cases, switches }: Unit, variant: Focus["variant"]): number {
  return 1 + branches + (variant === "classic" ? cases : switches);
}

/** A field's initializer with no branch of its own would only be a namesake of the function in it. */
function matters(unit: Unit, variant: Focus["variant"]): boolean {
  return !unit.initializer || complexityOf(unit, variant) > 1;
}

function ownText({ path, inner }: Unit): Span[] {
  const holes = inner.map((unit) => spanOf(unit.path.node));
  return spansAround(spanOf(path.node), holes);
}

/** An expression in place of a body is one statement. */
function statementsOf({ path: { node } }: Unit, module: Module): number {
  const body = isFunction(node) ? node.body : node;
  return module.statementsIn(spanOf(body)) + (body.type === "BlockStatement" || body.type === "StaticBlock" ? 0 : 1);
}
