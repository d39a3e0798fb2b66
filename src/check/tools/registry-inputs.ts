import { memoize } from "../../collections.js";
import { createSift, type Sift } from "../../registry/sift.js";
import type { Source } from "../../syntax/source.js";

/** All that a model was built from. Files come with their ids, or with null where they did not exist. */
export interface Inputs {
  /** The files that were read or looked for. */
  followed: [file: string, id: string | null][];
  /** The files whose text was sifted, and the words that they were sifted for. */
  searched: [file: string, id: string | null][];
  words: string[];
  /** A new manifest may be the package that an import could not find, and a new Go file joins its package unasked. */
  manifests: string;
}

/** A view of `tree` that notes what is asked of it. What `tree` shares with `near` is read there, which is faster than git. */
export function record(
  tree: Source,
  near: Source,
  searched: readonly string[],
): { source: Source; sift: Sift; inputs: () => Inputs } {
  const isNear = (file: string): boolean => near.has(file) && near.idOf(file) === tree.idOf(file);
  const read = memoize((file: string) => (isNear(file) ? near : tree).read(file));
  const sift = createSift(read);
  const followed = new Set<string>();
  const words = new Set<string>();
  const noting =
    <T>(ask: (file: string) => T) =>
    (file: string): T => {
      followed.add(file);
      return ask(file);
    };
  const withIds = (files: Iterable<string>): Inputs["followed"] =>
    [...files].map((file) => [file, tree.idOf(file) ?? null]);
  return {
    source: {
      paths: tree.paths,
      has: noting((file) => tree.has(file)),
      idOf: noting((file) => tree.idOf(file)),
      read: noting(read),
      preload: (files) => tree.preload(tree === near ? files : files.filter((file) => !isNear(file))),
    },
    sift(files, word) {
      if (word !== undefined) words.add(word);
      return sift(files, word);
    },
    inputs: () => ({
      followed: withIds(followed),
      searched: withIds(searched),
      words: [...words],
      manifests: manifestsIn(tree),
    }),
  };
}

/** Whether building from `tree` would give the same model. A searched file may change as long as it stays irrelevant. */
export function holdsFor(
  { followed, searched, words, manifests }: Inputs,
  tree: Source,
  searchedNow: readonly string[],
): boolean {
  const idOf = (file: string): string | null => tree.idOf(file) ?? null;
  const [before, now] = [new Map(searched), new Set(searchedNow)];
  if (followed.some(([file, id]) => idOf(file) !== id) || manifests !== manifestsIn(tree)) return false;
  if (searched.some(([file]) => !now.has(file))) return false;
  const changed = searchedNow.filter((file) => before.get(file) !== idOf(file));
  tree.preload(changed);
  const sift = createSift(memoize((file: string) => tree.read(file)));
  return [undefined, ...words].every((word) => sift(changed, word).length === 0);
}

function manifestsIn({ paths }: Source): string {
  return paths
    .filter((file) => /(package\.json|go\.mod|(?<!_test)\.go)$/.test(file))
    .sort()
    .join("\n");
}
