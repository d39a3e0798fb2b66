import path from "node:path";
import { Refusal } from "../../refusal.js";
import { readIfPresent } from "../files/disk.js";
import { exists, isInside } from "../files/root.js";
import type { Tree } from "../files/tree.js";
import type { Location } from "../git/repository.js";
import { layersIn, mergeLayers } from "./layers.js";
import { CONFIG_FILE, type Config } from "./schema.js";
import { Settings } from "./settings.js";

/** The settings that a tree's config gives, with what it extends. Where it has none, the defaults, with no layers. */
export function settingsIn(tree: Pick<Tree, "stored">): Settings {
  const layers = layersIn(tree);
  return new Settings(mergeLayers(layers), layers);
}

/** As `settingsIn`, for the files on the disk, where a config may be a link to nothing. */
export function settingsOnDisk(root: string, tree: Pick<Tree, "stored">): Settings {
  const settings = settingsIn(tree);
  const file = path.join(root, CONFIG_FILE);
  if (settings.layers.length > 0 || !exists(file)) return settings;
  throw new Refusal(`${file} is a link to a file that does not exist.\nRepair the link, or delete it.`);
}

/** What a config extends has to be in the repository, or no change could be compared with its base. */
export function requireKeptIn({ root, top }: Location, { layers }: Settings): void {
  const outside = layers.find(({ file }) => !isInside(top, path.join(root, file)));
  if (!outside) return;
  throw new Refusal(
    `${CONFIG_FILE}: "extends" leads to ${outside.file}, which is outside the repository.\nMove that file into it.`,
  );
}

/** The config on the disk, merged with what it extends. Undefined where the root has none. */
export function readConfig(root: string): Config | undefined {
  const { layers, config } = settingsOnDisk(root, { stored: (file) => readIfPresent(path.join(root, file)) });
  return layers.length > 0 ? config : undefined;
}
