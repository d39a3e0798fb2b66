import type { Facts, Focus, Span } from "./facts.js";
import { locator } from "./lines.js";
import { countLines, type Skippable } from "./size.js";

/** Why a parser rejected a file, and where. */
export interface Fault {
  fault: string;
  at?: Span | undefined;
}

/** The facts of a file that has no tree: its fault, and its size, which needs none. */
export function unparsedFacts(text: string, focus: Focus, skippable: Skippable, { fault, at }: Fault): Facts {
  if (text.includes("\0")) return { fault: { message: "it is binary, or UTF-16 without a byte order mark" } };
  const head = at && locator(text)(at);
  return { lines: countLines(text, focus, skippable), fault: { message: fault, ...(head && { head }) } };
}
