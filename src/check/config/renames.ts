import { matcher, splitPattern } from "../../patterns.js";
import { descends } from "../../ratchets/sequences.js";
import { tokenSequences } from "../../syntax/tokens.js";
import type { Tree } from "../../project/files/tree.js";
import type { Config } from "../../project/config/schema.js";
import { splitReference } from "../../reference.js";

interface Configured {
  config: Config;
  tree: Tree;
}

/** Puts the base's spelling back wherever today's config only follows a rename, and so asks for what it did before. */
export function withOldNames(today: Configured, base: Configured): Config {
  const old = new Map<unknown, string>([...renamedReferences(today, base), ...renamedPatterns(today, base)]);
  if (old.size === 0) return today.config;
  return JSON.parse(JSON.stringify(today.config), (_, value: unknown) => old.get(value) ?? value) as Config;
}

/** The old file is gone, the new one is new, and the declaration is the same. */
function renamedReferences(today: Configured, base: Configured): Map<string, string> {
  return pair(
    referencesIn(today.config).filter((reference) => !base.tree.has(splitReference(reference)[0])),
    referencesIn(base.config).filter((reference) => !today.tree.has(splitReference(reference)[0])),
    (fresh, gone) => splitReference(fresh)[1] === splitReference(gone)[1],
  );
}

/** The old pattern matches nothing any more, and the new one only the files that the old one had. */
function renamedPatterns(today: Configured, base: Configured): Map<string, string> {
  const onlyIn = (one: Configured, other: Configured): string[] =>
    patternsIn(one.config).filter((pattern) => !other.tree.paths.some(matcher([pattern])));
  return pair(onlyIn(today, base), onlyIn(base, today), (fresh, gone) => {
    const to = splitPattern(fresh);
    const from = splitPattern(gone);
    const moves = today.tree.paths
      .filter(matcher([fresh]))
      .map((file): Rename => [from.path + file.slice(to.path.length), file]);
    return to.glob === from.glob && areRenames(moves, base.tree, today.tree);
  });
}

type Rename = [from: string, to: string];

/** Every file must have been there. Only most must resemble their past, since a small one may be all imports. */
function areRenames(moves: readonly Rename[], base: Tree, today: Tree): boolean {
  if (!moves.every(([from]) => base.has(from))) return false;
  const edited = moves.filter(([from, to]) => base.idOf(from) !== today.idOf(to));
  base.preload(edited.map(([from]) => from));
  const sequences = (tree: Tree, file: string): Int32Array => tokenSequences(tree.read(file) ?? "", "distinct");
  const strangers = edited.filter(([from, to]) => !descends(sequences(today, to), sequences(base, from)));
  return strangers.length * 2 < moves.length;
}

function pair(fresh: string[], gone: string[], follows: (fresh: string, gone: string) => boolean): Map<string, string> {
  const pairs = new Map<string, string>();
  const open = new Set(gone);
  for (const name of new Set(fresh)) {
    const old = [...open].find((candidate) => follows(name, candidate));
    if (old !== undefined && open.delete(old)) pairs.set(name, old);
  }
  return pairs;
}

function referencesIn(value: unknown): string[] {
  if (typeof value === "string") return splitReference(value)[1] === "" ? [] : [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(referencesIn) : [];
}

function patternsIn({ include = [], exclude = [], overrides = [], registries = [] }: Config): string[] {
  const ofRegistries = registries.flatMap(({ files = [], packs = [] }) => [...files, ...packs]);
  return [...include, ...exclude, ...overrides.flatMap(({ files }) => files), ...ofRegistries];
}
