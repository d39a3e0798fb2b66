import { createRequire } from "node:module";
import path from "node:path";
import type glob from "fast-glob";
import { Refusal } from "../../refusal.js";
import { fileRules } from "../../rules/index.js";
import { CONFIG_FILE } from "../config/schema.js";
import { configFolderOf } from "../files/root.js";
import { digestOf } from "../measure/cache.js";
import { watchedBaseline, watchedConfig } from "./watched.js";

/** A digest of the configs and baselines of the project around `folder`, and of every project below it. */
export function fingerprintOf(folder: string): string {
  const { sync } = createRequire(import.meta.url)("fast-glob") as typeof glob;
  const ignore = ["**/node_modules/**", "**/.git/**"];
  const below = sync(`**/${CONFIG_FILE}`, {
    cwd: folder,
    dot: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore,
  });
  const roots = new Set([
    configFolderOf(folder) ?? folder,
    ...below.sort().map((file) => path.join(folder, path.dirname(file))),
  ]);
  return digestOf(
    JSON.stringify([BUILD_ID, ...[...roots].map((root) => [path.relative(folder, root), stateOf(root)])]),
  );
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
