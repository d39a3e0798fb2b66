import { append } from "../../collections.js";
import { Refusal } from "../../refusal.js";
import type { KnownRule } from "../../rules/index.js";
import { decode } from "../../project/files/decode.js";
import { parseConfig } from "../../project/config/parse.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { Settings } from "../../project/config/settings.js";
import { readBlobs } from "../../project/git/repository.js";
import type { Project } from "../../project/project.js";
import { log, type Commit } from "./log.js";

/** A rule's baseline as one commit left it. */
export interface Version {
  commit: Commit;
  file: string;
  blob: string;
}

/** A merge counts as one step, so that the history is that of the branch itself. */
const MAINLINE = ["--first-parent", "-m", "--no-renames", "--reverse", "HEAD"];

/** Every version of each rule's baseline, oldest first, under whichever path it had at the time. */
export async function versionsOf({ root, settings }: Project): Promise<Map<KnownRule, Version[]>> {
  const configs = await configsOf(root);
  const homes = new Map(
    settings.rules.map((rule) => [
      rule,
      new Set([settings, ...configs.values()].map((each) => each.baselinePath(rule))),
    ]),
  );
  const commits = await commitsOf(root, [...homes.values()]);

  const versions = new Map<KnownRule, Version[]>();
  const blobs = new Map<string, string | undefined>();
  let then = settings;
  for (const commit of commits) {
    for (const { file, blob } of commit.changes) blobs.set(file, blob);
    then = configs.get(commit.id) ?? then;
    for (const [rule, paths] of homes) {
      // A home-grown baseline is older than the config that names it.
      const file = [then.baselinePath(rule), ...paths].find((path) => blobs.get(path)) ?? "";
      const blob = blobs.get(file);
      if (blob && blob !== versions.get(rule)?.at(-1)?.blob) append(versions, rule, { commit, file, blob });
    }
  }
  return versions;
}

/** The config after each commit that changed it, where it was a valid one. */
async function configsOf(root: string): Promise<Map<string, Settings>> {
  const commits = (await log(root, MAINLINE, [CONFIG_FILE])).filter(({ changes }) => changes[0]?.blob);
  const contents = readBlobs(
    root,
    commits.map(({ changes }) => changes[0]?.blob ?? ""),
  );
  const configs = new Map<string, Settings>();
  for (const [index, { id }] of commits.entries()) {
    const content = contents[index];
    const config = content && unlessRefused(() => parseConfig(decode(content), CONFIG_FILE));
    if (config) configs.set(id, new Settings(config));
  }
  return configs;
}

/** The commits that touch the config or any of `homes`. It adds to each home the paths that it was renamed from. */
async function commitsOf(root: string, homes: readonly Set<string>[], seen = new Set<string>()): Promise<Commit[]> {
  const paths = new Set(homes.flatMap((home) => [...home]));
  const commits = await log(root, MAINLINE, [CONFIG_FILE, ...paths]);
  const additions = commits.filter(({ id, changes }) => !seen.has(id) && changes.some(({ added }) => added));
  for (const { id } of additions) seen.add(id);
  for (const { file, renamedFrom } of await renamesIn(root, additions)) {
    if (renamedFrom !== undefined && !paths.has(renamedFrom)) homes.find((home) => home.has(file))?.add(renamedFrom);
  }
  return homes.some((home) => [...home].some((path) => !paths.has(path))) ? commitsOf(root, homes, seen) : commits;
}

async function renamesIn(root: string, commits: readonly Commit[]): Promise<Commit["changes"]> {
  if (commits.length === 0) return [];
  const options = ["--no-walk", "--first-parent", "-m", "--find-renames", "--diff-filter=R"];
  // This compares contents, which a partial clone may lack. The history then starts at the rename.
  const found = await log(root, [...options, ...commits.map(({ id }) => id)]).catch(() => []);
  return found.flatMap(({ changes }) => changes);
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
