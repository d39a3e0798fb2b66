import { posix } from "node:path";
import enhancedResolve, { type ResolveOptions, type Resolver as Engine } from "enhanced-resolve";
import { memoize } from "../../collections.js";
import { configOf, readTsconfig, stringsIn, withConfigDir, type Tsconfig } from "./tsconfig.js";
import { Mount, PACKAGE_PATH, type ImportSources } from "./workspace.js";

/** The project's file that an import of JavaScript or TypeScript leads to. */
export type Resolver = (specifier: string, from: string) => string | undefined;

/** Whatever the project compiles with, this finds the most: it takes any extension, or none. */
const LENIENT = {
  extensions: [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"],
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js", ".jsx"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs", ".ts"],
    ".cjs": [".cts", ".cjs", ".ts"],
  },
  extensionAliasForExports: true,
  mainFields: ["types", "typings", "source", "main", "module"],
  symlinks: false,
  useSyncFileSystemCalls: true,
};

/** TypeScript goes on to the next export condition where one leads to no source, so each has a turn. */
const CONDITIONS = [["types", "import"], ["import"], ["require"]];

/** The one resolver of imports, for any version of a project's files. It needs no compiler. */
export function createResolver(workspace: ImportSources): Resolver {
  const mount = new Mount(workspace);
  const fileSystem = fileSystemOf(mount);
  const enginesFor = memoize((config: string | undefined): (() => Engine)[] => {
    const tsconfig = config === undefined ? {} : readTsconfig(mount, config);
    const own = conditionsOf(tsconfig);
    const attempts = [
      { ...aliasesOf(tsconfig, config ?? "/"), conditionNames: [...own, "types", "import"] },
      ...CONDITIONS.map((conditions) => ({ conditionNames: [...own, ...conditions] })),
    ];
    const create = memoize((options: Partial<ResolveOptions>) =>
      enhancedResolve.ResolverFactory.createResolver({ ...LENIENT, ...options, fileSystem }),
    );
    return attempts.map((options) => () => create(options));
  });

  const resolverIn = memoize((folder: string) => {
    const first = (engines: (() => Engine)[], specifier: string): string | undefined => {
      for (const engine of engines) {
        const path = attempt(engine(), folder, specifier);
        if (path !== undefined) return mount.fileAt(path);
      }
      return undefined;
    };
    return memoize((specifier: string): string | undefined => {
      const plain = enginesFor(undefined).slice(0, 1);
      if (specifier.startsWith(".")) return first(plain, specifier);
      return first(enginesFor(configOf(mount, folder)), specifier) ?? first(plain, inSources(specifier));
    });
  });
  return (specifier, from) => resolverIn(posix.dirname(mount.pathOf(from)))(specifier);
}

function attempt(engine: Engine, folder: string, specifier: string): string | undefined {
  try {
    // A `#` in a path is escaped, to tell it from a fragment.
    const path = engine.resolveSync({}, folder, specifier);
    return path ? path.replaceAll("\0#", "#") : undefined;
  } catch {
    // It throws for an import that leads nowhere, which is the common case: an installed package.
    return undefined;
  }
}

/** A package of the project whose entry points are bundles of any name still has its sources. */
function inSources(specifier: string): string {
  const [, name = "", rest = ""] = PACKAGE_PATH.exec(specifier) ?? [];
  return posix.join("/node_modules", name, "src", rest || "index");
}

function conditionsOf({ module, moduleResolution, customConditions }: Tsconfig): string[] {
  const [mode = ""] = stringsIn([moduleResolution, module]);
  return [...stringsIn(customConditions), ...(/^(bundler|preserve)$/i.test(mode) ? [] : ["node"])];
}

/** An exact pattern wins, and then the one with the longest start. */
function aliasesOf({ paths, pathsBase, baseUrl }: Tsconfig, config: string): Partial<ResolveOptions> {
  const rank = (name: string): number => (name.includes("*") ? name.indexOf("*") : Number.MAX_SAFE_INTEGER);
  const all = Object.entries(paths ?? {}).map(([name, targets]) => ({
    name,
    alias: stringsIn(targets).map((target) =>
      posix.resolve(baseUrl ?? pathsBase ?? "/", withConfigDir(target, config)),
    ),
    onlyModule: !name.includes("*"),
  }));
  const anywhere = all.find(({ name }) => name === "*")?.alias.map((target) => posix.dirname(target)) ?? [];
  return {
    alias: all.filter(({ name }) => name !== "*").sort((a, b) => rank(b.name) - rank(a.name)),
    modules: [...anywhere, ...stringsIn(baseUrl), "/node_modules"],
  };
}

function fileSystemOf(mount: Mount): ResolveOptions["fileSystem"] {
  const missing = Object.assign(new Error("no such file"), { code: "ENOENT" });
  const readJsonSync = (path: string): object => {
    const json = mount.json(path);
    if (!json) throw missing;
    return json;
  };
  const statSync = (path: string): object => {
    const isFile = mount.fileAt(path) !== undefined;
    if (!isFile && !mount.mayBeFolder(path)) throw missing;
    return { isFile: () => isFile, isDirectory: () => !isFile };
  };
  // With no links and no `readFile`, these two are all that it calls.
  return { readJsonSync, statSync } as unknown as ResolveOptions["fileSystem"];
}
