import { Refusal } from "../../refusal.js";
import type { Tree } from "../files/tree.js";
import type { WorkingTree } from "../files/working-tree.js";
import { diffOf, type CommitDiff } from "./commits.js";
import { GitTree } from "./git-tree.js";
import { commitOf, mergeHeadsOf, type Repository } from "./repository.js";
import { INDEX } from "./stored.js";

/** The files as the next commit would have them. In a hook, git names the index that it is about to commit. */
export function stagedTree(root: string, repository: Repository | undefined, checkout: WorkingTree): Tree {
  if (!repository) {
    throw new Refusal(`--staged needs a git repository, and ${root} is in none.\nRun it in a "git clone".`);
  }
  const [unmerged] = checkout.index.unmerged;
  if (unmerged !== undefined) {
    throw new Refusal(`--staged: ${unmerged} has conflicts that are not resolved.\nResolve them, and run "git add".`);
  }
  return new GitTree(repository, INDEX, checkout.index, checkout, []);
}

/** The parents of the next commit: none for the first, and several for a merge. */
export async function stagedParents(repository: Repository): Promise<CommitDiff[]> {
  const head = await commitOf(repository.root, "HEAD");
  const parents = head === undefined ? [] : [head, ...mergeHeadsOf(repository)];
  return Promise.all(parents.map((commit) => diffOf(repository.root, commit)));
}
