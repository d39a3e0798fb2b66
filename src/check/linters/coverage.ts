import path from "node:path";
import { groupBy, memoize } from "../../collections.js";
import { quote, type LinterFinding } from "../../linters/format.js";
import { isAbsolute } from "../../linters/paths.js";
import { matcher } from "../../patterns.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { exists, isInside } from "../../project/files/root.js";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { languageOf } from "../../syntax/languages.js";
import { filesOf } from "./files.js";
import type { ReadReport } from "./reports.js";

/** Which of a project's files a report speaks of. */
export interface Coverage {
  /** Its findings in each file that is in scope. */
  findings: Map<string, LinterFinding[]>;
  /** Whether it would have named any finding in the file. */
  covers: (file: string) => boolean;
  /** The files that it has findings in, and that are gone or have changed since. */
  outdated: string[];
  /** Likewise those that exist, but are out of scope. */
  outside: string[];
}

export function coverageOf(project: Project, reading: ReadReport, read: Tree["read"]): Coverage {
  const { root, tree, selection } = project;
  const { linted, findings } = reading;
  requireFiles(reading);
  const paths = [...new Set([...findings.map(({ path }) => path), ...(linted ?? [])])];
  const resolved = filesOf(project, reading, paths);
  const named = new Set(resolved.values());
  const isThere = memoize((file: string) => tree.has(file) || exists(path.resolve(root, file)));
  requireOwnFiles(project, reading, [...named].filter(isThere), paths);

  const byFile = groupBy(findings, ({ path }) => resolved.get(path) ?? path);
  const inScope = scopeFor(project);
  const isEdited = editedSince(project, reading, resolved, read);
  const missing = [...byFile.keys()].filter((file) => !isThere(file));
  const outside = [...byFile.keys()].filter((file) => isThere(file) && !inScope(file));
  const outdated = [...missing, ...[...byFile.keys()].filter((file) => inScope(file) && isEdited(file))];
  for (const file of [...outside, ...outdated]) byFile.delete(file);

  // A report with no list is silent on clean files. That only counts if it plainly is about this tree.
  const isOwn = (file: string): boolean => !isAbsolute(file) && !file.startsWith("../");
  const isWhole = !linted && missing.length === 0 && (named.size === 0 || [...named].some(isOwn));
  const covers = memoize((file: string): boolean => {
    if (!tree.has(file)) return missing.length === 0;
    return (named.has(file) || (isWhole && selection.has(file))) && !isEdited(file);
  });
  return { findings: byFile, covers, outdated, outside };
}

/** Tells the files that are not as the linter saw them, so that its lines would fall into the wrong functions. */
function editedSince(
  { tree, checkout }: Project,
  { sources = new Map<string, string>() }: ReadReport,
  resolved: ReadonlyMap<string, string>,
  read: Tree["read"],
): (file: string) => boolean {
  const bare = (text = ""): string => text.replace(/^\uFEFF|\r/g, "");
  const differs = (one?: string, other?: string): boolean => one !== other && bare(one) !== bare(other);
  const edited = new Set<string>();
  for (const [path, source] of sources) {
    const file = resolved.get(path) ?? path;
    if (differs(read(file), source)) edited.add(file);
  }
  // The linter read the disk, where a file may be other than in the index.
  const isUnstaged = (file: string): boolean =>
    tree !== checkout && tree.idOf(file) !== checkout.idOf(file) && differs(read(file), checkout.read(file));
  return (file) => edited.has(file) || isUnstaged(file);
}

function requireFiles(reading: ReadReport): void {
  const stray = reading.findings.find(({ path }) => path === "");
  if (!stray) return;
  throw reading.refusal(
    `has a finding of ${quote(stray.id)} in no file: ${quote(stray.message)}`,
    `Mend it, or add that id to "ignore" of the linter in ${CONFIG_FILE}.`,
  );
}

/** A report of another project, or with paths that start elsewhere, would otherwise read as a clean one. */
function requireOwnFiles(project: Project, reading: ReadReport, existing: string[], [first]: string[]): void {
  const { root, repository } = project;
  const top = path.resolve(root, (repository?.prefix ?? "").replace(/[^/]+/g, ".."));
  if (first === undefined || existing.some((file) => isInside(top, path.resolve(root, file)))) return;
  const remedy = isAbsolute(first)
    ? `Run the linter in this checkout, ${root}, or make the report's paths relative to it.`
    : `Paths start from ${path.resolve(root, reading.options.cwd)}. If the linter ran elsewhere, set its "cwd" in ${CONFIG_FILE}.`;
  throw reading.refusal(`names no file of this project: its first is ${quote(first)}`, remedy);
}

/** The linter chose its files, so only the config narrows them. "include" speaks only of languages that are parsed. */
export function scopeFor({ tree, settings, scope }: Project): (file: string) => boolean {
  const { include = ["**"], exclude = [] } = settings.config;
  const isIncluded = matcher(include);
  const isExcluded = matcher([...exclude, "**/node_modules"]);
  return (file) =>
    tree.has(file) &&
    !isExcluded(file) &&
    (isIncluded(file) || !languageOf(file)) &&
    !scope.nested.some((folder) => file.startsWith(folder));
}
