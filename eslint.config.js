import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const PURE = ["syntax", "registry", "linters", "rules", "ratchets"];
const STAGES = [...PURE, "project", "check", "commands", "reporters", "cli", "eslint"];
const IO = { regex: "^node:(fs|child_process|os|net)", message: "All I/O belongs in src/project." };
const HEAVY = {
  regex: "^(oxc-parser|ts-morph|web-tree-sitter)",
  message: "Parsers belong in syntax, registry and fix.",
};

/** Lets one folder import the listed stages only. */
function border(folder, { values = [], types = [], also = [] }) {
  const closed = STAGES.filter((stage) => stage !== folder && !values.includes(stage));
  const patterns = closed.map((stage) => ({
    regex: `^(\\.\\./)+${stage}/`,
    allowTypeImports: types.includes(stage),
    message: `src/${folder} may not depend on src/${stage}: see docs/architecture.md.`,
  }));
  return {
    files: [`src/${folder}/**`],
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [...patterns, ...also] }] },
  };
}

export default defineConfig(
  globalIgnores(["dist"]),
  { extends: [js.configs.recommended], languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,tsx,cts}"], extends: [tseslint.configs.recommended] },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      // Node types are compared as strings, so that the walk imports no parser's enum at run time.
      "@typescript-eslint/no-unsafe-enum-comparison": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  border("syntax", { also: [IO] }),
  border("registry", { values: ["syntax"], also: [IO] }),
  border("linters", { types: ["syntax"], also: [IO, HEAVY] }),
  border("rules", { values: ["syntax"], types: ["registry", "linters", "ratchets"], also: [IO, HEAVY] }),
  border("ratchets", { types: ["rules", "syntax"], also: [IO, HEAVY] }),
  border("project", { values: PURE }),
  border("check", { values: [...PURE, "project"], also: [IO, HEAVY] }),
  border("commands", { values: [...PURE, "project", "check"], also: [IO] }),
  border("reporters", { types: [...PURE, "project", "check", "commands"], also: [IO, HEAVY] }),
  border("cli", { values: [...PURE, "project", "check", "commands", "reporters"], also: [HEAVY] }),
  border("page", { types: ["commands"], also: [IO, HEAVY] }),
  border("eslint", { values: ["syntax", "rules", "ratchets", "project", "check"], also: [IO, HEAVY] }),
);
