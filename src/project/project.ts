import path from "node:path";
import type { ReportText } from "../linters/index.js";
import { matcher } from "../patterns.js";
import { Refusal } from "../refusal.js";
import { requireKeptIn, settingsIn, settingsOnDisk } from "./config/read.js";
import { CONFIG_FILE, type Config } from "./config/schema.js";
import { Settings } from "./config/settings.js";
import { EditedTree, type Edits } from "./files/edited-tree.js";
import { listFiles } from "./files/listing.js";
import type { Selection } from "./files/root.js";
import { scopeOf, type Scope } from "./files/scope.js";
import type { Tree } from "./files/tree.js";
import { WorkingTree } from "./files/working-tree.js";
import type { Repository } from "./git/repository.js";
import { stagedTree } from "./git/staged.js";
import { Cache, digestOf } from "./measure/cache.js";
import { Measurer, type Progress } from "./measure/measurer.js";
import { parsers } from "./measure/parsers.js";

/** One version of a project's code under one config: the working tree, or a commit. */
export interface Side {
  tree: Tree;
  settings: Settings;
  scope: Scope;
}

/** An open project, which is also the side of its working tree, or of its index. */
export interface Project extends Side {
  root: string;
  selection: Selection;
  repository: Repository | undefined;
  /** The files on the disk, whichever tree is being checked. */
  checkout: WorkingTree;
  measurer: Measurer;
  notices: string[];
  /** What other linters say of the working tree. */
  reports: readonly ReportText[];
  /** Opens one of the project's caches. It is saved when the project closes. */
  cache<Value>(name: string, capacity: number): Cache<Value>;
}

export interface OpenOptions {
  root: string;
  selection: Selection;
  /** In place of the config on the disk. */
  config?: Config;
  /** Open the index in place of the working tree. */
  staged?: boolean | undefined;
  reports?: readonly ReportText[];
  cache?: boolean;
  /** An absolute path. */
  cacheDir?: string;
  progress?: Progress;
}

/** Opens a project for the length of `work`. */
export async function withProject<T>(options: OpenOptions, work: (project: Project) => Promise<T>): Promise<T> {
  const { root, selection, reports = [] } = options;
  const release = parsers.hold();
  const caches = new Map<string, Cache<unknown>>();
  try {
    const listing = await listFiles(root);
    const { repository, notices } = listing;
    const checkout = new WorkingTree(root, listing);
    const tree = options.staged ? stagedTree(root, repository, checkout) : checkout;
    const settings = settingsFor(options, tree);
    if (repository) requireKeptIn(repository, settings);
    const scope = scopeOf(settings.config, tree);
    const cache = <Value>(name: string, capacity: number): Cache<Value> => {
      if (!caches.has(name)) caches.set(name, new Cache(cacheFile(name, options, repository), capacity));
      return caches.get(name) as Cache<Value>;
    };
    // Room for every file in two versions, as after a switch of branches.
    const measurer = new Measurer(cache("facts", scope.files.length * 2 + 1000), parsers, options.progress);
    return await work({
      root,
      selection,
      repository,
      checkout,
      tree,
      settings,
      scope,
      measurer,
      notices,
      reports,
      cache,
    });
  } finally {
    release();
    for (const cache of caches.values()) cache.save();
  }
}

function settingsFor({ root, config, staged }: OpenOptions, tree: Tree): Settings {
  if (config) return new Settings(config);
  return staged ? settingsIn(tree) : settingsOnDisk(root, tree);
}

/** The project as it would be under another config. */
export function withSettings(project: Project, settings: Settings): Project {
  return { ...project, settings, scope: scopeOf(settings.config, project.tree) };
}

/** The project as it will be once its config has this text. */
export function withConfigText(project: Project, text: string): Project {
  const stored = (file: string): string | undefined => (file === CONFIG_FILE ? text : project.tree.stored(file));
  return withSettings(project, settingsIn({ stored }));
}

/** The project as it would be after `edits`, for any check to measure. Its config stays as it is. */
export function withEdits(project: Project, edits: Edits): Project {
  const tree = new EditedTree(project.tree, edits, project.repository?.hash ?? "sha1");
  return { ...project, tree, scope: scopeOf(project.settings.config, tree) };
}

/** By default in git's own folder, where a change under review cannot supply it. */
function cacheFile(name: string, options: OpenOptions, repository: Repository | undefined): string | undefined {
  const folder = options.cacheDir ?? (repository && path.join(repository.gitDir, "ratchetlint"));
  if (options.cache === false || folder === undefined) return undefined;
  return path.join(folder, `${name}-${digestOf(repository?.prefix ?? options.root)}.json`);
}

/** A scope that is empty by mistake would pass everything. */
export function requireFiles({ root, tree, scope, settings }: Project): void {
  const dead = settings.config.include?.find((pattern) => !tree.paths.some(matcher([pattern])));
  if (dead !== undefined) {
    throw new Refusal(`${CONFIG_FILE}: the "include" pattern "${dead}" matches no file.\nCorrect it, or remove it.`);
  }
  // A linter may be all that a project in another language has.
  if (scope.files.length > 0 || settings.rules.some(({ kind }) => kind === "linter")) return;
  const remedy =
    scope.nested.length > 0
      ? `Run it in one of the projects below: ${scope.nested.join(", ")}`
      : 'Run it in a folder with source code, or check "include", "exclude" and .gitignore.';
  throw new Refusal(`There is no file to check in ${root}.\n${remedy}`);
}
