import { posix } from "node:path";
import { reroot } from "../../patterns.js";
import { settingsIn } from "../../project/config/read.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { Settings } from "../../project/config/settings.js";
import type { Tree } from "../../project/files/tree.js";
import { deletedSince, treeOf, treeUnder, wasEverCommitted } from "../../project/git/commits.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import { discover, type Repository } from "../../project/git/repository.js";
import type { Project } from "../../project/project.js";
import { Refusal } from "../../refusal.js";
import { languageOf } from "../../syntax/languages.js";

/** A project at the base, wherever it stood. */
export interface Former {
  tree: Tree;
  /** Undefined where it had never had a config, so that this change sets the rules. */
  settings: Settings | Refusal | undefined;
}

/** A folder whose config this change deletes. */
interface OldRoot {
  prefix: string;
  tree: Tree;
}

export async function formerOf(project: Project, base: BaseCommit): Promise<Former> {
  // A root that git ignores counts as outside it, but its base was found in a repository.
  const { repository } = project.repository ? project : await discover(project.root);
  if (!repository) throw new Refusal(`${project.root} is in no git repository.\nRun it in a "git clone".`);
  const tree = treeOf(repository, project.checkout, base);
  if (tree.has(CONFIG_FILE) || tree.links.includes(CONFIG_FILE)) return { tree, settings: settingsOrRefusal(tree) };
  const defaults = new Settings({}, []);
  if (project.settings.layers.length === 0) return { tree, settings: defaults };

  const moved = await followMove(project, repository, base, tree);
  if (moved) return moved;
  // Since a config was deleted the defaults have held. A shallow clone may show only the baselines that it left.
  const hadConfig =
    (repository.shallow && defaults.rules.some((rule) => tree.has(defaults.baselinePath(rule)))) ||
    (await wasEverCommitted(project.root, base.commit, CONFIG_FILE));
  return { tree, settings: hadConfig ? defaults : undefined };
}

function settingsOrRefusal(tree: Tree): Settings | Refusal {
  try {
    return settingsIn(tree);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Finds the config in another folder, from where it has come with the code or without it. */
async function followMove(
  project: Project,
  repository: Repository,
  { commit }: BaseCommit,
  here: Tree,
): Promise<Former | undefined> {
  const configs = (await deletedSince(repository, commit)).filter((file) => posix.basename(file) === CONFIG_FILE);
  const prefixes = configs.map((file) => file.slice(0, -CONFIG_FILE.length));
  const roots = await Promise.all(
    prefixes.map(async (prefix): Promise<OldRoot> => ({ prefix, tree: await treeUnder(repository, commit, prefix) })),
  );
  const remaining = ({ paths }: Tree): string[] => paths.filter((file) => languageOf(file) && project.tree.has(file));
  const arrivals = ({ tree }: OldRoot): number => remaining(tree).filter((file) => !here.has(file)).length;
  const stayed = remaining(here).length;

  const [likeliest] = roots.sort((a, b) => arrivals(b) - arrivals(a));
  if (likeliest && (arrivals(likeliest) > 0 || stayed === 0)) {
    const tree = remaining(likeliest.tree).length >= stayed ? likeliest.tree : here;
    return { tree, settings: settingsOrRefusal(likeliest.tree) };
  }
  const related = roots.find(
    ({ prefix }) => prefix.startsWith(repository.prefix) || repository.prefix.startsWith(prefix),
  );
  if (!related) return undefined;
  const settings = settingsOrRefusal(related.tree);
  if (settings instanceof Refusal) return { tree: here, settings };
  return { tree: here, settings: new Settings(rerooted(settings.config, related.prefix, repository.prefix)) };
}

/** A config as it would have to be written in the folder `to`, to mean what it does in `from`. */
function rerooted(config: Config, from: string, to: string): Config {
  const move = (patterns: readonly string[]): string[] => patterns.flatMap((each) => reroot(each, from, to) ?? []);
  return {
    ...config,
    include: move(config.include ?? ["**"]),
    exclude: move(config.exclude ?? []),
    overrides: config.overrides?.map((override) => ({ ...override, files: move(override.files) })),
  };
}
