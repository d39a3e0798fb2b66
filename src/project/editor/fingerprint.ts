import { createRequire } from "node:module";
import path from "node:path";
import type glob from "fast-glob";
import { Refusal } from "../../refusal.js";
import { fileRules } from "../../rules/index.js";
import { CONFIG_FILE } from "../config/schema.js";
import { ATTRIBUTES_FILE } from "../files/attributes.js";
import { readSource } from "../files/disk.js";
import { configFolderOf, folderWith } from "../files/root.js";
import { digestOf } from "../measure/cache.js";
import { watchedBaseline, watchedConfig } from "./watched.js";

/** A digest of the configs, baselines and attributes of the project around `folder`, and of every project below it. */
export function fingerprintOf(folder: string): string {
  const below = find(folder, [CONFIG_FILE, ATTRIBUTES_FILE]);
  const named = (name: string): string[] => below.filter((file) => path.basename(file) === name);
  const roots = new Set([configFolderOf(folder) ?? folder, ...named(CONFIG_FILE).map((file) => path.dirname(file))]);
  const projects = [...roots].map((root) => [path.relative(folder, root), stateOf(root)]);
  const attributes = [...attributesAbove(folder), ...named(ATTRIBUTES_FILE)].map((file) => {
    const content = readSource(file);
    return [path.relative(folder, file), Buffer.isBuffer(content) ? content.toString() : content];
  });
  return digestOf(JSON.stringify([BUILD_ID, projects, attributes]));
}

/** Links are found too, since a config may be one. */
function find(folder: string, names: readonly string[]): string[] {
  const { sync } = createRequire(import.meta.url)("fast-glob") as typeof glob;
  const ignore = ["**/node_modules/**", "**/.git/**"];
  const options = {
    cwd: folder,
    dot: true,
    followSymbolicLinks: false,
    onlyFiles: false,
    suppressErrors: true,
    ignore,
  };
  const found = sync(`**/{${names.join(",")}}`, options);
  return found.sort().map((file) => path.join(folder, file));
}

function attributesAbove(folder: string): string[] {
  const parent = path.dirname(folder);
  const holder = parent === folder ? undefined : folderWith(ATTRIBUTES_FILE, parent);
  return holder === undefined ? [] : [...attributesAbove(holder), path.join(holder, ATTRIBUTES_FILE)];
}

function stateOf(root: string): unknown {
  const config = watchedConfig(root);
  if (config instanceof Refusal) return config.message;
  const baselines = fileRules.map((rule) => {
    const baseline = watchedBaseline(root, rule, config.settings);
    return baseline instanceof Refusal ? baseline.message : baseline("").text;
  });
  return [config.settings.config, baselines];
}
