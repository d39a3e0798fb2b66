import path from "node:path";
import type { Placement } from "../files/attributes.js";
import { readIfPresent, type HashName } from "../files/disk.js";
import { outputOf, tryGit } from "./run.js";

/** Where a project's root lies in a repository. */
export interface Location {
  root: string;
  /** The top of the working tree. */
  top: string;
  /** The root as seen from the top: empty, or ending in `/`. */
  prefix: string;
}

/** The git repository around a project's root. */
export interface Repository extends Location, Placement {
  /** git's own folder, for this worktree. */
  gitDir: string;
  shallow: boolean;
  hash: HashName;
}

/** The repository around a folder, or why git finds none although a `.git` file says that there is one. */
export interface Discovery {
  repository?: Repository;
  fault?: string;
}

const QUESTIONS = [
  ...["--is-inside-work-tree", "--is-shallow-repository", "--show-object-format", "--absolute-git-dir"],
  ...["--git-path", "info/attributes", "--show-prefix"],
];

/** The listing and the search for the base ask at the same time, and share one process. */
const underWay = new Map<string, Promise<Discovery>>();

/** Finds nothing where the folder is in no repository, or git is not installed. */
export function discover(root: string): Promise<Discovery> {
  const discovery = underWay.get(root) ?? askGit(root).finally(() => underWay.delete(root));
  underWay.set(root, discovery);
  return discovery;
}

async function askGit(root: string): Promise<Discovery> {
  const result = await tryGit(root, ["rev-parse", ...QUESTIONS]);
  // A copy of a worktree or a submodule, as in a container, keeps the file and loses what it points at.
  const [, target] = /not a git repository: (.*)/.exec(result.stderr) ?? [];
  if (target !== undefined) return { fault: `the .git file points at ${target}, which is no repository` };
  if (/not a git repository|spawn git ENOENT/.test(result.stderr)) return {};

  const [inside, shallow, hash, gitDir = "", attributes = "", prefix = ""] = outputOf(result, "rev-parse").split("\n");
  if (inside !== "true") return {};
  const repository: Repository = {
    root,
    top: path.resolve(root, prefix.replace(/[^/]+/g, "..")),
    gitDir,
    prefix,
    shallow: shallow === "true",
    hash: hash === "sha256" ? hash : "sha1",
    localAttributes: readIfPresent(path.resolve(root, attributes)) ?? "",
  };
  return { repository };
}

/** The commits that are being merged into HEAD. None outside a merge. */
export function mergeHeadsOf({ gitDir }: Repository): string[] {
  return readIfPresent(path.join(gitDir, "MERGE_HEAD"))?.match(/^[0-9a-f]{40,64}/gm) ?? [];
}

/** The commit that `ref` names, if it names one. */
export async function commitOf(root: string, ref: string): Promise<string | undefined> {
  if (ref.startsWith("-")) return undefined;
  const { status, stdout } = await tryGit(root, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  return status === 0 && /^[0-9a-f]+\n$/.test(stdout) ? stdout.trim() : undefined;
}
