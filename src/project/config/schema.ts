import * as v from "valibot";
import { VALID_PATTERN } from "../../patterns.js";
import { registryEntries, type RegistryConfig } from "../../registry/config.js";
import { rules } from "../../rules/index.js";
import { LINTER_NAME, linterOptions, linterRule } from "../../rules/linter.js";
import type { Level, Rule } from "../../rules/rule.js";
import { CONFIG_VERSIONS, type ConfigVersion } from "../../version.js";

export const CONFIG_FILE = "ratchetlint.config.json";

/** A rule's own options, and the two that every rule has. */
export interface RuleConfig {
  level?: Level;
  baseline?: string;
  [option: string]: unknown;
}

export interface Override {
  files: string[];
  rules: Partial<Record<string, RuleConfig>>;
}

/** The config as written: every key is optional, and `Settings` fills in the defaults. */
export interface Config extends RegistryConfig {
  $schema?: string;
  extends?: string;
  version?: ConfigVersion;
  include?: string[];
  exclude?: string[];
  stale?: "error" | "warn";
  rules?: Override["rules"];
  linters?: Override["rules"];
  overrides?: Override[];
}

const key = (schema: v.GenericSchema, description: string): v.GenericSchema =>
  v.optional(v.pipe(schema, v.description(description)));

const pattern = v.pipe(
  v.string(),
  v.nonEmpty("must not be empty"),
  v.regex(VALID_PATTERN, 'must use / between folders, and no leading "!": "exclude" leaves files out'),
);
const patterns = v.pipe(v.array(pattern), v.nonEmpty("needs at least one pattern"));
const baselinePath = v.pipe(
  v.string(),
  v.regex(/^(?!\/|[A-Za-z]:|(.*\/)?\.\.(\/|$))[^\\]*[^\\/]$/, "must be a file inside the project, written with /"),
);
const extendedPath = v.pipe(
  v.string(),
  v.regex(
    /^(?!\/|[A-Za-z]+:|(.*\/)?node_modules\/)[^\\]*[^\\/]$/,
    "must be a relative path, written with /, to a file that git keeps: --base reads it from other commits",
  ),
);

/** A baseline holds for the whole project, so an override cannot name one. */
export function ruleSchema(rule: Rule, withBaseline: boolean): v.GenericSchema {
  return v.strictObject(ruleEntries(rule, withBaseline));
}

function ruleEntries(rule: Rule, withBaseline: boolean): v.ObjectEntries {
  const entries: v.ObjectEntries = {
    level: key(
      v.picklist(["error", "warn", "off"]),
      `"warn" never fails. Default: "${rule.level === "off" ? "error" : rule.level}".`,
    ),
  };
  if (withBaseline) entries.baseline = key(baselinePath, `The baseline file. Default: ".ratchets/${rule.name}.tsv".`);
  for (const [name, { schema, fallback, revised, description }] of Object.entries(rule.options)) {
    const later = revised ? `, and ${JSON.stringify(revised.fallback)} from version ${revised.since}` : "";
    entries[name] = key(schema, `${description} Default: ${JSON.stringify(fallback)}${later}.`);
  }
  return entries;
}

function rulesSchema(withBaseline: boolean): v.GenericSchema {
  return v.strictObject(
    Object.fromEntries(rules.map((rule) => [rule.name, key(ruleSchema(rule, withBaseline), `${rule.summary}.`)])),
  );
}

const lintersSchema = v.record(
  v.pipe(
    v.string(),
    v.regex(LINTER_NAME, "must be a name of letters, digits and hyphens"),
    v.notValues(["config", ...rules.map(({ name }) => name)], "has the name of a rule"),
  ),
  v.strictObject({
    ...ruleEntries(linterRule("<linter>"), true),
    format: v.pipe(linterOptions.format.schema, v.description(linterOptions.format.description)),
  }),
);

export const configSchema = v.strictObject({
  $schema: key(v.string(), "Where editors find this schema."),
  extends: key(extendedPath, "A config to start from, by its path from this file. It may lie above the root."),
  version: key(
    v.picklist(CONFIG_VERSIONS, "must be 1 or 2 for this ratchetlint: a later one needs an upgrade"),
    "The set of defaults.",
  ),
  include: key(patterns, "The files to check. Default: every source file."),
  exclude: key(v.array(pattern), "The files to leave out."),
  stale: key(v.picklist(["error", "warn"]), '"warn" lets unrecorded gains pass, for teams that tighten after merge.'),
  rules: key(rulesSchema(true), "Each rule's level, baseline and options."),
  linters: key(lintersSchema, "Other linters, whose reports --from takes."),
  overrides: key(
    v.array(v.strictObject({ files: patterns, rules: rulesSchema(false) })),
    "Other settings for some files. Later overrides win.",
  ),
  ...registryEntries,
});
