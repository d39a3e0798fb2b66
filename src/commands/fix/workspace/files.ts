import path from "node:path";
import { Project, type ts } from "ts-morph";
import { installed } from "../../../project/files/installed.js";
import type { Source } from "../../../syntax/source.js";

/** Where ts-morph keeps the compiler's own declarations, in memory. */
export const LIB_FOLDER = "/node_modules/typescript/lib";

const libs = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();

export const isScript = (file: string): boolean => /\.([cm]?[jt]s|[jt]sx)$/.test(file);

/** What the compiler reads, by absolute paths: the project's files from its tree, and all else as it is installed. */
export interface CompilerFiles extends ts.ParseConfigFileHost, ts.ModuleResolutionHost {
  useCaseSensitiveFileNames: boolean;
  getCurrentDirectory(): string;
}

export function compilerFiles(root: string, tree: Pick<Source, "has" | "read" | "paths">): CompilerFiles {
  const folders = foldersOf(tree.paths);
  const fileOf = (name: string): string => relativeTo(root, name);
  const isLib = (name: string): boolean => name.startsWith(`${LIB_FOLDER}/`);
  return {
    useCaseSensitiveFileNames: true,
    getCurrentDirectory: () => root,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
    fileExists: (name) => (isLib(name) ? libs.fileExists(name) : tree.has(fileOf(name)) || installed.fileExists(name)),
    readFile: (name) => (isLib(name) ? libs.readFile(name) : (tree.read(fileOf(name)) ?? installed.readFile(name))),
    directoryExists: (name) => folders.has(fileOf(name)) || installed.directoryExists(name),
    getDirectories: (name) => installed.getDirectories(name),
    readDirectory: (...query) => installed.readDirectory(...query),
    // The root itself may be reached through a link, and its files must keep their names.
    realpath: (name) => (name.includes("/node_modules/") ? (installed.realpath?.(name) ?? name) : name),
  };
}

/** The project's name for a file that the compiler knows by its absolute path. */
export function relativeTo(root: string, name: string): string {
  return name.startsWith(`${root}/`) ? name.slice(root.length + 1) : path.posix.relative(root, name);
}

function foldersOf(files: readonly string[]): Set<string> {
  const folders = new Set([""]);
  for (const file of files) {
    for (let folder = path.posix.dirname(file); !folders.has(folder); folder = path.posix.dirname(folder)) {
      folders.add(folder);
    }
  }
  return folders;
}
