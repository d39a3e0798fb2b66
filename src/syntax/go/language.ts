import type { Language } from "../languages.js";
import { isGenerated } from "./lexical.js";

export const go: Language = {
  name: "go",
  since: 1,
  files: /\.go$/,
  testFiles: [{ since: 1, names: /_test\.go$/ }],
  isGenerated,
  load: async () => (await import("./facts.js")).loadGo(),
};
