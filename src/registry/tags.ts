import type { RegistryEntry } from "./config.js";
import type { Definition, Tag, TagValue } from "./model.js";
import { matchesAny } from "./wildcards.js";

const MUTATING = ["Edit", "Delete", "Move", "Execute"];
const OTHERS = ["Read", "Search", "Fetch", "Think", "Agent", "Communicate", "Plan", "SwitchMode", "Other"];

/** `SwitchMode`, and `switch_mode` as an enum would spell its value. */
function spellings(kind: string): string[] {
  return [kind, kind.replace(/(?<=.)(?=[A-Z])/g, "_").toLowerCase()];
}

const DEFAULT_VALUES: TagValue[] = [...[...OTHERS, ...MUTATING].flatMap(spellings), true, false];
const DEFAULT_MUTATING: TagValue[] = MUTATING.flatMap(spellings);

/** The tags that are read whatever the config says, for the catalog. */
export const USUAL_TAGS = ["kind", "operationType", "requiredCapability", "sideEffect", "annotations.readOnlyHint"];

/** The entry's `capability`, with its defaults. Values that are a string are a reference. */
export function capabilityOf({ capability }: RegistryEntry): { key: string; values: TagValue[] | string } {
  if (typeof capability === "string") return { key: "kind", values: capability };
  return { key: capability?.key ?? "kind", values: capability?.values ?? DEFAULT_VALUES };
}

export function mutatingTagsOf(entry: RegistryEntry): TagValue[] {
  return entry.mutating?.tags ?? DEFAULT_MUTATING;
}

/** Null where the answer depends on a tag that is computed at run time. */
export function mutates({ name, tags }: Definition, entry: RegistryEntry): boolean | null {
  const { key } = capabilityOf(entry);
  const flag = entry.mutating?.key;
  const test = (key: string, holds: (tag: Tag) => boolean): boolean | null => {
    const tag = tags[key];
    if (tag === null) return null;
    // The one tag in common use that marks the readers instead of the writers.
    return tag !== undefined && (key.endsWith("readOnlyHint") ? tag.includes(false) : holds(tag));
  };
  const answers = [
    matchesAny(entry.mutating?.names, name),
    test(key, (tag) => tag.some((spelling) => mutatingTagsOf(entry).includes(spelling))),
    flag !== undefined && test(flag, (tag) => Boolean(tag.at(-1))),
  ];
  return answers.includes(true) || (answers.includes(null) ? null : false);
}
