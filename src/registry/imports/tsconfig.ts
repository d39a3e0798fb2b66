import { posix } from "node:path";
import type { Mount } from "./workspace.js";

/** What a tsconfig says of imports, after `extends`. Its folders are absolute. */
export interface Tsconfig {
  paths?: Record<string, unknown>;
  /** The folder of the config that has `paths`. */
  pathsBase?: string;
  baseUrl?: string;
  module?: unknown;
  moduleResolution?: unknown;
  customConditions?: unknown;
  /** The start of each `include` pattern, up to its first wildcard. */
  included?: string[];
}

export const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

/** The path of the config that compiles a folder: the nearest, or one of its `references` that includes the folder. */
export function configOf(mount: Mount, folder: string): string | undefined {
  const nearest = nearestConfig(mount, folder);
  if (nearest === undefined) return undefined;
  const includesFolder = (config: string): boolean =>
    (readTsconfig(mount, config).included ?? [posix.dirname(config)]).some((start) =>
      `${folder}/`.startsWith(posix.join(start, "/")),
    );
  return referencesOf(mount, nearest).find(includesFolder) ?? nearest;
}

function nearestConfig(mount: Mount, folder: string): string | undefined {
  const here = ["tsconfig.json", "jsconfig.json"].map((name) => posix.join(folder, name)).find(mount.json);
  return here ?? (folder === "/" ? undefined : nearestConfig(mount, posix.dirname(folder)));
}

function referencesOf(mount: Mount, config: string): string[] {
  const references = [mount.json(config)?.references].flat() as ({ path?: unknown } | null | undefined)[];
  return references
    .flatMap((reference) => stringsIn(reference?.path))
    .map((path) => posix.resolve(posix.dirname(config), path, path.endsWith(".json") ? "" : "tsconfig.json"))
    .filter(mount.json);
}

/** `chain` are the configs that extend this one, the outermost first. */
export function readTsconfig(mount: Mount, config: string, chain: readonly string[] = []): Tsconfig {
  const { extends: bases, include, compilerOptions } = mount.json(config) ?? {};
  const folder = posix.dirname(config);
  const inFolder = (path: string): string => posix.resolve(folder, withConfigDir(path, chain[0] ?? config));
  const inherited = stringsIn(bases)
    .flatMap((base) => extendedConfig(mount, base, folder) ?? [])
    .filter((base) => base !== config && !chain.includes(base))
    .map((base) => readTsconfig(mount, base, [...chain, config]));
  const own = { ...(compilerOptions as Tsconfig | undefined) };
  if (own.paths) own.pathsBase = folder;
  own.baseUrl &&= stringsIn(own.baseUrl).map(inFolder)[0];
  if (include) own.included = stringsIn(include).map((pattern) => inFolder(pattern.replace(/[^/]*\*.*/, "")));
  return Object.assign({}, ...inherited, own) as Tsconfig;
}

export function withConfigDir(path: string, config: string): string {
  return path.replace("${configDir}", posix.dirname(config)).replaceAll("\\", "/");
}

/** Undefined for a config of an installed package, which says nothing of the project's folders. */
function extendedConfig(mount: Mount, specifier: string, folder: string): string | undefined {
  const path = mount.realPath(posix.resolve(specifier.startsWith(".") ? folder : "/node_modules", specifier));
  if (path === undefined) return undefined;
  return (path.endsWith(".json") ? [path] : [`${path}.json`, `${path}/tsconfig.json`]).find(mount.json);
}
