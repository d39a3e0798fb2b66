import path, { posix } from "node:path";
import { checkProject, examine } from "../../check/check.js";
import { verifyDispatchers } from "../../check/tools/dispatchers.js";
import { scopeNotices } from "../../check/notices.js";
import { EVERY_FILE, survey } from "../../check/survey.js";
import { count } from "../../plain.js";
import { formatBaseline, readBaseline, readBaselines, type BaselineFile } from "../../project/baselines/files.js";
import { layersIn } from "../../project/config/layers.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { withLock } from "../../project/files/lock.js";
import { rewrite, writeAll } from "../../project/files/write.js";
import { requireFiles, withConfigText, type Project } from "../../project/project.js";
import { Refusal } from "../../refusal.js";
import { LATEST_VERSION, type ConfigVersion } from "../../version.js";
import { agentsSection } from "./agents.js";
import { formatConfig, withValues, type ConfigValue } from "./config-text.js";
import { recount, type Recount } from "./recount.js";
import { starterConfig } from "./starter.js";

export interface Upgraded {
  from: ConfigVersion;
  to: ConfigVersion;
  /** The baselines that changed. */
  baselines: (Recount["changes"] & { path: string })[];
  /** The home-grown lists that go on being counted as before. */
  keptCounting: string[];
  /** The files that were written beside the baselines. */
  others: string[];
  notices: string[];
}

/** Raises the config's version, and records again what the new one counts or sees differently. */
export function upgrade(project: Project, { agents }: { agents: boolean }): Promise<Upgraded> {
  const { root, settings } = project;
  return withLock(root, project.repository?.gitDir, async () => {
    const from = settings.version;
    const { texts, ...plan } = from < LATEST_VERSION ? await planUpgrade(project) : NO_UPGRADE;
    const section = agents ? agentsSection(project) : [];
    writeAll([...[...texts].map(([file, text]) => rewrite(path.join(root, file), text)), ...section]);
    return { ...plan, from, to: LATEST_VERSION, others: section.map((write) => path.basename(write.path)) };
  });
}

type UpgradePlan = Pick<Upgraded, "baselines" | "keptCounting" | "notices"> & { texts: Map<string, string> };

const NO_UPGRADE: UpgradePlan = { texts: new Map(), baselines: [], keptCounting: [], notices: [] };

async function planUpgrade(project: Project): Promise<UpgradePlan> {
  requireFiles(project);
  requireNoDependants(project);
  await requirePassing(project);
  const { ledgers } = await examine(project, readBaselines(project));
  const pinned = ledgers.map(({ baseline }) => baseline).filter((baseline) => pinsFor(project, baseline).length > 0);
  const configText = upgradedConfig(project, pinned);
  const upgraded = withConfigText(project, configText);
  const found = await survey(upgraded, upgraded, EVERY_FILE);
  verifyDispatchers(found);

  const texts = new Map([[CONFIG_FILE, configText]]);
  const baselines: UpgradePlan["baselines"] = [];
  for (const ledger of ledgers) {
    const baseline = readBaseline(upgraded, ledger.baseline.rule);
    const { entries, changes } = recount(ledger, found.debtsOf(baseline.rule), baseline.entries);
    if (changes.added + changes.changed + changes.dropped === 0) continue;
    texts.set(baseline.path, formatBaseline(baseline, entries));
    baselines.push({ path: baseline.path, ...changes });
  }
  return { texts, baselines, keptCounting: pinned.map((baseline) => baseline.path), notices: scopeNotices(upgraded) };
}

/** Recording again would freeze whatever is wrong today. */
async function requirePassing(project: Project): Promise<void> {
  const errors = (await checkProject(project)).report.findings.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return;
  throw new Refusal(
    `The check has ${count(errors.length, "error")} under version ${project.settings.version}, which an upgrade would freeze.\n` +
      `Run "ratchetlint", make it pass, and upgrade then.`,
  );
}

/** A project that takes its version from this config would be upgraded with it, and its baselines would not. */
function requireNoDependants({ scope, tree }: Project): void {
  const dependants = scope.nested.filter((folder) => {
    const layers = layersIn({ stored: (file) => tree.stored(posix.join(folder, file)) });
    const ours = layers.findIndex(({ file }) => posix.join(folder, file) === CONFIG_FILE);
    return ours !== -1 && layers.slice(ours + 1).every(({ config }) => config.version === undefined);
  });
  if (dependants.length === 0) return;
  throw new Refusal(
    `These projects take their version from this config: ${dependants.join(", ")}.\nRun "ratchetlint init --upgrade" in each of them first.`,
  );
}

function upgradedConfig(project: Project, pinned: readonly BaselineFile[]): string {
  const text = project.tree.stored(CONFIG_FILE) ?? formatConfig(starterConfig(project.root, LATEST_VERSION));
  const pins = pinned.flatMap((baseline) => pinsFor(project, baseline));
  return withValues(text, [{ keys: ["version"], value: LATEST_VERSION }, ...pins]);
}

/** The team's own script still counts for its list, so the defaults that would change are spelled out. */
function pinsFor({ settings }: Project, { rule, isHomeGrown }: BaselineFile): ConfigValue[] {
  const given = settings.config.rules?.[rule.name] ?? {};
  const changing = Object.entries(rule.options).filter(([name, { revised }]) => revised && !(name in given));
  return isHomeGrown
    ? changing.map(([name, { fallback }]) => ({ keys: ["rules", rule.name, name], value: fallback }))
    : [];
}
