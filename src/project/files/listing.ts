import { lstatSync } from "node:fs";
import path from "node:path";
import { codeOf, messageOf, Refusal } from "../../refusal.js";
import { parseIndex, parsePaths, type Index } from "../git/output.js";
import { findRepository, type Repository } from "../git/repository.js";
import { outputOf, tryGit, type GitResult } from "../git/run.js";

/** The files under a root. */
export interface Listing {
  repository: Repository | undefined;
  /** Each file with its blob id, where git vouches for one. */
  ids: Map<string, string | undefined>;
  /** Tracked files that a sparse checkout keeps off the disk. */
  sparse: Map<string, string>;
  notices: string[];
}

/** Inside git: the tracked files, and the untracked ones that are not ignored. Elsewhere: all. Links are left out. */
export async function listFiles(root: string): Promise<Listing> {
  // The search for untracked files takes longest, so it starts first, and the index is parsed in the meantime.
  const untracked = tryGit(root, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const changed = tryGit(root, ["diff-files", "-z", "--name-only", "--relative", "--ignore-submodules"]);
  const [index, repository] = await Promise.all([
    tryGit(root, ["ls-files", "-z", "--stage", "-v"]),
    findRepository(root),
  ]);
  const listing =
    repository && fromGit(repository, parseIndex(outputOf(index, "ls-files")), await changed, await untracked);
  // A root that git ignores as a whole, such as an unpacked archive in a checkout, is a project outside git.
  return listing && listing.ids.size > 0 ? listing : fromDisk(root);
}

function fromGit(repository: Repository, { ids, unwatched }: Index, changed: GitResult, untracked: GitResult): Listing {
  const listing: Listing = { repository, ids, sparse: new Map(), notices: unreadableFolders(untracked.stderr) };
  const doubtful = [parsePaths(outputOf(changed, "diff-files")), parsePaths(outputOf(untracked, "ls-files"))];
  for (const file of [...unwatched.keys(), ...doubtful.flat()]) {
    const kind = kindOf(path.join(repository.root, file));
    if (kind === "file") listing.ids.set(file, undefined);
    else if (kind === "absent" && unwatched.get(file) === "sparse") listing.sparse.set(file, ids.get(file) ?? "");
    else listing.ids.delete(file);
  }
  return listing;
}

/** What cannot even be examined counts as a file, so that the attempt to read it names it. */
function kindOf(file: string): "file" | "absent" | "other" {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats) return stats.isFile() ? "file" : "other";
    // A name that is not UTF-8 has not survived decoding, so it only seems to be gone.
    return file.includes("\uFFFD") ? "file" : "absent";
  } catch (error) {
    return codeOf(error) === "ENOTDIR" ? "absent" : "file";
  }
}

function unreadableFolders(stderr: string): string[] {
  const warnings = [...stderr.matchAll(/could not open directory '(.*)': (.*)/g)];
  return warnings.map(([, folder = "", cause = ""]) => `${folder} could not be searched for new files: ${cause}.`);
}

async function fromDisk(root: string): Promise<Listing> {
  const { default: glob } = await import("fast-glob");
  try {
    const ignore = ["**/node_modules/**", "**/.git/**"];
    const files = glob.sync("**", { cwd: root, dot: true, followSymbolicLinks: false, ignore });
    return {
      repository: undefined,
      ids: new Map(files.sort().map((file) => [file, undefined])),
      sparse: new Map(),
      notices: [],
    };
  } catch (error) {
    throw new Refusal(`Cannot list the files in ${root}: ${messageOf(error)}.\nMake that folder readable.`);
  }
}
