import type { ListEntry, RegistryConfig, RegistryEntry } from "./config.js";
import type { TagValue } from "./model.js";
import { capabilityOf, mutatingTagsOf } from "./tags.js";

/** One phrase for each change to `registries` or `mirrors` that is not plainly no looser. Order does not matter. */
export function registryLoosenings(before: RegistryConfig, after: RegistryConfig): string[] {
  const registries = (before.registries ?? []).flatMap((entry, index) =>
    registryChanges(entry, after.registries ?? []).map((change) => `registries[${index}]${change}`),
  );
  const mirrors = (before.mirrors ?? [])
    .filter((group) => !after.mirrors?.some((other) => lacking(group, other).length === 0))
    .map((group) => `the mirror of ${group.join(" and ")} was removed`);
  return [...registries, ...mirrors];
}

/** Registries have no names, so each is compared with whichever successor excuses it best. */
function registryChanges(before: RegistryEntry, successors: RegistryEntry[]): string[] {
  const [fewest] = successors.map((after) => entryChanges(before, after)).sort((a, b) => a.length - b.length);
  return fewest?.map((change) => `.${change}`) ?? [" was removed"];
}

function entryChanges(before: RegistryEntry, after: RegistryEntry): string[] {
  return [
    ...(after.files ? lost("files", before.files ?? ["**"], after.files) : []),
    ...check("packs", before.packs, after.packs, (a, b) => gained("packs", a, b)),
    // One more declaration reaches more tools, and one fewer is no longer searched for silent skips.
    ...check("register", before.register, after.register, (a, b) => [
      ...gained("register", [a].flat(), [b].flat()),
      ...lost("register", [a].flat(), [b].flat()),
    ]),
    ...check("grants", before.grants, after.grants),
    ...check("namePattern", before.namePattern, after.namePattern),
    ...gained("external", before.external, after.external),
    ...check("capability", before.capability, after.capability, () => capabilityChanges(before, after)),
    ...mutatingChanges(before, after),
    ...(before.lists ?? []).flatMap((list) => listChanges(list, after.lists ?? [])),
  ];
}

function capabilityChanges(before: RegistryEntry, after: RegistryEntry): string[] {
  const a = capabilityOf(before);
  const b = capabilityOf(after);
  const values =
    typeof a.values === "string" || typeof b.values === "string"
      ? check("capability.values", a.values, b.values)
      : gained("capability.values", a.values, b.values);
  return [...check("capability.key", a.key, b.key), ...values];
}

function mutatingChanges(before: RegistryEntry, after: RegistryEntry): string[] {
  if (before.mutating && !after.mutating && !after.capability) return ["mutating was removed"];
  const inUse = before.mutating ?? before.capability ?? before.lists?.find((list) => list.mutating);
  if (!inUse) return [];
  return [
    ...lost("mutating.tags", mutatingTagsOf(before), mutatingTagsOf(after)),
    ...(before.capability ? [] : check("capability.key", capabilityOf(before).key, capabilityOf(after).key)),
    ...check("mutating.key", before.mutating?.key, after.mutating?.key),
    ...lost("mutating.names", before.mutating?.names, after.mutating?.names),
  ];
}

function listChanges(before: ListEntry, lists: ListEntry[]): string[] {
  const key = `lists (${before.source})`;
  const changes = (after: ListEntry): string[] => [
    ...check(`${key} max`, before.max, after.max, (a, b) => (b > a ? [`${key} max rose from ${a} to ${b}`] : [])),
    ...check(`${key} mutating`, before.mutating, after.mutating),
    ...(before.mutating ? gained(`${key} except`, before.except, after.except) : []),
    ...(before.frozen && !after.frozen ? [`${key} is no longer frozen`] : []),
  ];
  const successors = lists.filter((list) => list.source === before.source);
  return successors.map(changes).sort((a, b) => a.length - b.length)[0] ?? [`${key} was removed`];
}

/** A key that turns a check on: adding it is fine and removing it is not. By default nor is changing it. */
function check<T>(
  key: string,
  before: T | undefined,
  after: T | undefined,
  compare?: (a: T, b: T) => string[],
): string[] {
  if (before === undefined) return [];
  if (after === undefined) return [`${key} was removed`];
  if (compare) return compare(before, after);
  return before === after ? [] : [`${key} changed from ${JSON.stringify(before)} to ${JSON.stringify(after)}`];
}

function lacking<T>(wanted: readonly T[], present: readonly T[]): T[] {
  return wanted.filter((item) => !present.includes(item));
}

function lost(key: string, before: readonly TagValue[] = [], after: readonly TagValue[] = []): string[] {
  return phrase(`${key} lost`, lacking(before, after));
}

function gained(key: string, before: readonly TagValue[] = [], after: readonly TagValue[] = []): string[] {
  return phrase(`${key} gained`, lacking(after, before));
}

function phrase(start: string, items: TagValue[]): string[] {
  return items.length === 0 ? [] : [`${start} ${items.map((item) => JSON.stringify(item)).join(", ")}`];
}
