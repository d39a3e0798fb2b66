import type { Style } from "./style.js";

/** A project's own function, of any name, that is given all that makes a tool. */
export const wrappers: Style[] = [
  // With a description in an object.
  {
    since: 2,
    form: "call",
    callee: "any",
    leastArguments: 2,
    signs: [/\bdescription\s*[:,]/, /(schema|\bparameters)\s*[:,}]/i],
  },
  // By position: a name, and then a text with a space in it.
  {
    since: 2,
    form: "call",
    callee: "any",
    leastArguments: 3,
    signs: [/[(,]\s*["'`]?[\w.-]+["'`]?,\s*(["'`][^"'`\n]* |\w*description)/i, /tool|schema|\b(z|v|Type)\.\w/i],
  },
];
