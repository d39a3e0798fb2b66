import { posix } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../collections.js";
import type { Source } from "../../syntax/source.js";

export type Resolver = (specifier: string, from: string) => string | undefined;

const PACKAGE = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;

/** Whatever the project compiles with, this finds the most: it takes any extension, or none. */
const LENIENT: ts.CompilerOptions = {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
  resolveJsonModule: true,
};

/**
 * Resolves imports as TypeScript does, by the nearest tsconfig.json. The compiler sees the source at `/`, with a
 * `/node_modules` that holds only the project's own packages, so nothing has to be installed.
 */
export function createResolver(source: Source): Resolver {
  let packages: Map<string, string> | undefined;
  const folderOf = (name: string): string | undefined => (packages ??= ownPackages(source)).get(name);

  const fileAt = (path: string): string | undefined => {
    if (!path.startsWith("/node_modules/")) return path.includes("/node_modules/") ? undefined : path.slice(1);
    const [, name = "", rest = ""] = PACKAGE.exec(path.slice("/node_modules/".length)) ?? [];
    const folder = folderOf(name);
    return folder === undefined ? undefined : posix.join(folder, rest);
  };

  const host: ts.ParseConfigFileHost = {
    useCaseSensitiveFileNames: true,
    getCurrentDirectory: () => "/",
    readDirectory: () => [],
    onUnRecoverableConfigFileDiagnostic: () => undefined,
    fileExists(path) {
      const file = fileAt(path);
      return file !== undefined && !DECLARATION_FILE.test(file) && source.has(file);
    },
    readFile(path) {
      const file = fileAt(path);
      return file === undefined ? undefined : source.read(file);
    },
  };

  const optionsIn = memoize((folder: string): ts.CompilerOptions => {
    const config = ["tsconfig.json", "jsconfig.json"]
      .map((name) => posix.join(folder, name))
      .find((path) => host.fileExists(path));
    if (config !== undefined) return { ...ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options, ...LENIENT };
    return folder === "/" ? LENIENT : optionsIn(posix.dirname(folder));
  });

  const resolve: Resolver = (specifier, from) => {
    const options = optionsIn(posix.dirname(`/${from}`));
    const { resolvedModule } = ts.resolveModuleName(specifier, `/${from}`, options, host);
    return resolvedModule && fileAt(resolvedModule.resolvedFileName);
  };

  /** A package of the project whose entry points are build output still has its sources. */
  const unbuilt: Resolver = (specifier, from) => {
    const [, name = "", rest = ""] = PACKAGE.exec(specifier) ?? [];
    const folder = specifier.startsWith(".") ? undefined : folderOf(name);
    return folder === undefined ? undefined : resolve(posix.join("/", folder, "src", rest || "index"), from);
  };

  return (specifier, from) => resolve(specifier, from) ?? unbuilt(specifier, from);
}

/** The folder of each package in the project, by its name. */
function ownPackages(source: Source): Map<string, string> {
  const manifests = source.paths.filter((path) => /(^|\/)package\.json$/.test(path) && !path.includes("node_modules/"));
  source.preload(manifests);
  const packages = new Map<string, string>();
  for (const path of manifests) {
    const manifest = ts.parseConfigFileTextToJson(path, source.read(path) ?? "").config as
      { name?: unknown } | undefined;
    if (typeof manifest?.name === "string") packages.set(manifest.name, posix.dirname(path));
  }
  return packages;
}
