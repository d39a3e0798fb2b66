import { closest } from "fastest-levenshtein";

/** The remedy for a name that is not one of `valid`. */
export function suggestName(name: string, valid: readonly string[]): string {
  return `Did you mean "${closest(name, valid)}"? The valid names are: ${valid.join(", ")}.`;
}
