import path from "node:path";
import { compare } from "../ratchets/compare.js";
import type { Finding } from "../ratchets/finding.js";
import { findingOf, type Policy } from "../ratchets/verdicts.js";
import { Refusal } from "../refusal.js";
import type { FileRule } from "../rules/rule.js";
import type { Facts, Focus } from "../syntax/facts.js";
import { divide } from "../project/baselines/files.js";
import { CONFIG_FILE, type Config, type RuleConfig } from "../project/config/schema.js";
import { Settings } from "../project/config/settings.js";
import { configFolderOf, isInside, relativeTo } from "../project/files/root.js";
import { watchedBaseline, watchedConfig } from "../project/editor/watched.js";

/** One file as an editor holds it. */
export interface Buffered {
  /** An absolute path, which need not exist. */
  path: string;
  /** The root where no config is found. */
  cwd: string;
  rules: readonly FileRule[];
  /** Settings by rule name, which win over the config's. */
  options: Readonly<Record<string, RuleConfig>>;
  measure(focus: Focus): Facts;
}

/** Checks one file by name alone: with no git, moves are not followed. What keeps a rule from running is a fault. */
export function checkBuffer(buffer: Buffered): { findings: Finding[]; faults: string[] } {
  const folder = path.dirname(buffer.path);
  const root = configFolderOf(folder) ?? (isInside(buffer.cwd, folder) ? buffer.cwd : folder);
  const file = relativeTo(root, buffer.path);
  const project = watchedConfig(root);
  if (project instanceof Refusal) return { findings: [], faults: [project.message] };
  if (project.whyOut(file) !== undefined) return { findings: [], faults: [] };

  const settings =
    Object.keys(buffer.options).length > 0
      ? new Settings(layer(project.settings.config, buffer.options))
      : project.settings;
  const facts = buffer.measure(settings.at(file).focus);
  const results = buffer.rules
    .filter((rule) => settings.rules.includes(rule))
    .map((rule) => judge(rule, { root, file, settings, facts }));
  const unresolved = (facts.missingDispatchers ?? []).map(
    (name) => `${CONFIG_FILE}: "dispatchers" names ${name}, but this file has no such function.`,
  );
  return {
    findings: results.flatMap((result) => (result instanceof Refusal ? [] : result)),
    faults: [...results.flatMap((result) => (result instanceof Refusal ? result.message : [])), ...unresolved],
  };
}

/** The options go in twice: a baseline's path is read from the top level, and a limit must beat every override. */
function layer(config: Config, options: Buffered["options"]): Config {
  const merged = Object.entries(options).map(([name, own]): [string, RuleConfig] => [
    name,
    { ...config.rules?.[name], ...own },
  ]);
  const overrides = [...(config.overrides ?? []), { files: ["**"], rules: options }];
  return { ...config, rules: { ...config.rules, ...Object.fromEntries(merged) }, overrides };
}

function judge(
  rule: FileRule,
  { root, file, settings, facts }: { root: string; file: string; settings: Settings; facts: Facts },
): Finding[] | Refusal {
  const baseline = watchedBaseline(root, rule, settings);
  if (baseline instanceof Refusal) return baseline;
  const options = settings.at(file).of(rule);
  const debts = options.level === "off" ? [] : rule.debts(facts, options, file);
  const { allowances } = divide(baseline(file), debts, (entry) => entry.file === file);
  const policy: Policy = {
    rule: rule.name,
    levelAt: () => options.level,
    staleAt: () => settings.config.stale ?? "error",
  };
  return compare(debts, allowances).map((match) => findingOf(match, policy));
}
