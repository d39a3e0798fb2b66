import { saysGenerated } from "../generated.js";
import type { Language } from "../languages.js";

/** With TypeScript and JSX, which one parser reads. */
export const javascript: Language = {
  name: "javascript",
  since: 1,
  files: /\.([cm]?[jt]s|[jt]sx)$/,
  notWrittenByHand: /\.d\.([^./]+\.)?[cm]?ts$|\.min\.[cm]?js$/,
  testFiles: [{ since: 2, names: /\.vitest\.[^/]*$/ }],
  isGenerated: (text, version) => version >= 2 && saysGenerated(text),
  load: async () => (await import("./parse.js")).factsOfScript,
};
