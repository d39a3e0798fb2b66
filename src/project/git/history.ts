import { memoize } from "../../collections.js";
import { CommitTree } from "./commit-tree.js";
import { commitOf } from "./repository.js";
import { tryGit } from "./run.js";
import type { Tree } from "../files/tree.js";
import type { Project } from "../project.js";

/** The commits that may still hold frozen code under the name that its entry has. */
export class History {
  readonly #project: Project;
  readonly #base: Tree | undefined;
  readonly #open = memoize((commit: string) => CommitTree.open(this.#project.root, commit));
  #heads: Promise<(string | undefined)[]> | undefined;

  constructor(project: Project, base?: Tree) {
    this.#project = project;
    this.#base = base;
  }

  /** HEAD, the merge base, and the commit that last changed the baseline, with its parents in case it did the move too. */
  async treesFor(baselinePath: string): Promise<Tree[]> {
    const { root, repository } = this.#project;
    if (!repository) return [];
    const [heads, log] = await Promise.all([
      (this.#heads ??= Promise.all([commitOf(root, "HEAD"), commitOf(root, "MERGE_HEAD")])),
      tryGit(root, ["rev-list", "--max-count=1", "--parents", "HEAD", "--", baselinePath]),
    ]);
    const commits = new Set(
      [...heads, ...(log.stdout.match(/[0-9a-f]+/g) ?? [])].filter((commit) => commit !== undefined),
    );
    return [...(this.#base ? [this.#base] : []), ...(await Promise.all([...commits].map(this.#open)))];
  }

  /** Why frozen code could not be found, and what would help. */
  explainGap(): string {
    const { repository } = this.#project;
    if (!repository) return "the project is not in git";
    if (repository.shallow) return 'this clone is shallow (run "git fetch --unshallow")';
    return "no recent commit has that code under its frozen name";
  }
}
