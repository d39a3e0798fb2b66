import path from "node:path";
import { groupBy } from "../collections.js";
import { locate } from "../project/files/root.js";
import type { OpenOptions } from "../project/project.js";
import { progressLine } from "./terminal.js";

/** The flags that every command has. */
export interface CacheFlags {
  cache: boolean;
  cacheDir?: string;
}

export function openOptions(paths: readonly string[], { cache, cacheDir }: CacheFlags): OpenOptions {
  return {
    ...locate(process.cwd(), paths),
    cache,
    cacheDir: cacheDir && path.resolve(cacheDir),
    progress: progressLine(),
  };
}

/** The path arguments of each project that they name. No arguments mean one project. */
export function byProject(paths: readonly string[]): (readonly string[])[] {
  if (paths.length < 2) return [paths];
  return [...groupBy(paths, (given) => locate(process.cwd(), [given]).root).values()];
}
