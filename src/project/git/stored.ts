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

/**
 * The text of a config or a baseline in one revision, wherever in the repository it lies and through any links.
 * A link may lead to what git does not keep: out of the repository, or into a package. That is read from the disk.
 */
export function storedIn(location: Location, revision: Revision, file: string): string | undefined {
  return find(location, revision, file, () => true);
}

function find(
  location: Location,
  revision: Revision,
  file: string,
  counts: (contents: Contents, name: string) => boolean,
): string | undefined {
  const { root, top } = location;
  let target = path.join(root, file);
  for (let followed = 0; followed < MOST_LINKS; followed++) {
    const name = relativeTo(top, target);
    const steps = stepsTo(name);
    const contents = isInside(top, target) && name !== "" ? lookUp(location, revision, steps) : undefined;
    const id = contents?.ids.get(name);
    if (contents && id !== undefined) return counts(contents, name) ? textOf(top, id, file) : undefined;

    const link = steps.find((step) => contents?.links.has(step));
    if (link === undefined) {
      const isKept = contents && !steps.some((step) => contents.submodules.has(step) || step.endsWith("node_modules"));
      return followed > 0 && !isKept ? readIfPresent(target) : undefined;
    }
    const destination = textOf(top, contents?.links.get(link) ?? "", link);
    target = path.join(path.resolve(top, path.dirname(link), destination), name.slice(link.length));
  }
  return undefined;
}

/** The index's text of a file that is not on the disk, where a sparse checkout is the cause and not a deletion. */
export function leftOutOfCheckout(location: Location, file: string): string | undefined {
  return find(location, INDEX, file, (contents, name) => (contents as Index).unwatched.get(name) === "sparse");
}

function lookUp({ top, prefix }: Location, revision: Revision, steps: readonly string[]): Contents {
  if (revision !== INDEX) return parseTree(gitSync(top, ["ls-tree", "-z", revision, "--", ...steps]).toString());
  // The index would list all that lies in a folder, and those around the root are known to be no links.
  const doubtful = steps.filter((step, index) => index === steps.length - 1 || !prefix.startsWith(`${step}/`));
  return parseIndex(gitSync(top, ["ls-files", "-z", "--stage", "-v", "--", ...doubtful]).toString());
}

function textOf(root: string, id: string, file: string): string {
  const [blob] = readBlobs(root, [id]);
  if (!blob) throw missingBlob(file);
  return decode(blob);
}
