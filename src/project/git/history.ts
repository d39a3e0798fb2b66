import { groupBy, memoize } from "../../collections.js";
import type { Tree } from "../files/tree.js";
import type { Project } from "../project.js";
import { diffOf, treeOf } from "./commits.js";
import { GitTree } from "./git-tree.js";
import { log } from "./log.js";
import { commitOf, mergeHeadsOf, type Repository } from "./repository.js";
import { tryGit } from "./run.js";

// Bounds on the search for older versions, each of which may have to be parsed.
const MOST_FILES = 200;
const MOST_VERSIONS = 12;

/** The commits that may still hold frozen code under the name that its entry has. */
export class History {
  readonly #project: Project;
  readonly #base: Tree | undefined;
  #head: Promise<string | undefined> | undefined;

  readonly #open = memoize(async (commit: string) => {
    const { root, repository, checkout } = this.#project;
    return treeOf(repository as Repository, checkout, await diffOf(root, commit));
  });

  readonly #lastChangeOf = memoize(async (file: string) => {
    const { stdout } = await tryGit(this.#project.root, ["rev-list", "--max-count=1", "--parents", "HEAD", "--", file]);
    return stdout.match(/[0-9a-f]+/g) ?? [];
  });

  constructor(project: Project, base?: Tree) {
    this.#project = project;
    this.#base = base;
  }

  /** The merge base, HEAD, and the commit that last changed the baseline, with its parents in case it did the move too. */
  async treesFor(baselinePath: string): Promise<Tree[]> {
    const { repository } = this.#project;
    if (!repository) return [];
    const [head, lastChange] = await Promise.all([this.#headCommit(), this.#lastChangeOf(baselinePath)]);
    const commits = new Set([head ?? [], mergeHeadsOf(repository), lastChange].flat());
    return [...(this.#base ? [this.#base] : []), ...(await Promise.all([...commits].map(this.#open)))];
  }

  /**
   * Earlier versions of some files, for a move or a rewrap that was committed a while ago.
   * Each tree holds only those files: the first their latest committed version, the next the one before that.
   */
  async olderVersions(files: readonly string[]): Promise<Tree[]> {
    const { root, repository, checkout } = this.#project;
    const asked = [...new Set(files)].slice(0, MOST_FILES);
    const head = repository && asked.length > 0 ? await this.#headCommit() : undefined;
    if (!repository || head === undefined) return [];
    const commits = await log(root, ["--no-renames", `--max-count=${MOST_VERSIONS * asked.length}`, head], asked);
    const versions = commits.flatMap(({ changes }) =>
      changes.flatMap(({ file, blob }) => (blob ? [[file, blob] as const] : [])),
    );
    const byFile = [...groupBy(versions, ([file]) => file).values()];
    return Array.from({ length: MOST_VERSIONS }, (_, age) => {
      const ids = new Map(byFile.flatMap((ofFile) => ofFile.slice(age, age + 1)));
      return new GitTree(repository, head, { ids, links: new Map(), submodules: new Set() }, checkout);
    });
  }

  #headCommit(): Promise<string | undefined> {
    return (this.#head ??= commitOf(this.#project.root, "HEAD"));
  }

  /** Why frozen code could not be found, and what would help. */
  explainGap(): string {
    const { repository } = this.#project;
    if (!repository) return "the project is not in git";
    if (repository.shallow) return 'this clone is shallow (run "git fetch --unshallow")';
    return "no recent commit has that code under its frozen name";
  }
}
