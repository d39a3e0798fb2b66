import path from "node:path";
import { verifyDispatchers } from "../../check/tools/dispatchers.js";
import { lintedIn } from "../../check/linters/linted.js";
import { reportNotices } from "../../check/linters/notices.js";
import { missingLinters } from "../../check/linters/reports.js";
import { scopeNotices } from "../../check/notices.js";
import { countFiles, EVERY_FILE, survey, unparsedFiles } from "../../check/survey.js";
import { suggestName } from "../../nearest.js";
import { formatBaseline, readBaselines } from "../../project/baselines/files.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { rulesOf } from "../../project/config/settings.js";
import { withLock } from "../../project/files/lock.js";
import { rewrite, writeAll } from "../../project/files/write.js";
import { requireFiles, withConfigText, type Project } from "../../project/project.js";
import { allowanceFor, entriesOf } from "../../ratchets/allowances.js";
import { Refusal } from "../../refusal.js";
import type { RegistryEntry } from "../../registry/config.js";
import { ruleNameOf } from "../../rules/linter.js";
import { LATEST_VERSION, type ConfigVersion } from "../../version.js";
import { agentsSection } from "./agents.js";
import { unionMerges } from "./attributes.js";
import { formatConfig, withValues } from "./config-text.js";
import { starterConfig } from "./starter.js";
import { suggestRegistries } from "./suggest-registry.js";

export interface InitOptions {
  /** The rules to freeze. None means all. */
  rules: readonly string[];
  agents: boolean;
}

export interface Initialised {
  files: number;
  /** `debts` is null for a baseline that was there already, and has been left alone. */
  baselines: { rule: string; path: string; debts: number | null }[];
  /** The files that were written beside the baselines. */
  others: string[];
  /** The version of the config, if it is new. */
  version: ConfigVersion | undefined;
  /** What a new config could have under `registries`. */
  registries: RegistryEntry[];
  /** Frozen files that could not be analysed, so that nothing else in them is checked. */
  unparsed: string[];
  notices: string[];
}

/** Writes a config if there is none, and freezes each rule that has no baseline file yet. */
export function init(opened: Project, options: InitOptions): Promise<Initialised> {
  return withLock(opened.root, opened.repository?.gitDir, async () => {
    const isNew = opened.settings.layers.length === 0;
    const configText = newConfigText(opened, isNew);
    const project = configText === undefined ? opened : withConfigText(opened, configText);
    requireFiles(project);
    requireEnabled(project, options.rules);

    const { root } = project;
    const asked = readBaselines(project, { missing: true }).filter(
      ({ rule }) => options.rules.length === 0 || options.rules.includes(rule.name),
    );
    // With no report, a linter's findings are unknown, not none.
    const linted = await lintedIn(project);
    const baselines = asked.filter(({ rule }) => rule.kind !== "linter" || linted.has(rule));
    const found = await survey(project, project, EVERY_FILE);
    verifyDispatchers(found);
    const frozen = baselines
      .filter(({ text }) => text === undefined)
      .map((baseline) => {
        const allowances = found.debtsOf(baseline.rule).map((debt) => allowanceFor(debt));
        return { path: path.join(root, baseline.path), content: formatBaseline(baseline, entriesOf(allowances)) };
      });
    const others = [
      ...(configText === undefined ? [] : [rewrite(path.join(root, CONFIG_FILE), configText)]),
      ...unionMerges(project, baselines),
      ...(options.agents ? agentsSection(project) : []),
    ];
    const registries = isNew ? await suggestRegistries(project) : [];
    writeAll([...frozen, ...others]);

    return {
      files: countFiles(found, () => true),
      baselines: baselines.map(({ rule, path, text }) => ({
        rule: rule.name,
        path,
        debts: text === undefined ? found.debtsOf(rule).length : null,
      })),
      others: others.map((write) => path.basename(write.path)),
      version: isNew ? project.settings.version : undefined,
      registries,
      unparsed: unparsedFiles(found),
      notices: [...scopeNotices(project), ...asked.flatMap((baseline) => reportNotices(project, linted, baseline))],
    };
  });
}

/** A new config, or the old one with the linters that it lacks for the reports. Undefined where it stays as it is. */
function newConfigText(project: Project, isNew: boolean): string | undefined {
  const missing = Object.entries(missingLinters(project.settings.config, project.reports));
  if (!isNew && missing.length === 0) return undefined;
  const text = isNew
    ? formatConfig(starterConfig(project.root, firstVersion(project)))
    : project.tree.stored(CONFIG_FILE);
  return withValues(
    text ?? "",
    missing.map(([name, value]) => ({ keys: ["linters", name], value })),
  );
}

/** Entries that were recorded with no config were counted by version 1. */
function firstVersion(project: Project): ConfigVersion {
  return readBaselines(project).some(({ entries }) => entries.length > 0) ? 1 : LATEST_VERSION;
}

export function requireEnabled({ settings }: Project, rules: readonly string[]): void {
  const known = rulesOf(settings.config).map(({ name }) => name);
  const names = rules.map(ruleNameOf);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Refusal(`There is no rule ${unknown}.\n${suggestName(unknown, known)}`);
  const off = names.find((name) => !settings.rules.some((rule) => rule.name === name));
  if (off === undefined) return;
  throw new Refusal(`The rule ${off} is off, or lacks the key that it needs.\nEnable it in ${CONFIG_FILE} first.`);
}
