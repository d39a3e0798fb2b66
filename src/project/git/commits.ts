import path from "node:path";
import type { Tree } from "../files/tree.js";
import type { WorkingTree } from "../files/working-tree.js";
import { GitTree } from "./git-tree.js";
import { addTo, isFileMode, parseDifferences, parsePaths, parseTree, type TreeItem } from "./output.js";
import type { Repository } from "./repository.js";
import { git } from "./run.js";

// A commit's tree is the index, which is known already, with their differences undone. So it costs what they do.

/** A commit, by how it differs from the index under the root. */
export interface CommitDiff {
  commit: string;
  differences: TreeItem[];
}

const DIFF_FLAGS = ["--cached", "-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules"];

export async function diffOf(root: string, commit: string): Promise<CommitDiff> {
  return { commit, differences: parseDifferences(await git(root, ["diff-index", ...DIFF_FLAGS, commit, "--"])) };
}

export function treeOf(repository: Repository, checkout: WorkingTree, { commit, differences }: CommitDiff): Tree {
  const { ids, links, submodules } = checkout.index;
  const contents = { ids: new Map(ids), links: new Map(links), submodules };
  for (const item of differences) {
    // A file that was only edited keeps its place among the paths.
    if (!isFileMode(item.mode)) contents.ids.delete(item.file);
    contents.links.delete(item.file);
    addTo(contents, item);
  }
  return new GitTree(
    repository,
    commit,
    contents,
    checkout,
    differences.map(({ file }) => file),
  );
}

/** A commit's files under `prefix`, a folder from the top of the repository where the project stood then. */
export async function treeUnder(repository: Repository, commit: string, prefix: string): Promise<Tree> {
  const { top } = repository;
  const contents = parseTree(await git(top, ["ls-tree", "-r", "-z", `${commit}:${prefix}`]));
  return new GitTree({ ...repository, root: path.join(top, prefix), prefix }, commit, contents);
}

/** The files of a commit that are gone from the index or the disk, in the whole repository, by their paths from its top. */
export async function deletedSince({ top }: Repository, commit: string): Promise<string[]> {
  return parsePaths(
    await git(top, ["diff-index", "-z", "--name-only", "--no-renames", "--diff-filter=D", commit, "--"]),
  );
}

export async function wasEverCommitted(root: string, commit: string, file: string): Promise<boolean> {
  return (await git(root, ["rev-list", "--max-count=1", commit, "--", file])) !== "";
}
