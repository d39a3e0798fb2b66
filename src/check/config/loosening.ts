import { registryLoosenings } from "../../registry/loosening.js";
import { rules } from "../../rules/index.js";
import type { Level, Rule } from "../../rules/rule.js";
import { namesSkippedFolder } from "../../project/files/scope.js";
import type { Config, Override } from "../../project/config/schema.js";
import { baselinePathOf, resolveRule, type RuleSettings } from "../../project/config/settings.js";

const STRICTNESS: Record<Level, number> = { off: 0, warn: 1, error: 2 };

/** One phrase for each change to the config that is not plainly no looser. */
export function loosenings(before: Config, after: Config): string[] {
  const stale = before.stale !== "warn" && after.stale === "warn" ? ['"stale" went from "error" to "warn"'] : [];
  const settings = rules.flatMap((rule) => ruleLoosenings(rule, before, after));
  return [...scopeLoosenings(before, after), ...stale, ...settings, ...registryLoosenings(before, after)];
}

function scopeLoosenings(before: Config, after: Config): string[] {
  const [was, is] = [before.include ?? ["**"], after.include ?? ["**"]];
  const dropped = was.filter((old) => !is.some((pattern) => covers(pattern, old)));
  const added = (after.exclude ?? []).filter((pattern) => !before.exclude?.some((old) => covers(old, pattern)));
  return [
    ...dropped.map((pattern) => `"include" no longer covers ${pattern === "**" ? "every file" : `"${pattern}"`}`),
    ...added.map((pattern) => `"exclude" gained "${pattern}"`),
  ];
}

/** Whether `wide` plainly takes in all that `narrow` does: it is the same, or a whole folder that `narrow` lies in. */
function covers(wide: string, narrow: string): boolean {
  const [outer, inner] = [wide, narrow].map((pattern) =>
    `${pattern.replace(/^\.\//, "")}/`.replace(/(\*\*\/(\*\/)?|(?<=\/)\/)$/, ""),
  ) as [string, string];
  return (
    outer === inner ||
    (inner.startsWith(outer) && !/[*?{[(]/.test(outer) && !namesSkippedFolder(inner.slice(outer.length)))
  );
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
  const options = Object.entries(rule.options).filter(([name, option]) => !option.noLooser(before[name], after[name]));
  const keys = [
    ...(STRICTNESS[after.level] < STRICTNESS[before.level] ? ["level"] : []),
    ...(baselinePathOf(rule, after) === baselinePathOf(rule, before) ? [] : ["baseline"]),
    ...options.map(([name]) => name),
  ];
  const show = (value: unknown): string => (value === undefined ? "its default" : JSON.stringify(value));
  return keys.map((key) => `"${key}" of ${rule.name} went from ${show(before[key])} to ${show(after[key])}`);
}
