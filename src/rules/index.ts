import { complexity } from "./complexity.js";
import { inlineCases } from "./inline-cases.js";
import { moduleSize } from "./module-size.js";
import { parseError } from "./parse-error.js";
import type { FileRule, ProjectRule } from "./rule.js";
import { thinExecute } from "./thin-execute.js";

export const fileRules: readonly FileRule[] = [thinExecute, complexity, inlineCases, moduleSize, parseError];

export type KnownRule = FileRule | ProjectRule<never, object>;
export const rules: readonly KnownRule[] = fileRules;
