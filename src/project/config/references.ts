import type { Source } from "../../syntax/source.js";
import type { Config } from "./schema.js";
import { splitReference } from "./settings.js";

function referencesIn(value: unknown): string[] {
  if (typeof value === "string") return splitReference(value)[1] === "" ? [] : [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(referencesIn) : [];
}

/**
 * Puts the base's `file#declaration` back wherever today's config only follows a renamed file: the old one is gone,
 * the new one is new, and the declaration is the same. Such a config asks for what it asked for before.
 */
export function withOldReferences(
  now: { config: Config; tree: Source },
  then: { config: Config; tree: Source },
): Config {
  const gone = referencesIn(then.config).filter((reference) => !now.tree.has(splitReference(reference)[0]));
  const renamed = new Map<unknown, string>();
  for (const reference of new Set(referencesIn(now.config))) {
    const [file, name] = splitReference(reference);
    const taken = [...renamed.values()];
    const old = gone.find((candidate) => splitReference(candidate)[1] === name && !taken.includes(candidate));
    if (old !== undefined && !then.tree.has(file)) renamed.set(reference, old);
  }
  if (renamed.size === 0) return now.config;
  return JSON.parse(JSON.stringify(now.config), (_, value: unknown) => renamed.get(value) ?? value) as Config;
}
