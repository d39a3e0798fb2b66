import { posix } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import type { CompilerFiles } from "./files.js";

/** How a file is compiled. */
export interface CompilerConfig {
  options: ts.CompilerOptions;
  /** Whether the project itself has its JavaScript checked. */
  checksJs: boolean;
  /** Whether it emits declarations, which have errors of their own. */
  emitsDeclarations: boolean;
  /** Whether it is a composite project with `files` and no `include`. */
  listsEveryFile: boolean;
  /** The declaration files that it includes, which matter to every file although none imports them. */
  ambient: string[];
}

const WITHOUT_CONFIG: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
};

/** Declarations are emitted in memory, and JavaScript is read and checked whatever the project does. */
const FOR_ANALYSIS: ts.CompilerOptions = {
  allowJs: true,
  checkJs: true,
  noEmit: false,
  noEmitOnError: false,
  declaration: true,
  declarationMap: false,
  emitDeclarationOnly: true,
  outFile: undefined,
  removeComments: true,
  noCheck: false,
  skipLibCheck: true,
  composite: false,
  incremental: false,
  maxNodeModuleJsDepth: 0,
};

/** Finds the config of a file, by absolute paths: the nearest, or the one of its references that includes the file. */
export function tsconfigFinder(files: CompilerFiles): (name: string) => CompilerConfig {
  const parse = memoize((config: string) => ts.getParsedCommandLineOfConfigFile(config, {}, files));
  const adapt = memoize((parsed: ts.ParsedCommandLine | undefined): CompilerConfig => {
    const options = parsed?.options ?? WITHOUT_CONFIG;
    const raw = (parsed?.raw ?? {}) as object;
    return {
      options: { ...defaultsOfInstalledCompiler(files, parsed), ...options, ...FOR_ANALYSIS },
      checksJs: options.checkJs === true,
      emitsDeclarations: options.declaration === true || options.composite === true,
      listsEveryFile: options.composite === true && "files" in raw && !("include" in raw),
      ambient: parsed?.fileNames.filter((name) => /\.d\.[cm]?ts$/.test(name)) ?? [],
    };
  });
  const nearest = memoize((folder: string): ts.ParsedCommandLine | undefined => {
    const names = ["tsconfig.json", "jsconfig.json"].map((name) => posix.join(folder, name));
    const config = names.find((name) => files.fileExists(name));
    if (config !== undefined) return parse(config);
    return posix.dirname(folder) === folder ? undefined : nearest(posix.dirname(folder));
  });
  return memoize((name: string) => {
    const parsed = nearest(posix.dirname(name));
    if (!parsed || parsed.fileNames.includes(name)) return adapt(parsed);
    // A set visits what is added to it on the way, so this takes in the references of references.
    const family = new Set<ts.ParsedCommandLine | undefined>([parsed]);
    for (const member of family) {
      for (const each of member?.projectReferences ?? []) family.add(parse(ts.resolveProjectReferencePath(each)));
    }
    // A file that is not on the disk yet goes with its neighbours.
    const neighbour = (other: string): boolean => posix.dirname(other) === posix.dirname(name);
    const owner = [...family].find((each) => each?.fileNames.includes(name));
    return adapt(owner ?? [...family].find((each) => each?.fileNames.some(neighbour)) ?? parsed);
  });
}

/** TypeScript 6 turned `strict` on and stopped loading every package in `@types`. A workspace may install it higher up. */
function defaultsOfInstalledCompiler(
  files: CompilerFiles,
  parsed: ts.ParsedCommandLine | undefined,
): ts.CompilerOptions {
  const config = parsed?.options.configFilePath;
  const folder = typeof config === "string" ? posix.dirname(config) : files.getCurrentDirectory();
  const manifest = ts.findConfigFile(folder, (name) => files.fileExists(name), "node_modules/typescript/package.json");
  const isOld = manifest !== undefined && /"version":\s*"[0-5]\./.test(files.readFile(manifest) ?? "");
  return isOld ? { strict: false, types: ["*"] } : { types: ["*"] };
}
