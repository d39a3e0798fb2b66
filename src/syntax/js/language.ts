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
  async load() {
    const { factsOfScript, hasRawTransfer } = await import("./parse.js");
    if (!hasRawTransfer()) return factsOfScript;
    const { factsOfPruned } = await import("./pruned.js");
    return (file, text, focus) => factsOfPruned(file, text, focus) ?? factsOfScript(file, text, focus);
  },
};
