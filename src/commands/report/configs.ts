import path from "node:path";
import { settingsIn } from "../../project/config/read.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
import { exists, isInside, realPathOf, relativeTo } from "../../project/files/root.js";
import { log } from "../../project/git/log.js";
import type { Repository } from "../../project/git/repository.js";
import { storedIn } from "../../project/git/stored.js";
import { Refusal } from "../../refusal.js";

/** A merge counts as one step, so that the history is that of the branch itself. */
export const MAINLINE = ["--first-parent", "-m", "--no-renames", "--reverse", "HEAD"];

export interface ConfigHistory {
  /** The config and all that it ever extended, from the repository's top. */
  files: string[];
  /** The settings after each commit that changed one of those, oldest first. A broken config is left out. */
  byCommit: Map<string, Settings>;
}

/** Today's config, and where its files lie if they are links. */
export function configFilesOf({ root, top, prefix }: Repository, { layers }: Settings): string[] {
  const onDisk = layers.map(({ file }) => path.join(root, file)).filter(exists);
  const targets = onDisk.map(realPathOf).filter((target) => isInside(top, target));
  return [...new Set([prefix + CONFIG_FILE, ...targets.map((target) => relativeTo(top, target))])];
}

/** It starts from `files`, and adds those that they turn out to extend. */
export async function configHistoryOf(repository: Repository, files: string[]): Promise<ConfigHistory> {
  const byCommit = new Map<string, Settings>();
  for (const { id } of await log(repository.top, MAINLINE, files)) {
    const settings = unlessRefused(() => settingsIn({ stored: (file) => storedIn(repository, id, file) }));
    // What a config extends may be older than the project.
    if (settings && (settings.layers.length > 0 || byCommit.size > 0)) byCommit.set(id, settings);
  }
  const layers = [...byCommit.values()].flatMap((settings) => settings.layers);
  const all = new Set([...files, ...layers.map(({ file }) => path.posix.join(repository.prefix, file))]);
  return all.size > files.length ? configHistoryOf(repository, [...all]) : { files, byCommit };
}

/** What was broken in an old commit cannot be mended, so it must not stop a report. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
