import { covers } from "../../patterns.js";
import { registryLoosenings } from "../../registry/loosening.js";
import { isLinter } from "../../rules/linter.js";
import type { Level, Rule } from "../../rules/rule.js";
import { namedFolders } from "../../project/files/scope.js";
import type { Config, Override } from "../../project/config/schema.js";
import { baselinePathOf, resolveRule, rulesOf, versionOf, type RuleSettings } from "../../project/config/settings.js";

const STRICTNESS: Record<Level, number> = { off: 0, warn: 1, error: 2 };

/** One phrase for each change to the config that is not plainly no looser. */
export function loosenings(before: Config, after: Config): string[] {
  const version = versionOf(after);
  const lowered = version < versionOf(before) ? [`"version" went from ${versionOf(before)} to ${version}`] : [];
  const stale = before.stale !== "warn" && after.stale === "warn" ? ['"stale" went from "error" to "warn"'] : [];
  // A default that differs by version follows from it, and is no change of its own.
  const settings = rulesOf(before).flatMap((rule) => ruleLoosenings(rule, { ...before, version }, after));
  return [...lowered, ...scopeLoosenings(before, after), ...stale, ...settings, ...registryLoosenings(before, after)];
}

function scopeLoosenings(before: Config, after: Config): string[] {
  const included = after.include ?? ["**"];
  const dropped = (before.include ?? ["**"]).filter((old) => !included.some((pattern) => keepsInScope(pattern, old)));
  const added = (after.exclude ?? []).filter((pattern) => !before.exclude?.some((old) => covers(old, pattern)));
  return [
    ...dropped.map((pattern) => `"include" no longer covers ${pattern === "**" ? "every file" : `"${pattern}"`}`),
    ...added.map((pattern) => `"exclude" gained "${pattern}"`),
  ];
}

/** Only a pattern that names `vendor` brings it into scope, however wide another is. */
function keepsInScope(wide: string, narrow: string): boolean {
  return covers(wide, narrow) && namedFolders(narrow).every((name) => namedFolders(wide).includes(name));
}

/**
 * Compares the settings of every kind of file that the overrides could tell apart, whether or not one exists yet.
 * For each option one override wins before and one after, so files that match at most two patterns are all the kinds.
 */
function ruleLoosenings(rule: Rule, before: Config, after: Config): string[] {
  const overrides = [...(before.overrides ?? []), ...(after.overrides ?? [])].filter(
    (override) => override.rules[rule.name],
  );
  const patterns = [...new Set(overrides.flatMap(({ files }) => files))];
  const pairs = patterns.flatMap((one, index) => patterns.slice(index + 1).map((other) => [one, other]));
  const phrases = new Map<string, string>();
  for (const kind of [[], ...patterns.map((pattern) => [pattern]), ...pairs]) {
    const applying = (config: Config): Override[] =>
      config.overrides?.filter(({ files }) => files.some((wide) => kind.some((narrow) => covers(wide, narrow)))) ?? [];
    const where = kind.length > 0 ? ` for ${kind.map((pattern) => `"${pattern}"`).join(" and ")}` : "";
    for (const change of relaxed(
      rule,
      resolveRule(rule, before, applying(before)),
      resolveRule(rule, after, applying(after)),
    )) {
      if (!phrases.has(change)) phrases.set(change, change + where);
    }
  }
  return [...phrases.values()];
}

function relaxed(rule: Rule, before: RuleSettings, after: RuleSettings): string[] {
  if (before.level === "off") return [];
  if (isLinter(rule) && after.level === "off") return [`the linter ${rule.name} was removed or turned off`];
  const options = Object.entries(rule.options).filter(([name, option]) => !option.noLooser(before[name], after[name]));
  const keys = [
    ...(STRICTNESS[after.level] < STRICTNESS[before.level] ? ["level"] : []),
    ...(baselinePathOf(rule, after) === baselinePathOf(rule, before) ? [] : ["baseline"]),
    ...options.map(([name]) => name),
  ];
  const show = (value: unknown): string => (value === undefined ? "its default" : JSON.stringify(value));
  return keys.map((key) => `"${key}" of ${rule.name} went from ${show(before[key])} to ${show(after[key])}`);
}
