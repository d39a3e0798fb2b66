import { loadEffectOf, type LoadEffect } from "../modules/load-effects.js";
import { isScript } from "../workspace/files.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { importsOf, isImport } from "./bindings.js";
import { earlyUsesIn } from "./early-uses.js";
import { cycleOf, cyclesFrom, linksOf, loadOrder } from "./graph.js";
import { loadPlaceOf } from "./load-place.js";
import { roleAtLoad } from "./load-roles.js";

/** The modules with effects that loading a file runs before it, in order. */
export function effectsBefore(workspace: Workspace, file: string): string[] {
  return [...rolesIn(workspace, file)].flatMap(([name, role]) => (role === "acts" && name !== file ? [name] : []));
}

/**
 * The fewest of `candidates` that a file must go on loading where it does, for all to load alike: the `keepLoading` of
 * `editImports`. `attempt` gives the edited state. Undefined where even all of them do not keep the order.
 */
export function specifiersToKeep(
  before: Workspace,
  module: TypedModule,
  candidates: readonly string[],
  attempt: (keepLoading: ReadonlySet<string>) => Workspace,
): Set<string> | undefined {
  const loadsAlike = comparisonWith(before, module.file);
  const needed = candidates.filter((specifier) => isMetByOwnCode(before, module, specifier));
  if (loadsAlike(attempt(new Set(needed)))) return new Set(needed);
  const kept = new Set(candidates);
  if (!loadsAlike(attempt(kept))) return undefined;
  for (const candidate of candidates.filter((each) => !needed.includes(each))) {
    kept.delete(candidate);
    if (!loadsAlike(attempt(kept))) kept.add(candidate);
  }
  return kept;
}

/** Code between `require`s, such as `dotenv.config()`, may depend on what was loaded before it, and the reverse. */
export function isMetByOwnCode(workspace: Workspace, module: TypedModule, specifier: string): boolean {
  const { statements } = module.source;
  const { latest } = loadPlaceOf(module, statements.findLast(isImport)?.end ?? 0);
  const from = importsOf(module.source).find((each) => each.specifier === specifier)?.statement.end ?? latest;
  const effects = statements.filter(({ pos, end }) => pos >= from && end <= latest).map(loadEffectOf);
  const target = effects.includes("reads") ? workspace.resolve(specifier, module.file) : undefined;
  return (
    effects.includes("acts") || (target !== undefined && [...rolesIn(workspace, target).values()].includes("acts"))
  );
}

/**
 * Tells whether a state in which `file` has other imports loads alike. An import cycle runs in another order for each
 * module that it is entered at, and a test may enter the file's own at any. One further down is entered by its imports.
 */
function comparisonWith(before: Workspace, file: string): (after: Workspace) => boolean {
  const roles = rolesIn(before, file);
  const early = cyclesFrom(before, file).flatMap((cycle) => earlyUsesIn(before, cycle));
  const uses = [...new Map(early.map((use) => [`${use.user}\0${use.file}`, use])).values()];
  const whatShows = (workspace: Workspace, entry: string): string => {
    const order = loadOrder(workspace, entry);
    const places = new Map(order.map((name, place) => [name, place]));
    const placeOf = (name: string): number => places.get(name) ?? Infinity;
    // The file's own code may have gone to a module that runs before it.
    const start = order.findIndex((name) => name === file || (!before.has(name) && workspace.has(name)));
    const ready = uses.map((use) => Number(placeOf(use.file) < (use.user === file ? start : placeOf(use.user))));
    return [ready.join(""), ...effectsAmong(order, roles)].join("\0");
  };
  const shown = cycleOf(before, file).map((entry) => ({ entry, was: whatShows(before, entry) }));
  return (after) => shown.every(({ entry, was }) => whatShows(after, entry) === was);
}

/** Those that act, in order, and between each two those that read, whose own order does not show. */
function effectsAmong(order: readonly string[], roles: ReadonlyMap<string, LoadEffect>): string[] {
  const effects: string[] = [];
  const reading: string[] = [];
  for (const name of order) {
    const role = roles.get(name);
    if (role === "reads") reading.push(name);
    if (role === "acts") effects.push(...reading.splice(0).sort(), name);
  }
  return effects;
}

/** Of all that loading a file runs. What is imported for its effects alone has some, and no other package does. */
function rolesIn(workspace: Workspace, file: string): Map<string, LoadEffect> {
  const order = loadOrder(workspace, file);
  const links = order.flatMap((name) => linksOf(workspace, name));
  const bare = new Set(
    links.flatMap((link) => (link.bare && link.when === "load" ? [link.file ?? link.specifier] : [])),
  );
  const roleOf = (name: string): LoadEffect => (isScript(name) ? workspace.summary(name, roleAtLoad) : "none");
  return new Map(order.map((name) => [name, bare.has(name) ? "acts" : roleOf(name)]));
}
