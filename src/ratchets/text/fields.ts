const SHORT = new Map(Object.entries({ "\t": "t", "\n": "n", "\r": "r", "\\": "\\", "#": "#" }));
const MEANING = new Map([...SHORT].map(([character, letter]) => [letter, character]));
/** An empty field would be lost to any editor that trims lines. */
const EMPTY = "\\e";

// Beside separators: what an editor or an encoder would drop or change, and what would read as a comment or a marker.
const FRAGILE = /[\\\p{Cc}\p{Cs}\u2028\u2029\uFEFF]|^[#\s]|^[<=>|](?=[<=>|]{6})|\s$/gu;
const ESCAPE = /\\(u[0-9a-fA-F]{4}|[tnr\\#])/g;

export function escapeField(field: string): string {
  if (field === "") return EMPTY;
  return field.replace(FRAGILE, (character) => {
    return `\\${SHORT.get(character) ?? `u${character.charCodeAt(0).toString(16).padStart(4, "0")}`}`;
  });
}

/** Undefined where the field has a backslash that starts no escape. */
export function unescapeField(field: string): string | undefined {
  if (!field.includes("\\")) return field;
  if (field === EMPTY) return "";
  if (field.replace(ESCAPE, "").includes("\\")) return undefined;
  return field.replace(ESCAPE, (_, escape: string) => {
    return MEANING.get(escape) ?? String.fromCharCode(parseInt(escape.slice(1), 16));
  });
}

/** A reason is free text that people also type by hand, so a stray backslash in it is no error. */
export function reasonOf(comment: string | undefined): string | null {
  const reason = comment?.trim();
  return reason ? (unescapeField(reason) ?? reason) : null;
}
