import { lstatSync } from "node:fs";
import path from "node:path";
import { codeOf, messageOf, Refusal } from "../../refusal.js";
import { parseIndex, parsePaths, type Index } from "../git/output.js";
import { discover, type Repository } from "../git/repository.js";
import { outputOf, tryGit } from "../git/run.js";

/** The files under a root, as the index and how the disk differs from it. */
export interface FileListing {
  repository: Repository | undefined;
  index: Index;
  /** Files on the disk whose content the index does not vouch for: changed, untracked or unwatched. */
  changed: Set<string>;
  /** Tracked files that are not on the disk, because they were deleted or a sparse checkout leaves them out. */
  absent: Map<string, "deleted" | "sparse">;
  links: string[];
  /** When the listing began, in milliseconds since 1970. */
  time: number;
  notices: string[];
}

/** Inside git: the tracked files, and the untracked ones that are not ignored. Elsewhere: all. Links are left out. */
export async function listFiles(root: string): Promise<FileListing> {
  const time = Date.now();
  // The search for untracked files takes longest, so it starts first, and the index is parsed in the meantime.
  const untracked = tryGit(root, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const modified = tryGit(root, ["diff-files", "-z", "--name-only", "--relative", "--ignore-submodules"]);
  const [staged, { repository, fault }] = await Promise.all([
    tryGit(root, ["ls-files", "-z", "--stage", "-v"]),
    discover(root),
  ]);
  if (!repository) return fromDisk(root, time, fault);

  const index = parseIndex(outputOf(staged, "ls-files"));
  const doubtful = [
    ...index.unwatched.keys(),
    ...parsePaths(outputOf(await modified, "diff-files")),
    ...parsePaths(outputOf(await untracked, "ls-files")),
  ];
  const { changed, absent, links } = examine(root, index, doubtful);
  const deleted = [...absent.values()].filter((why) => why === "deleted");
  // A root that git ignores as a whole, such as an unpacked archive in a checkout, is a project outside git.
  if (changed.size === 0 && deleted.length === index.ids.size) return fromDisk(root, time);
  return { repository, index, changed, absent, links, time, notices: unreadableFolders((await untracked).stderr) };
}

function examine(
  root: string,
  index: Index,
  doubtful: readonly string[],
): Pick<FileListing, "changed" | "absent" | "links"> {
  const changed: FileListing["changed"] = new Set();
  const absent: FileListing["absent"] = new Map();
  const links = new Set(index.links.keys());
  for (const file of doubtful) {
    const kind = kindOf(path.join(root, file));
    const isSparse = kind === "absent" && index.unwatched.get(file) === "sparse";
    if (kind === "file") changed.add(file);
    else if (index.ids.has(file)) absent.set(file, isSparse ? "sparse" : "deleted");
    if (kind === "link") links.add(file);
    else if (!isSparse) links.delete(file);
  }
  return { changed, absent, links: [...links] };
}

/** What cannot even be examined counts as a file, so that the attempt to read it names it. */
function kindOf(file: string): "file" | "link" | "absent" | "other" {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return "link";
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

async function fromDisk(root: string, time: number, fault?: string): Promise<FileListing> {
  const { default: glob } = await import("fast-glob");
  const notices = fault ? [`Ignored files are checked too, and moves are not followed, because ${fault}.`] : [];
  try {
    const ignore = ["**/node_modules/**", "**/.git/**"];
    const options = { cwd: root, dot: true, followSymbolicLinks: false, onlyFiles: false, ignore };
    const found = glob.sync("**", { ...options, objectMode: true });
    const files = found.filter(({ dirent }) => dirent.isFile()).map((each) => each.path);
    const links = found.filter(({ dirent }) => dirent.isSymbolicLink()).map((each) => each.path);
    const index = parseIndex("");
    return { repository: undefined, index, changed: new Set(files.sort()), absent: new Map(), links, time, notices };
  } catch (error) {
    throw new Refusal(`Cannot list the files in ${root}: ${messageOf(error)}.\nMake that folder readable.`);
  }
}
