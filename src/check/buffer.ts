import path from "node:path";
import type { Finding } from "../ratchets/finding.js";
import { Refusal } from "../refusal.js";
import type { FileRule } from "../rules/rule.js";
import type { Facts, Focus } from "../syntax/facts.js";
import { CONFIG_FILE, type Config, type RuleConfig } from "../project/config/schema.js";
import { Settings } from "../project/config/settings.js";
import { configFolderOf, isInside, relativeTo } from "../project/files/root.js";
import { watchedBaseline, watchedConfig } from "../project/editor/watched.js";
import { ledgerOf } from "./ledger.js";
import { fileDebts, type Debts } from "./survey.js";
import { verdictOf } from "./verdict.js";
import { focusOfOne, holdsAlone } from "./tools/alone.js";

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
  const focus = focusOfOne(root, file, settings);
  const facts = buffer.measure(focus);
  const found = debtsOfOne(file, facts, settings);
  const findings: Finding[] = [];
  const faults: string[] = [];
  for (const rule of buffer.rules.filter((each) => settings.rules.includes(each))) {
    const baseline = watchedBaseline(root, rule, settings);
    if (baseline instanceof Refusal) {
      faults.push(baseline.message);
      continue;
    }
    // debts → matches → findings
    const { judgements } = verdictOf(ledgerOf(baseline(file), found), settings);
    for (const { finding } of judgements) findings.push(finding);
  }
  for (const name of facts.missingDispatchers ?? []) {
    faults.push(`${CONFIG_FILE}: "dispatchers" names ${name}, but this file has no such function.`);
  }
  return { findings: findings.filter((finding) => holdsAlone(finding, facts, focus)), faults };
}

function debtsOfOne(file: string, measured: Facts, settings: Settings): Debts {
  const facts = new Map([[file, measured]]);
  return {
    extent: { whole: false, has: (other) => other === file, registries: false, links: false },
    facts,
    debtsOf: (rule) => (rule.kind === "file" ? fileDebts(rule, facts, settings) : []),
    textOf: () => undefined,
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
