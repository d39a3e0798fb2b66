import { distance } from "fastest-levenshtein";

/** The remedy for a name that is not one of `valid`. It offers one of them only if that is near. */
export function suggestName(name: string, valid: readonly string[]): string {
  const typed = name.toLowerCase();
  const [nearest] = valid
    .filter((candidate) => isNear(typed, candidate.toLowerCase()))
    .sort((a, b) => distance(typed, a.toLowerCase()) - distance(typed, b.toLowerCase()));
  const names = `The valid names are: ${valid.join(", ")}.`;
  return nearest === undefined ? names : `Did you mean "${nearest}"? ${names}`;
}

/** One slip in three letters; two, where they are a swap or come late; or a part, as "size" is of "module-size". */
function isNear(typed: string, name: string): boolean {
  const slips = distance(typed, name);
  const looksAlike = lettersOf(typed) === lettersOf(name) || name.startsWith(typed.slice(0, 2));
  const isPart = Math.min(typed.length, name.length) >= 3 && (name.includes(typed) || typed.startsWith(name));
  return slips <= Math.max(typed.length, name.length) / 3 || (slips <= 2 && looksAlike) || isPart;
}

const lettersOf = (word: string): string => Array.from(word).sort().join("");
