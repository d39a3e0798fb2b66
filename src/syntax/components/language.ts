import { saysGenerated } from "../generated.js";
import { javascript } from "../js/language.js";
import type { Language } from "../languages.js";

const component = { since: 2, testFiles: javascript.testFiles, isGenerated: saysGenerated } as const;

export const vue: Language = {
  ...component,
  name: "vue",
  files: /\.vue$/,
  load: async () => (await import("./parse.js")).analyserOf((await import("./vue.js")).readVue),
};

export const svelte: Language = {
  ...component,
  name: "svelte",
  files: /\.svelte$/,
  load: async () => (await import("./parse.js")).analyserOf((await import("./svelte.js")).readSvelte),
};
