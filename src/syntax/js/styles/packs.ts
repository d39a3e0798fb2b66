import type { Style } from "./style.js";

/** `{ definitions, handlers }`: several tools, with their handlers by name. */
export const packs: Style[] = [
  {
    since: 1,
    form: "pack",
    handlers: "handlers",
    beside: ["definitions", "packId"],
    signs: [/\b(definitions|packId)\b/, /\bhandlers\b/],
  },
];
