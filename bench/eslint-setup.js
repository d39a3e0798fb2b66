import tseslint from "typescript-eslint";

const parsing = {
  files: ["**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}"],
  languageOptions: { parser: tseslint.parser, parserOptions: { tsconfigRootDir: process.cwd() } },
};

const additions = {
  parse: async () => ({}),
  rules: async () => ({ rules: { complexity: ["error", 15], "max-lines": ["error", 800] } }),
  plugin: async () => (await import("../dist/eslint.js")).default.configs.recommended,
};

export default [parsing, await additions[process.env.BENCH_ESLINT]()];
