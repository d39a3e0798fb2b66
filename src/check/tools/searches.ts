import { memoize } from "../../collections.js";
import type { Side } from "../../project/project.js";
import { createSift, type Sift } from "../../registry/sift.js";
import { toolFilesByConvention } from "../../syntax/js/styles/signs.js";

/** The files whose text was sifted for a model, with their ids, and the words that they were sifted for. */
export interface Searches {
  files: [file: string, id: string | null][];
  words: string[];
}

export function recordSearches(
  { tree, settings }: Side,
  files: readonly string[],
  read: (file: string) => string | undefined,
): { sift: Sift; searches: () => Searches } {
  const sift = createSift(read, settings.version);
  const words = new Set<string>();
  return {
    sift(among, word) {
      if (word !== undefined) words.add(word);
      return sift(among, word);
    },
    searches: () => ({ files: files.map((file) => [file, tree.idOf(file) ?? null]), words: [...words] }),
  };
}

/** Whether searching `files` would find no more and no less. A file may change as long as it stays irrelevant. */
export function findsTheSame({ files: searched, words }: Searches, side: Side, files: readonly string[]): boolean {
  const { tree, settings } = side;
  const present = new Set(files);
  if (searched.some(([file]) => !present.has(file))) return false;
  const before = new Map(searched);
  const changed = files.filter((file) => before.get(file) !== (tree.idOf(file) ?? null));
  if (changed.some(toolFilesByConvention(tree.paths, settings.version))) return false;
  tree.preload(changed);
  const sift = createSift(
    memoize((file: string) => tree.read(file)),
    settings.version,
  );
  return [undefined, ...words].every((word) => sift(changed, word).length === 0);
}
