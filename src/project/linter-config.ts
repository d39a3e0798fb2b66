import { applyEdits, modify } from "jsonc-parser";

/** A config's text with these entries added under "linters". Its comments and its layout stay. */
export function withLinters(text: string, linters: Readonly<Record<string, unknown>> = {}): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return Object.entries(linters).reduce(
    (edited, [name, entry]) => applyEdits(edited, modify(edited, ["linters", name], entry, { formattingOptions })),
    text,
  );
}
