import path from "node:path";
import { decode } from "../files/decode.js";
import { readIfPresent } from "../files/disk.js";
import { isInside, relativeTo } from "../files/root.js";
import { missingBlob, readBlobs } from "./blobs.js";
import { parseIndex, parseTree, type Contents, type Index } from "./output.js";
import type { Location } from "./repository.js";
import { gitSync } from "./run.js";

/** Stands for the index, wherever a commit could be named. */
export const INDEX = Symbol("index");

/** A commit's id, or the index. */
export type Revision = string | typeof INDEX;

/** As many links as Linux follows in one path. */
const MOST_LINKS = 40;

/** A path and the folders that lead to it: `a`, `a/b` and `a/b/c`. */
export function stepsTo(file: string): string[] {
  return file.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
}

/** Whether a path leaves the root, or passes through a link. */
export function liesElsewhere(file: string, { links }: Contents): boolean {
  return file.startsWith("../") || stepsTo(file).some((step) => links.has(step));
}

/** The text of a config or a baseline in one revision, wherever in the repository it lies and through any links. */
export function storedIn(location: Location, revision: Revision, file: string): string | undefined {
  return follow(location, file, (steps) =>
    revision === INDEX ? inIndex(location, steps) : inCommit(location, revision, steps),
  );
}

/** The index's text of a file that is not on the disk, where a sparse checkout is the cause and not a deletion. */
export function leftOutOfCheckout(location: Location, file: string): string | undefined {
  return follow(location, file, (steps) => {
    const index = inIndex(location, steps);
    return { ...index, ids: new Map([...index.ids].filter(([name]) => index.unwatched.get(name) === "sparse")) };
  });
}

/** A link may lead to what git does not keep: out of the repository, or into a package. That is read from the disk. */
function follow({ root, top }: Location, file: string, lookUp: (steps: string[]) => Contents): string | undefined {
  let target = path.join(root, file);
  for (let followed = 0; followed < MOST_LINKS; followed++) {
    const fromDisk = (): string | undefined => (followed > 0 ? readIfPresent(target) : undefined);
    if (target === top || !isInside(top, target)) return fromDisk();

    const name = relativeTo(top, target);
    const steps = stepsTo(name);
    const { ids, links, submodules } = lookUp(steps);
    const id = ids.get(name);
    if (id !== undefined) return textOf(top, id, file);

    const link = steps.find((step) => links.has(step));
    if (link === undefined) {
      return steps.some((step) => submodules.has(step) || step.endsWith("node_modules")) ? fromDisk() : undefined;
    }
    const destination = textOf(top, links.get(link) ?? "", link);
    target = path.join(path.resolve(top, path.dirname(link), destination), name.slice(link.length));
  }
  return undefined;
}

function inCommit({ top }: Location, commit: string, steps: readonly string[]): Contents {
  return parseTree(gitSync(top, ["ls-tree", "-z", commit, "--", ...steps]).toString());
}

function inIndex({ top, prefix }: Location, steps: readonly string[]): Index {
  // The index would list all that lies in a folder, and those around the root are known to be no links.
  const doubtful = steps.filter((step, index) => index === steps.length - 1 || !prefix.startsWith(`${step}/`));
  return parseIndex(gitSync(top, ["ls-files", "-z", "--stage", "-v", "--", ...doubtful]).toString());
}

function textOf(root: string, id: string, file: string): string {
  const [blob] = readBlobs(root, [id]);
  if (!blob) throw missingBlob(file);
  return decode(blob);
}
