import path from "node:path";
import { resolvePaths } from "../../linters/paths.js";
import { exists, relativeTo, resolveArgument } from "../../project/files/root.js";
import type { Project } from "../../project/project.js";
import type { ReadReport } from "./reports.js";

/** The file that each of a report's paths means, as seen from the root. */
export function filesOf(
  { root, tree }: Project,
  { options, roots = [] }: ReadReport,
  paths: string[],
): Map<string, string> {
  const folders = { root, cwd: options.cwd, has: (file: string) => tree.has(file) };
  const files = resolvePaths(paths, folders);
  for (const [spelled, file] of files) {
    if (!file.startsWith("../")) continue;
    if (exists(path.resolve(root, file))) {
      // The root's own path has no link in it, but the linter may have reached it through one.
      files.set(spelled, relativeTo(root, resolveArgument(root, file).path));
    } else {
      const relative = roots.flatMap((folder) => (spelled.startsWith(folder) ? spelled.slice(folder.length) : []));
      files.set(spelled, [...resolvePaths(relative, folders).values()].find(folders.has) ?? file);
    }
  }
  return files;
}
