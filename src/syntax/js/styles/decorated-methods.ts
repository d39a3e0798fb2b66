import type { Style } from "./style.js";

/** `@Tool({ name, description })` on a method, as in MCP-Nest. */
export const decoratedMethods: Style[] = [
  { since: 2, form: "decorator", decorator: /tool$/i, signs: [/@[\w.]*tool\b/i] },
];
