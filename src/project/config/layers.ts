import { posix } from "node:path";
import { isObject } from "../../json.js";
import { Refusal } from "../../refusal.js";
import type { Tree } from "../files/tree.js";
import { parseConfig } from "./parse.js";
import { CONFIG_FILE, type Config } from "./schema.js";

/** One of the files that a config is merged from. */
export interface Layer {
  /** From the root. It starts with `../` where the file lies above it. */
  file: string;
  config: Config;
}

/** Links can close a cycle whose paths never repeat. */
const MOST_LAYERS = 20;

/** A tree's config, after the files that it extends. None where it has no config. */
export function layersIn(tree: Pick<Tree, "stored">): Layer[] {
  const layers: Layer[] = [];
  for (let file: string | undefined = CONFIG_FILE; file !== undefined;) {
    const text = tree.stored(file);
    const [naming] = layers;
    if (text === undefined && !naming) return [];
    if (text === undefined)
      throw badExtends(naming as Layer, "does not exist", "Correct the path, which counts from that file.");
    if (layers.length >= MOST_LAYERS || layers.some((layer) => layer.file === file)) {
      throw badExtends(naming as Layer, "leads back to itself", 'Remove one "extends" of the cycle.');
    }
    const config = parseConfig(text, file);
    layers.unshift({ file, config });
    file = config.extends === undefined ? undefined : posix.join(posix.dirname(file), config.extends);
  }
  return layers;
}

function badExtends({ file, config }: Layer, cause: string, remedy: string): Refusal {
  return new Refusal(`${file}: "extends" names ${config.extends ?? ""}, which ${cause}.\n${remedy}`);
}

/** Later layers win, key by key and option by option. Their `overrides` follow those of the earlier ones. */
export function mergeLayers(layers: readonly Layer[]): Config {
  return layers.reduce((merged: Config, { config }) => {
    const overrides = merged.overrides && config.overrides && [...merged.overrides, ...config.overrides];
    const next = mergeObjects(merged, overrides ? { ...config, overrides } : config) as Config;
    delete next.extends;
    return next;
  }, {});
}

function mergeObjects(earlier: unknown, later: unknown): unknown {
  if (!isObject(earlier) || !isObject(later)) return later;
  const merged = Object.entries(later).map(([key, value]) => [key, mergeObjects(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}
