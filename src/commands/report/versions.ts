import { posix } from "node:path";
import { append } from "../../collections.js";
import type { Settings } from "../../project/config/settings.js";
import { log, type Commit, type FileChange } from "../../project/git/log.js";
import type { Repository } from "../../project/git/repository.js";
import type { KnownRule } from "../../rules/index.js";
import { configFilesOf, configHistoryOf, MAINLINE } from "./configs.js";

/** A rule's baseline as one commit left it, with the config that held then. */
export interface BaselineVersion {
  commit: Commit;
  settings: Settings;
  /** From the repository's top, as are all paths here. */
  file: string;
  /** Undefined once the baseline has been deleted. */
  blob: string | undefined;
}

/**
 * The versions of each rule that runs today or ran before, oldest first. They begin with its first baseline, follow
 * that under whichever path it had, and take in each change of the config.
 */
export async function versionsOf(repository: Repository, today: Settings): Promise<Map<KnownRule, BaselineVersion[]>> {
  const configs = await configHistoryOf(repository, configFilesOf(repository, today));
  const everySettings = [today, ...configs.byCommit.values()];
  const pathOf = (rule: KnownRule, settings: Settings): string =>
    posix.join(repository.prefix, settings.baselinePath(rule));
  const rules = [...new Set(everySettings.flatMap((settings) => settings.rules))];
  const pathSets = new Map(rules.map((rule) => [rule, new Set(everySettings.map((each) => pathOf(rule, each)))]));

  const versions = new Map(rules.map((rule): [KnownRule, BaselineVersion[]] => [rule, []]));
  const blobs = new Map<string, string | undefined>();
  // A home-grown baseline is older than the config that names it.
  let settings = everySettings[1] ?? today;
  for (const commit of await commitsOf(repository.top, configs.files, [...pathSets.values()])) {
    for (const { file, blob } of commit.changes) blobs.set(file, blob);
    settings = configs.byCommit.get(commit.id) ?? settings;
    for (const [rule, paths] of pathSets) {
      const file = [pathOf(rule, settings), ...paths].find((path) => blobs.get(path)) ?? "";
      const version = { commit, settings, file, blob: blobs.get(file) };
      if (differs(version, versions.get(rule)?.at(-1))) append(versions, rule, version);
    }
  }
  return versions;
}

function differs({ blob, settings }: BaselineVersion, last: BaselineVersion | undefined): boolean {
  return blob !== last?.blob || (last !== undefined && settings !== last.settings);
}

/** The commits that touch `configs` or any of `pathSets`. It adds to each set the paths that it was renamed from. */
async function commitsOf(
  top: string,
  configs: readonly string[],
  pathSets: readonly Set<string>[],
  seen = new Set<string>(),
): Promise<Commit[]> {
  const paths = new Set(pathSets.flatMap((pathSet) => [...pathSet]));
  const commits = await log(top, MAINLINE, [...configs, ...paths]);
  const additions = commits.filter(({ id, changes }) => !seen.has(id) && changes.some(({ added }) => added));
  for (const { id } of additions) seen.add(id);
  for (const { file, renamedFrom } of await renamesIn(top, additions)) {
    if (renamedFrom !== undefined && !paths.has(renamedFrom))
      pathSets.find((pathSet) => pathSet.has(file))?.add(renamedFrom);
  }
  const hasGrown = pathSets.some((pathSet) => [...pathSet].some((path) => !paths.has(path)));
  return hasGrown ? commitsOf(top, configs, pathSets, seen) : commits;
}

async function renamesIn(top: string, commits: readonly Commit[]): Promise<FileChange[]> {
  if (commits.length === 0) return [];
  const options = ["--no-walk", "--first-parent", "-m", "--find-renames", "--diff-filter=R"];
  // This compares contents, which a partial clone may lack. The history then starts at the rename.
  const found = await log(top, [...options, ...commits.map(({ id }) => id)]).catch(() => []);
  return found.flatMap(({ changes }) => changes);
}
