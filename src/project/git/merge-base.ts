import { Refusal } from "../../refusal.js";
import { diffOf, type CommitDiff } from "./commits.js";
import { commitOf, discover, mergeHeadsOf, type Repository } from "./repository.js";
import { tryGit } from "./run.js";

/** The merge base, before anything is known of the project. */
export type BaseCommit = CommitDiff;

export async function openBaseCommit(root: string, ref: string): Promise<BaseCommit> {
  return diffOf(root, await mergeBaseOf(root, ref));
}

/** The commit at which the working tree's history left that of `ref`. It never guesses. */
async function mergeBaseOf(root: string, ref: string): Promise<string> {
  if (ref === "" || ref.startsWith("-")) {
    throw new Refusal(`--base needs a branch or a commit, but got "${ref}".\nFor example: --base origin/main`);
  }
  const [direct, { repository }] = await Promise.all([tryGit(root, ["merge-base", ref, "HEAD"]), discover(root)]);
  // During a merge the working tree also holds the other parents' work, which is not this change's doing.
  const merging = repository ? mergeHeadsOf(repository) : [];
  const { status, stdout } = merging.length > 0 ? await tryGit(root, ["merge-base", ref, "HEAD", ...merging]) : direct;
  if (status === 0) return stdout.trim();
  throw await explainFailure(root, ref);
}

async function explainFailure(root: string, ref: string): Promise<Refusal> {
  if ((await tryGit(root, ["--version"])).status !== 0) {
    return new Refusal(
      '--base needs git, which is not on the PATH.\nInstall it, for example with "apt-get install git".',
    );
  }
  const { repository, fault = `${root} is in none` } = await discover(root);
  if (!repository) return new Refusal(`--base needs a git repository, and ${fault}.\nRun it in a "git clone".`);
  if (!(await commitOf(root, "HEAD"))) return new Refusal('--base needs a first commit.\nMake one with "git commit".');
  if (!(await commitOf(root, ref))) {
    if ((await remotesOf(root)).length === 0) {
      return new Refusal(
        `--base: this repository does not know "${ref}", and has no remote to fetch it from.\nName one of the branches that "git branch" lists.`,
      );
    }
    return new Refusal(
      `--base: this clone does not know "${ref}".\nCheck the name, or fetch it:\n  ${await fetchCommand(repository, ref)}`,
    );
  }
  if (!repository.shallow) {
    return new Refusal(
      `--base: "${ref}" and HEAD have no commit in common.\nName the branch that this one came from, after a "git fetch".`,
    );
  }
  return new Refusal(
    `--base: this shallow clone does not reach the merge base with "${ref}".\nFetch the history:\n  ${await fetchCommand(repository, ref)}`,
  );
}

async function remotesOf(root: string): Promise<string[]> {
  return (await tryGit(root, ["remote"])).stdout.split("\n").filter(Boolean);
}

async function fetchCommand({ root, shallow }: Repository, ref: string): Promise<string> {
  const remotes = await remotesOf(root);
  const name = ref.replace(/[~^].*/, "").replace(/^refs\/(remotes|heads)\//, "");
  const tracked = remotes.find((remote) => name.startsWith(`${remote}/`));
  const fetch = `git fetch ${shallow ? "--unshallow " : ""}${tracked ?? (remotes.includes("origin") ? "origin" : (remotes[0] ?? "origin"))}`;
  if (tracked) return `${fetch} +refs/heads/${name.slice(tracked.length + 1)}:refs/remotes/${name}`;
  if (name === "HEAD" || (await commitOf(root, name))) return fetch;
  return /^[0-9a-f]{40,64}$/.test(name) ? `${fetch} ${name}` : `${fetch} ${name}:${name}`;
}
