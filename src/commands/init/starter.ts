import path from "node:path";
import type { Config, RuleConfig } from "../../project/config/schema.js";
import { exists, relativeTo } from "../../project/files/root.js";
import { complexity } from "../../rules/complexity.js";
import { moduleSize } from "../../rules/module-size.js";
import { defaultsOf } from "../../rules/options.js";
import type { Rule } from "../../rules/rule.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { ConfigVersion } from "../../version.js";

const SCHEMA = "node_modules/ratchetlint/dist/schema.json";

/** The options that people will want to edit, and those that say how lines are counted. */
const SPELLED_OUT: readonly [Rule, string[]][] = [
  [thinExecute, ["max"]],
  [complexity, ["max"]],
  [moduleSize, ["max", "hardCap", "skipBlankLines", "skipComments", "skipImports"]],
];

/** The config that `init` writes: the defaults of a version, spelled out. */
export function starterConfig(root: string, version: ConfigVersion): Config {
  const rules = SPELLED_OUT.map(([rule, names]): [string, RuleConfig] => {
    const defaults = defaultsOf(rule.options, version);
    return [rule.name, Object.fromEntries(names.map((name) => [name, defaults[name]]))];
  });
  const schema = schemaPath(root);
  return { ...(schema !== undefined && { $schema: schema }), version, rules: Object.fromEntries(rules) };
}

/** In a monorepo the package is often installed further up. Under Yarn's Plug'n'Play it is in no folder at all. */
function schemaPath(root: string): string | undefined {
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (exists(path.join(folder, SCHEMA)))
      return folder === root ? `./${SCHEMA}` : relativeTo(root, path.join(folder, SCHEMA));
    if (exists(path.join(folder, ".pnp.cjs"))) return undefined;
  }
  return `./${SCHEMA}`;
}
