import * as v from "valibot";
import type { ConfigVersion } from "../version.js";

/** One option of a rule. Validation, the JSON Schema, the plugin's schema and the `--base` guard derive from it. */
export interface Option<T> {
  schema: v.GenericSchema<T>;
  fallback: T;
  /** The default from a later config version on. */
  revised?: { since: ConfigVersion; fallback: T };
  description: string;
  /** Whether a change from `before` to `after` plainly lets nothing more through. */
  noLooser(before: T, after: T): boolean;
}

export type Options<Values> = { [Key in keyof Values]: Option<Values[Key]> };

export function defaultsOf(options: Options<Record<string, unknown>>, version: ConfigVersion): Record<string, unknown> {
  const defaults = Object.entries(options).map(([name, { fallback, revised }]): [string, unknown] => [
    name,
    revised && revised.since <= version ? revised.fallback : fallback,
  ]);
  return Object.fromEntries(defaults);
}

export function limit(fallback: number, description: string): Option<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(0));
  return { schema, fallback, description, noLooser: (before, after) => after <= before };
}

export const headroom = limit(0, "How far above its entry a debt may be, and only warn. The entry is not raised.");

/** A switch that, when on, makes the rule count less. */
export function leniency(description: string): Option<boolean> {
  return { schema: v.boolean(), fallback: false, description, noLooser: (before, after) => before || !after };
}

/** One of `choices`, which are listed from the strictest to the loosest. */
export function choice<const T extends string>(choices: readonly T[], fallback: T, description: string): Option<T> {
  const noLooser = (before: T, after: T): boolean => choices.indexOf(after) <= choices.indexOf(before);
  return { schema: v.picklist(choices), fallback, description, noLooser };
}

/** More things for the rule to look at. */
export function additions(item: v.GenericSchema<string>, description: string): Option<string[]> {
  const noLooser = (before: string[], after: string[]): boolean => before.every((name) => after.includes(name));
  return { schema: v.array(item), fallback: [], description, noLooser };
}
