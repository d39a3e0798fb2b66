import type { Focus } from "../facts.js";
import { EVERY_VALUE, RESULT, type Imported } from "../tool-facts.js";
import { dispatchOf } from "./dispatchers.js";
import { isImported } from "./exports.js";
import { handlerOfArm, handlerOfUnit, withForwarded, type CountedHandler } from "./handlers.js";
import type { Unit } from "./inventory.js";
import { membersOf } from "./module.js";
import { isClass, isFunction, keyOf, memberName, stringOf, type Node } from "./nodes.js";
import type { Referent } from "./references.js";
import type { Script } from "./sightings.js";
import { tabledHandlers } from "./tables.js";
import { isUnit, type Functions } from "./tool-functions.js";

/** How many members deep an export is described. */
const MAX_DEPTH = 4;

/** Describes all that the file could answer to a claim, a line for each thing that would matter. See `ToolFacts.offers`. */
export function offersOf(script: Script, focus: Focus): string[] {
  const { module, references } = script;
  const top = { node: module.inventory.program, up: undefined };
  const lines: string[] = [];
  const pathsOf = new Map<Unit, string>();
  const offer = (path: string, handlers: CountedHandler[], others: Functions): void => {
    const own = others.filter(isUnit).map((unit) => handlerOfUnit(module, unit));
    const { handlers: all, imports } = withForwarded(script, [...handlers, ...own]);
    for (const { name, value } of all) if (value > focus.statementsAbove) lines.push(`${path} ${name} ${value}`);
    for (const each of [...others, ...imports]) if ("specifier" in each) lines.push(`${path} ${spell(each)}`);
  };
  const describe = (target: Referent, path: readonly string[]): void => {
    const functions = references.functionsAmong([target], top);
    offer(path.join("."), [], functions);
    for (const unit of functions.filter(isUnit)) pathsOf.set(unit, path.join("."));
    if (isImported(target) || path.length > MAX_DEPTH) return;
    const text = stringOf(target);
    if (text !== undefined && !/\s/.test(text)) lines.push(`${path.join(".")} = ${text}`);
    for (const step of stepsFrom(target)) {
      for (const inner of references.targetsOf(target, top, [step])) describe(inner, [...path, step]);
    }
  };

  const { exports, stars, whole } = references.boundary;
  lines.push(...stars.map((specifier) => `* ${specifier}`));
  for (const name of [...exports.keys(), ...(whole ? ["default"] : [])]) {
    for (const target of references.exported([name])) describe(target, [name]);
  }

  // And what it would be to have any of those functions for a dispatcher.
  const { sites, arms } = dispatchOf(script, { toolFunctions: new Set(), named: [], claimed: [...pathsOf.keys()] });
  for (const { labels, path } of arms) {
    lines.push(`${pathsOf.get(module.unitAround(path) as Unit) ?? ""} case ${labels.map(({ name }) => name).join()}`);
  }
  const onward = sites.reached.filter((found) => !isUnit(found));
  offer(
    "dispatch",
    arms.map((arm) => handlerOfArm(module, arm)),
    [...tabledHandlers(script, sites), ...onward],
  );
  return [...new Set(lines)].sort();
}

const spell = ({ specifier, path }: Imported): string => `from ${specifier} ${path.join(".")}`;

/** The step to every value stands for those that have no name here: spread, inherited or in a map. */
function stepsFrom(node: Node): string[] {
  if (isFunction(node)) return [RESULT];
  if (node.type === "TSEnumDeclaration") return node.body.members.flatMap(({ id }) => keyOf(id, false) ?? []);
  const members = membersOf(isClass(node) ? node.body : node).filter((member) => !isPrivate(member));
  const names = members.map(memberName);
  const hasUnnamed = names.includes(undefined) || /Call|New/.test(node.type) || (isClass(node) && node.superClass);
  return [...names.filter((name) => name !== undefined), ...(hasUnnamed ? [EVERY_VALUE] : [])];
}

function isPrivate(member: Node): boolean {
  return (member as { accessibility?: string }).accessibility === "private" || memberName(member) === "constructor";
}
