import type { Facts, Focus, Span } from "./facts.js";
import { locator } from "./lines.js";
import { countLines, type Skippable } from "./size.js";

/** The facts of a file that a parser rejected: why, where, and its size, which needs no tree. */
export function unparsedFacts(text: string, focus: Focus, skippable: Skippable, message: string, at?: Span): Facts {
  if (text.includes("\0")) return { fault: { message: "it is binary, or UTF-16 without a byte order mark" } };
  const head = at && locator(text)(at);
  return { lines: countLines(text, focus, skippable), fault: { message, ...(head && { head }) } };
}
