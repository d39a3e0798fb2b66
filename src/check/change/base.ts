import { isDeepStrictEqual } from "node:util";
import { matcher } from "../../patterns.js";
import { CONSENT_HELP } from "../../ratchets/change.js";
import type { Finding } from "../../ratchets/finding.js";
import { Refusal } from "../../refusal.js";
import { isSourceFile } from "../../syntax/analyse.js";
import { loosenings } from "../config/loosening.js";
import { parseConfig } from "../../project/config/parse.js";
import { withOldNames } from "../config/renames.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { Settings } from "../../project/config/settings.js";
import { isUncheckedKind, scopeOf } from "../../project/files/scope.js";
import type { Tree } from "../../project/files/tree.js";
import { CommitTree } from "../../project/git/commit-tree.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import { parsePaths } from "../../project/git/output.js";
import { git } from "../../project/git/run.js";
import type { Project, Side } from "../../project/project.js";

/** The project as it was at the merge base. */
export interface Base {
  tree: Tree;
  /** The config of that time, or today's where there was none to go by. */
  settings: Settings;
  /** Today's config, as it applies to the files of that time. */
  today: Settings;
  /** Whether today's config or set of nested projects differs. */
  reconfigured: boolean;
  /** How it was relaxed since. */
  relaxed: { file: string; phrase: string }[];
}

export async function baseOf(project: Project, base: BaseCommit): Promise<Base> {
  const tree = base.tree.has(CONFIG_FILE) ? base.tree : await followMovedRoot(project, base);
  const nested = newlyNested(project, tree);
  const { settings, today, phrases, changed } = configAt(project, tree);
  const sameConfigs = isDeepStrictEqual(configsIn(tree), configsIn(project.tree));
  const relaxed = [
    ...phrases.map((phrase) => ({ file: CONFIG_FILE, phrase })),
    ...nested.map((folder) => ({
      file: folder + CONFIG_FILE,
      phrase: `this new config takes ${folder} out of the project`,
    })),
  ];
  return { tree, settings, today, reconfigured: changed || !sameConfigs, relaxed };
}

const configsIn = ({ paths }: Tree): string[] => paths.filter((file) => file.endsWith(CONFIG_FILE)).sort();

/** The change that first brings a config sets the rules, so it cannot relax them. */
function newlyNested({ scope, tree: now }: Project, then: Tree): string[] {
  if (!then.has(CONFIG_FILE) && now.has(CONFIG_FILE)) return [];
  return scope.nested.filter((folder) => !then.has(folder + CONFIG_FILE));
}

type ConfigChange = Pick<Base, "settings" | "today"> & { phrases: string[]; changed: boolean };

function configAt({ tree, settings }: Project, then: Tree): ConfigChange {
  const same: ConfigChange = { settings, today: settings, phrases: [], changed: false };
  if (!then.has(CONFIG_FILE) || then.idOf(CONFIG_FILE) === tree.idOf(CONFIG_FILE)) return same;
  try {
    const config = parseConfig(then.read(CONFIG_FILE) ?? "", CONFIG_FILE);
    if (isDeepStrictEqual(config, settings.config)) return same;
    const today = withOldNames({ config: settings.config, tree }, { config, tree: then });
    return {
      settings: new Settings(config),
      today: new Settings(today),
      phrases: loosenings(config, withoutIdleExclusions(today, tree)),
      changed: true,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      ...same,
      phrases: ["the config at the base is not valid, so there is nothing to compare this one with"],
      changed: true,
    };
  }
}

/** A pattern for a kind of file that is never checked takes nothing out, unless a folder is named like one. */
function withoutIdleExclusions(config: Config, { paths }: Tree): Config {
  const isIdle = (pattern: string): boolean =>
    isUncheckedKind(pattern) && !paths.filter(isSourceFile).some(matcher([pattern]));
  return { ...config, exclude: config.exclude?.filter((pattern) => !isIdle(pattern)) };
}

/** Where the whole project has moved within the repository, its config with it, the base is the folder that it left. */
async function followMovedRoot({ root, tree }: Project, base: BaseCommit): Promise<Tree> {
  if (!tree.has(CONFIG_FILE) || base.tree.paths.some((file) => tree.has(file))) return base.tree;
  const deleted = await git(root, ["diff-index", "-z", "--name-only", "--no-renames", "--diff-filter=D", base.commit]);
  const configs = parsePaths(deleted).filter((file) => `/${file}`.endsWith(`/${CONFIG_FILE}`));
  const trees = await Promise.all(
    configs.map((file) => CommitTree.open(root, base.commit, file.slice(0, -CONFIG_FILE.length))),
  );
  const overlap = ({ paths }: Tree): number => paths.filter((file) => tree.has(file)).length;
  return trees.sort((a, b) => overlap(b) - overlap(a))[0] ?? base.tree;
}

/** The base's files among `paths`, divided by today's config and by its own. */
export function sidesOf(project: Project, base: Base, paths: readonly string[]): { underToday: Side; underOwn: Side } {
  const { tree, today, settings } = base;
  const underToday = { tree, settings: today, scope: scopeOf(today.config, paths, project.tree.paths) };
  if (!base.reconfigured) return { underToday, underOwn: underToday };
  const underOwn = { tree, settings, scope: scopeOf(settings.config, paths, tree.paths) };
  // Code that was checked at the base may have moved from where today's config no longer looks.
  const gone = underOwn.scope.files.filter((file) => !project.tree.has(file));
  const files = [...new Set([...underToday.scope.files, ...gone])];
  return { underToday: { ...underToday, scope: { ...underToday.scope, files } }, underOwn };
}

export function configFindings({ relaxed }: Base, allowLoosening: boolean): Finding[] {
  return relaxed.map(({ file, phrase }) => ({
    rule: "config",
    status: "loosened",
    severity: allowLoosening ? "note" : "error",
    file,
    line: null,
    column: null,
    endColumn: null,
    subject: null,
    detail: phrase,
    value: null,
    allowed: null,
    limit: null,
    from: null,
    reason: null,
    message: `The config was relaxed: ${phrase}.`,
    help: `Undo that. ${CONSENT_HELP}`,
  }));
}
