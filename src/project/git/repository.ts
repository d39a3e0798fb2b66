import { Refusal } from "../../refusal.js";
import type { HashName } from "../files/disk.js";
import { parseObjects } from "./output.js";
import { gitWithInput, outputOf, tryGit } from "./run.js";

/** The git repository around a project's root. */
export interface Repository {
  root: string;
  /** git's own folder, for this worktree. */
  gitDir: string;
  /** The root as seen from the top of the working tree: empty, or ending in `/`. */
  prefix: string;
  shallow: boolean;
  hash: HashName;
}

/** Undefined where the folder is in no repository, or git is not installed. */
export async function findRepository(root: string): Promise<Repository | undefined> {
  const flags = ["--is-inside-work-tree", "--is-shallow-repository", "--show-object-format", "--absolute-git-dir"];
  const result = await tryGit(root, ["rev-parse", ...flags, "--show-prefix"]);
  if (/not a git repository|spawn git ENOENT/.test(result.stderr)) return undefined;
  const [inside, shallow, hash, gitDir = "", prefix = ""] = outputOf(result, "rev-parse").split("\n");
  if (inside !== "true") return undefined;
  return { root, gitDir, prefix, shallow: shallow === "true", hash: hash === "sha256" ? hash : "sha1" };
}

/** The commit that `ref` names, if it names one. */
export async function commitOf(root: string, ref: string): Promise<string | undefined> {
  if (ref.startsWith("-")) return undefined;
  const { status, stdout } = await tryGit(root, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  return status === 0 && /^[0-9a-f]+\n$/.test(stdout) ? stdout.trim() : undefined;
}

export function readBlobs(root: string, ids: readonly string[]): (Buffer | undefined)[] {
  return ids.length === 0 ? [] : parseObjects(gitWithInput(root, ["cat-file", "--batch"], `${ids.join("\n")}\n`));
}

export function missingBlob(file: string): Refusal {
  return new Refusal(`git does not have the content of ${file}.\nFetch it with "git fetch --refetch", and run again.`);
}
