import { splitReference } from "../reference.js";
import { Refusal } from "../refusal.js";

/** A `file#declaration` from the config. */
export interface Reference {
  file: string;
  declaration: string;
  /** The config key that holds it, such as `registries[0].grants`. */
  key: string;
}

export function parseReference(text: string, key: string): Reference {
  const [file, declaration] = splitReference(text);
  return { file, declaration, key };
}

export function brokenReference({ file, declaration, key }: Reference, cause: string, remedy?: string): Refusal {
  const fallback = "Point it at the declaration's present file and name, or remove it.";
  return new Refusal(`${key} refers to "${file}#${declaration}", but ${cause}.\n${remedy ?? fallback}`);
}
