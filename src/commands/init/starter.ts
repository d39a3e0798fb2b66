import path from "node:path";
import { complexity } from "../../rules/complexity.js";
import { moduleSize } from "../../rules/module-size.js";
import { thinExecute } from "../../rules/thin-execute.js";
import { exists, relativeTo } from "../../project/files/root.js";

const SCHEMA = "node_modules/ratchetlint/dist/schema.json";

/** The config that `init` writes: the defaults, spelled out where people will want to edit them. */
export function starterConfig(root: string, suggestion: readonly string[]): string {
  const { max, hardCap } = moduleSize.options;
  const lines = [
    `"$schema": "${schemaPath(root)}",`,
    `"version": 1,`,
    `// A value above "max" is a debt. Each rule also takes "level": "error", "warn" or "off".`,
    `"rules": {`,
    `  "thin-execute": { "max": ${thinExecute.options.max.fallback} },`,
    `  "complexity": { "max": ${complexity.options.max.fallback} },`,
    `  "module-size": { "max": ${max.fallback}, "hardCap": ${hardCap.fallback} }`,
    `},`,
    `"overrides": [`,
    `  // Tests grow with every case that they cover. To give them more room:`,
    `  // { "files": ["**/*.test.*", "**/*.spec.*"], "rules": { "module-size": { "max": 2000, "hardCap": 3000 } } }`,
    `]`,
  ];
  // Ahead of "rules", each suggested key can end in a comma and so needs nothing but its comment signs removed.
  lines.splice(2, 0, ...suggestion.map((line) => `// ${line}`));
  return `{\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** In a monorepo the package is often installed further up. */
function schemaPath(root: string): string {
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (folder !== root && exists(path.join(folder, SCHEMA))) return relativeTo(root, path.join(folder, SCHEMA));
    if (exists(path.join(folder, SCHEMA))) break;
  }
  return `./${SCHEMA}`;
}
