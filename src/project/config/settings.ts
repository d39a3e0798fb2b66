import { memoize } from "../../collections.js";
import { matcher } from "../../patterns.js";
import { splitReference } from "../../reference.js";
import { fileRules, rules, type KnownRule } from "../../rules/index.js";
import { isLinter, linterRule } from "../../rules/linter.js";
import { defaultsOf } from "../../rules/options.js";
import type { Level, Rule } from "../../rules/rule.js";
import { EMPTY_FOCUS, type Focus } from "../../syntax/facts.js";
import type { ConfigVersion } from "../../version.js";
import type { Layer } from "./layers.js";
import { CONFIG_FILE, type Config, type Override, type RuleConfig } from "./schema.js";

/** A rule's level and options, with every default filled in. */
export type RuleSettings = RuleConfig & { level: Level };

/** What holds for one file. Files under the same overrides share one of these. */
export interface FileSettings {
  of(rule: Rule): RuleSettings;
  focus: Focus;
}

export const versionOf = (config: Config): ConfigVersion => config.version ?? 1;

/** The rules that a config may speak of, be they on or off. */
export const rulesOf = (config: Config): KnownRule[] => [
  ...rules,
  ...Object.keys(config.linters ?? {}).map(linterRule),
];

/** What a config says of a rule, outside its overrides. A linter that it does not name is off. */
export function configOf(rule: Rule, { rules, linters = {} }: Config): RuleConfig | undefined {
  if (!isLinter(rule)) return rules?.[rule.name];
  return Object.hasOwn(linters, rule.name) ? linters[rule.name] : { level: "off" };
}

/** Layers the defaults, the config and then `overrides`, in order. */
export function resolveRule(rule: Rule, config: Config, overrides: readonly Override[]): RuleSettings {
  const defaults = defaultsOf(rule.options, versionOf(config));
  const layers = [configOf(rule, config), ...overrides.map((override) => override.rules[rule.name])];
  // A rule that is off by default is turned on by being named.
  const level = rule.level === "off" && layers.some((layer) => layer !== undefined) ? "error" : rule.level;
  return Object.assign({ level, ...defaults }, ...layers) as RuleSettings;
}

export function baselinePathOf(rule: Rule, settings: RuleConfig | undefined): string {
  return settings?.baseline?.replace(/^(\.\/)+/, "") ?? `.ratchets/${rule.name}.tsv`;
}

/** Joins what the enabled rules want to know of a file. */
export function focusOf(settingsOf: FileSettings["of"]): Focus {
  const enabled = fileRules.filter((rule) => settingsOf(rule).level !== "off");
  return Object.assign({ ...EMPTY_FOCUS }, ...enabled.map((rule) => rule.focus(settingsOf(rule)))) as Focus;
}

/** Narrows a focus's `file#function` references to the functions of one file. */
export function focusAt(file: string, focus: Focus): Focus {
  const references = focus.dispatchers.map(splitReference);
  return { ...focus, dispatchers: references.filter(([at]) => at === file).map(([, name]) => name) };
}

/** A config, ready to be asked about rules and files. */
export class Settings {
  readonly config: Config;
  /** The files that the config is merged from, the project's own last. None where it has no config. */
  readonly layers: readonly Layer[];
  readonly version: ConfigVersion;
  /** The rules that are on for at least some files. */
  readonly rules: readonly KnownRule[];
  readonly #overrides: readonly (Override & { matches(file: string): boolean })[];

  constructor(config: Config, layers: readonly Layer[] = [{ file: CONFIG_FILE, config }]) {
    this.config = config;
    this.layers = layers;
    this.version = versionOf(config);
    this.#overrides = (config.overrides ?? []).map((override) => ({ ...override, matches: matcher(override.files) }));
    const choices = [[], ...this.#overrides.map((override) => [override])];
    const isOn = (rule: Rule): boolean =>
      choices.some((overrides) => resolveRule(rule, config, overrides).level !== "off");
    this.rules = rulesOf(config).filter((rule) => isOn(rule) && (rule.kind !== "project" || rule.applies(config)));
  }

  baselinePath(rule: Rule): string {
    return baselinePathOf(rule, configOf(rule, this.config));
  }

  at(file: string): FileSettings {
    let signature = "";
    for (const override of this.#overrides) signature += override.matches(file) ? "1" : "0";
    const shared = this.#under(signature);
    return shared.focus.dispatchers.length === 0 ? shared : { ...shared, focus: focusAt(file, shared.focus) };
  }

  readonly #under = memoize((signature: string): FileSettings => {
    const overrides = this.#overrides.filter((_, index) => signature[index] === "1");
    const of = memoize((rule: Rule) => resolveRule(rule, this.config, overrides));
    return { of, focus: { ...focusOf(of), ...this.rules.find(isLinter)?.focus(), version: this.version } };
  });
}
