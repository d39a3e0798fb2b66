import type { Focus } from "../facts.js";
import { EVERY_VALUE, type Imported } from "../tool-facts.js";
import type { Unit } from "./inventory.js";
import { membersOf, type Module } from "./module.js";
import { isMember, lastName, unwrap, type Node, type Path } from "./nodes.js";
import type { Script, Sighting } from "./sightings.js";

/** Functions of this file, and of others. */
export type Functions = (Unit | Imported)[];

export const isUnit = (found: Unit | Imported): found is Unit => !("specifier" in found);

/** The functions that are a tool's handler: by their style, by the config, or because another file says so. */
export function toolFunctions(script: Script, sightings: readonly Sighting[], focus: Focus): Functions {
  const { module } = script;
  const { handlers: more, knownHandlers = [] } = focus;
  const units = more.length + knownHandlers.length > 0 ? module.inventory.units : [];
  return [
    ...sightings.flatMap((sighting) => handlersOf(script, sighting)),
    // A plain function has no class or object to vouch for it, so its configured name is enough.
    ...units.filter((unit) => more.includes(plainName(unit) ?? "")),
    ...claimedFunctions(script, focus, "handler"),
    ...units.filter((unit) => module.unitOf(unit.path.node) === unit && isKnown(module, unit, knownHandlers)),
  ];
}

/** What other files take for a handler or a dispatcher. */
export function claimedFunctions({ module, references }: Script, { claims = [] }: Focus, role: string): Functions {
  const targets = claims.filter((claim) => claim.role === role).flatMap(({ path }) => references.exported(path));
  return references.functionsAmong(targets, { node: module.inventory.program, up: undefined });
}

/** The function that an expression stands for. Version 1 sees no further than a name of this file. */
export function functionsAt({ module, references, version }: Script, expression: Node, from: Path): Functions {
  const unit = module.functionOf(expression, from);
  if (unit) return [unit];
  return version < 2 ? [] : references.functionsAmong(references.targetsOf(expression, from), from);
}

export function handlersOf(script: Script, { path: from, parts: { handler }, isTable }: Sighting): Functions {
  const { module, references, version } = script;
  if (!isTable) return functionsAt(script, handler, from);
  if (version >= 2) return references.functionsAmong(references.targetsOf(handler, from, [EVERY_VALUE]), from);
  return valuesOf(module, handler, from, new Set()).flatMap((value) => module.functionOf(value, from) ?? []);
}

function valuesOf(module: Module, object: Node, from: Path, seen: Set<Node>): Node[] {
  const resolved = module.resolve(object, from);
  if (seen.has(resolved)) return [];
  seen.add(resolved);
  return membersOf(resolved).flatMap((member) => {
    if (member.type === "SpreadElement") return valuesOf(module, member.argument, from, seen);
    return isMember(member) && member.value ? [unwrap(member.value)] : [];
  });
}

function isKnown(module: Module, unit: Unit, names: readonly string[]): boolean {
  return names.length > 0 && names.includes(module.names.qualified(unit));
}

function plainName({ path: { node, up } }: Unit): string | undefined {
  if (node.type === "FunctionDeclaration") return node.id?.name;
  return up?.node.type === "VariableDeclarator" ? lastName(up.node.id) : undefined;
}
