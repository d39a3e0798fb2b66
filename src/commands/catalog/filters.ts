import { suggestName } from "../../nearest.js";
import { Refusal } from "../../refusal.js";
import type { Registry, TagValue, Tool } from "../../registry/model.js";
import { capabilityOf } from "../../registry/tags.js";

type Tagging = [key: string, value: TagValue];

export function requireList(registries: readonly Registry[], name: string): void {
  const names = registries.flatMap(({ lists }) => lists.map((list) => list.name));
  if (names.includes(name)) return;
  const remedy = names.length > 0 ? suggestName(name, names) : 'Add it to "lists" of a registry in the config.';
  throw new Refusal(`No registry has the list ${name}.\n${remedy}`);
}

/** A mistyped tag would pass for one that no tool has. A tag that a tool could have is no mistake. */
export function requireTag(registries: readonly Registry[], tag: string): void {
  const used = registries.flatMap(({ tools }) => tools.flatMap(taggingsOf));
  const possible = [...used, ...registries.flatMap(capabilitiesOf)].flatMap(withOpposite);
  if (isAmong(tag, possible)) return;
  const names = new Set(
    possible.flatMap((tagging) => labelsOf(tagging).filter((label) => label.includes("=") === tag.includes("="))),
  );
  names.delete("false");
  const remedy = names.size > 0 ? suggestName(tag, [...names]) : 'Run "ratchetlint catalog" to see the tools.';
  throw new Refusal(`No tool has the tag ${tag}.\n${remedy}`);
}

export const hasTag = (tool: Tool, tag: string): boolean => isAmong(tag, taggingsOf(tool));

function isAmong(tag: string, taggings: readonly Tagging[]): boolean {
  return taggings.flatMap(labelsOf).some((label) => label.toLowerCase() === tag.toLowerCase());
}

function taggingsOf({ tags }: Tool): Tagging[] {
  return Object.entries(tags).flatMap(([key, spellings]) => (spellings ?? []).map((value): Tagging => [key, value]));
}

function capabilitiesOf({ capability }: Registry): Tagging[] {
  const { key, values } = capability ?? capabilityOf({});
  return Array.isArray(values) ? values.map((value) => [key, value]) : [];
}

function withOpposite([key, value]: Tagging): Tagging[] {
  return (typeof value === "boolean" ? [true, false] : [value]).map((each) => [key, each]);
}

/** The ways to ask for a tag: by its value, by the key of a flag that is set, or as `key=value`. */
function labelsOf([key, value]: Tagging): string[] {
  const keys = [key, key.slice(key.lastIndexOf(".") + 1)];
  return [...(value === true ? keys : [String(value)]), ...keys.map((each) => `${each}=${String(value)}`)];
}
