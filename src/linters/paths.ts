import { posix } from "node:path";
import { unescape } from "node:querystring";

const ON_WINDOWS = /^(?:[A-Za-z]:|\/)\//;

export const isAbsolute = (path: string): boolean => /^(?:[\\/]|[A-Za-z]:[\\/]|file:)/i.test(path);

/** A project, as far as it takes to find a report's files in it. */
export interface Folders {
  /** The absolute path of the root. */
  root: string;
  /** Where relative paths start, as seen from the root. */
  cwd: string;
  has(file: string): boolean;
}

/** Gives each of a report's paths as seen from the root. What lies outside starts with `../`, or stays absolute. */
export function resolvePaths(paths: readonly string[], folders: Folders): Map<string, string> {
  const root = withSlashes(folders.root);
  const start = posix.join(root, withSlashes(folders.cwd));
  const foreignRoot = ON_WINDOWS.test(root) ? undefined : windowsRootOf(paths, folders);
  const resolve = (path: string): string => {
    const absolute = isAbsolute(path) ? path : posix.join(start, path);
    const from = ON_WINDOWS.test(absolute) ? (foreignRoot ?? root) : root;
    return ON_WINDOWS.test(absolute) === ON_WINDOWS.test(from) ? posix.relative(`/${from}`, `/${absolute}`) : absolute;
  };
  return new Map(
    paths.map((path) => {
      const files = meaningsOf(path).map(resolve);
      return [path, files.find((file) => folders.has(file)) ?? (files[0] as string)];
    }),
  );
}

/**
 * SARIF asks for percent-encoded URIs, but Biome and oxlint write paths as they are. On macOS the disk may keep an
 * accent apart from its letter, where git joins them.
 */
function meaningsOf(path: string): string[] {
  const bare = path.replace(/^file:(?:\/\/(?:localhost)?(?=\/))?/i, "");
  const spellings = [withSlashes(unescape(bare)), withSlashes(bare), bare];
  return [...new Set([...spellings, ...spellings.map((each) => each.normalize("NFC"))])];
}

function withSlashes(path: string): string {
  const slashed = path.replaceAll("\\", "/");
  return slashed.replace(/^(?:\/\/\?)?\/?([a-z]:\/)/i, (_, drive: string) => drive.toUpperCase());
}

/** Where the project was on the Windows machine that wrote the report: the folder under which most of its files are. */
function windowsRootOf(paths: readonly string[], folders: Folders): string | undefined {
  const votes = new Map<string, number>();
  for (const [path = ""] of paths.map(meaningsOf)) {
    if (!ON_WINDOWS.test(path)) continue;
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index);
      if (folders.has(path.slice(index + 1))) votes.set(folder, (votes.get(folder) ?? 0) + 1);
    }
  }
  const [best] = [...votes].sort(([one, a], [other, b]) => b - a || one.length - other.length);
  return best?.[0];
}
