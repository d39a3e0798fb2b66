import { statSync } from "node:fs";
import path from "node:path";
import { groupBy } from "../../collections.js";
import { Refusal } from "../../refusal.js";
import type { FileRule } from "../../rules/rule.js";
import { readBaseline, type BaselineFile } from "../baselines/files.js";
import { readConfig } from "../config/read.js";
import { CONFIG_FILE } from "../config/schema.js";
import { Settings } from "../config/settings.js";
import { readIfPresent } from "../files/disk.js";
import { exclusions } from "../files/scope.js";

// Configs and baselines for a process that lives for days, such as an editor's: each is read again when it changes.

const known = new Map<string, { stamp: string; result: unknown }>();

/** File times are coarse, so a second save within one tick would go unseen. A file that young has no stamp yet. */
const TICK_MS = 50;

function stampOf(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return "absent";
    return Date.now() - stats.ctimeMs > TICK_MS
      ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      : undefined;
  } catch {
    return undefined;
  }
}

function watched<T>(file: string, variant: string, read: () => T): T | Refusal {
  const [key, stamp] = [`${variant}\0${file}`, stampOf(file)];
  const last = known.get(key);
  if (last && last.stamp === stamp) return last.result as T | Refusal;
  let result: T | Refusal;
  try {
    result = read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = error;
  }
  if (stamp !== undefined) known.set(key, { stamp, result });
  return result;
}

export interface WatchedConfig {
  settings: Settings;
  whyOut: (file: string) => string | undefined;
}

export function watchedConfig(root: string): WatchedConfig | Refusal {
  return watched(path.join(root, CONFIG_FILE), "config", () => {
    const config = readConfig(root) ?? {};
    return { settings: new Settings(config), whyOut: exclusions(config) };
  });
}

/** Gives the part of a baseline that concerns one file. */
export function watchedBaseline(
  root: string,
  rule: FileRule,
  settings: Settings,
): ((file: string) => BaselineFile) | Refusal {
  const configured = settings.config.rules?.[rule.name]?.baseline !== undefined;
  return watched(path.join(root, settings.baselinePath(rule)), `${rule.name} ${root} ${String(configured)}`, () => {
    const tree = { stored: (file: string) => readIfPresent(path.join(root, file)) };
    const baseline = readBaseline({ tree, settings }, rule);
    const byFile = groupBy(baseline.entries, (entry) => entry.file);
    return (file) => (baseline.isNameList ? baseline : { ...baseline, entries: byFile.get(file) ?? [] });
  });
}
