import { lstatSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { messageOf, Refusal } from "../../refusal.js";
import { CONFIG_FILE } from "../config/schema.js";

/** The part of a project that the path arguments ask about. */
export interface Selection {
  whole: boolean;
  has: (file: string) => boolean;
  /** The arguments, relative to the root. */
  paths: readonly string[];
}

export const EVERYTHING: Selection = { whole: true, has: () => true, paths: [] };

/** The nearest folder with a config, from `folder` upwards. */
export function configFolderOf(folder: string): string | undefined {
  return folderWith(CONFIG_FILE, folder);
}

/** The nearest folder that holds `name`, from `folder` upwards. */
export function folderWith(name: string, folder: string): string | undefined {
  if (exists(path.join(folder, name))) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : folderWith(name, parent);
}

/** A broken link counts: a config that cannot be read must be an error, not the defaults. */
export function exists(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export function isLink(file: string): boolean {
  return exists(file) && lstatSync(file).isSymbolicLink();
}

export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join("/");
}

export function isInside(folder: string, file: string): boolean {
  const relative = relativeTo(folder, file);
  return !/^\.\.(\/|$)/.test(relative) && !path.isAbsolute(relative);
}

/** Finds the project that the path arguments, or else the working folder, belong to. */
export function locate(workingFolder: string, args: readonly string[]): { root: string; selection: Selection } {
  const cwd = resolveArgument(workingFolder, ".").path;
  if (args.length === 0) return { root: configFolderOf(cwd) ?? cwd, selection: EVERYTHING };
  const targets = args.map((arg) => resolveArgument(cwd, arg));
  const owners = targets.map(({ folder }) => configFolderOf(folder) ?? (isInside(cwd, folder) ? cwd : folder));
  const root = owners[0] as string;
  const stranger = owners.findIndex((owner) => owner !== root);
  if (stranger !== -1) {
    const one = `${args[0] ?? ""} (${root})`;
    const other = `${args[stranger] ?? ""} (${owners[stranger] ?? ""})`;
    throw new Refusal(`${one} and ${other} belong to different projects.\nRun ratchetlint once for each project.`);
  }
  return { root, selection: selectionOf(targets.map((target) => relativeTo(root, target.path))) };
}

/** Links among the folders are resolved, so that paths compare. A link to a file is not followed. */
export function resolveArgument(cwd: string, arg: string): { path: string; folder: string } {
  const given = path.resolve(cwd, arg);
  if (arg === "" || !exists(given)) {
    const hint = /[*?]/.test(arg)
      ? 'Arguments are paths, not patterns: name a folder, or use "include".'
      : "Check the path.";
    throw new Refusal(`"${arg === "." ? cwd : arg}" does not exist.\n${hint}`);
  }
  try {
    const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory() ?? false;
    const folder = realpathSync.native(isFolder ? given : path.dirname(given));
    return { path: isFolder ? folder : path.join(folder, path.basename(given)), folder };
  } catch (error) {
    throw new Refusal(`Cannot open ${arg}: ${messageOf(error)}.\nCheck the path and its permissions.`);
  }
}

function selectionOf(paths: readonly string[]): Selection {
  const named = new Set(paths);
  if (named.has("")) return EVERYTHING;
  const has = (file: string): boolean =>
    named.has(file) || (file.includes("/") && has(file.slice(0, file.lastIndexOf("/"))));
  return { whole: false, has, paths };
}

/** Where a file lies once every link is followed. */
export function realPathOf(file: string): string {
  return realpathSync.native(file);
}
