import path from "node:path";
import type { Survey } from "../../check/survey.js";
import { byCodePoint } from "../../collections.js";
import { readIfPresent } from "../../project/files/disk.js";
import { exists } from "../../project/files/root.js";
import type { Project } from "../../project/project.js";
import type { Churn } from "./churn.js";
import { CODE_OWNERS_FILES, hostOf, parseCodeOwners } from "./code-owners.js";
import type { DebtReport, DebtRow } from "./model.js";

const MANIFESTS = ["package.json", "go.mod"];

/** The files that were measured or have a debt, each with its package and its owners. */
export function fileRowsOf(
  project: Project,
  { facts }: Survey,
  debts: readonly DebtRow[],
  churn: Churn,
): Pick<DebtReport, "files" | "codeOwners"> {
  const measured = [...facts].flatMap(([file, { generated }]) => (generated ? [] : file));
  const ownership = ownershipOf(project);
  const files = [...new Set([...measured, ...debts.map(({ file }) => file)])].sort(byCodePoint).map((file) => ({
    path: file,
    lines: facts.get(file)?.lines ?? 0,
    changes: churn.changes.get(file) ?? 0,
    package: packageOf(project, file),
    owners: ownership?.ownersOf(file) ?? [],
  }));
  return { files, codeOwners: ownership?.file ?? null };
}

/** In Go each folder is a package. Elsewhere it is the nearest folder with a manifest. */
function packageOf({ tree }: Project, file: string): string {
  let folder = path.posix.dirname(file);
  if (file.endsWith(".go")) return folder;
  while (folder !== "." && !MANIFESTS.some((name) => tree.has(`${folder}/${name}`)))
    folder = path.posix.dirname(folder);
  return folder;
}

/** CODEOWNERS belongs to the repository, whose top may lie above the project. */
function ownershipOf({ root, repository }: Project): { file: string; ownersOf(file: string): string[] } | undefined {
  const prefix = repository?.prefix ?? "";
  const top = repository?.top ?? root;
  for (const file of CODE_OWNERS_FILES) {
    const text = exists(path.join(top, file)) ? readIfPresent(path.join(top, file)) : undefined;
    if (text === undefined) continue;
    const ownersOf = parseCodeOwners(text, hostOf(file, text, exists(path.join(top, ".gitlab-ci.yml"))));
    return { file, ownersOf: (each) => ownersOf(prefix + each) };
  }
  return undefined;
}
