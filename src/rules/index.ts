import { cognitiveComplexity } from "./cognitive-complexity.js";
import { complexity } from "./complexity.js";
import { inlineCases } from "./inline-cases.js";
import type { LinterRule } from "./linter.js";
import { moduleSize } from "./module-size.js";
import { parseError } from "./parse-error.js";
import { registryRules } from "./registry/index.js";
import type { RegistryRule } from "./registry/rule.js";
import type { FileRule } from "./rule.js";
import { thinExecute } from "./thin-execute.js";

export const fileRules: readonly FileRule[] = [
  thinExecute,
  complexity,
  cognitiveComplexity,
  inlineCases,
  moduleSize,
  parseError,
];

export type KnownRule = FileRule | RegistryRule | LinterRule;

/** The rules that every project has. Its linters are further ones. */
export const rules: readonly (FileRule | RegistryRule)[] = [...fileRules, ...registryRules];
