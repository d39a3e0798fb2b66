import { posix } from "node:path";
import { settingsIn } from "../../project/config/read.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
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

export async function configHistoryOf(
  repository: Repository,
  files = [repository.prefix + CONFIG_FILE],
): Promise<ConfigHistory> {
  const byCommit = new Map<string, Settings>();
  for (const { id } of await log(repository.top, MAINLINE, files)) {
    const settings = unlessRefused(() => settingsIn({ stored: (file) => storedIn(repository, id, file) }));
    // What a config extends may be older than the project.
    if (settings && (settings.layers.length > 0 || byCommit.size > 0)) byCommit.set(id, settings);
  }
  const layers = [...byCommit.values()].flatMap((settings) => settings.layers);
  const all = new Set([...files, ...layers.map(({ file }) => posix.join(repository.prefix, file))]);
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
