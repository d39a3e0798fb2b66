import { lstatSync } from "node:fs";
import path from "node:path";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { exists } from "../../project/files/root.js";
import { exclusions } from "../../project/files/scope.js";
import { ignoredBy } from "../../project/git/ignored.js";
import type { Project } from "../../project/project.js";
import type { OutOfScope } from "./model.js";

/** Why a file that exists is not among a project's files. */
export async function absenceOf({ root, settings }: Project, file: string): Promise<OutOfScope> {
  const out = (cause: string, remedy?: string): OutOfScope => ({ kind: "out", file, cause, remedy });
  const excluded = exclusions(settings.config)(file);
  if (excluded !== undefined) {
    const [key] = /"(in|ex)clude"/.exec(excluded) ?? [];
    return out(excluded, key && `To have it checked, change ${key} in ${CONFIG_FILE}.`);
  }
  if (lstatSync(path.join(root, file)).isSymbolicLink()) {
    return out("it is a symbolic link, and links are not followed", "Ask about the file that it points to.");
  }
  const inner = innerRepositoryOf(root, path.posix.dirname(file));
  if (inner !== undefined) return out(`${inner} is a git repository of its own`, `Run ratchetlint in ${inner}.`);
  const pattern = await ignoredBy(root, file);
  if (pattern === undefined) return out("it is not among the regular files of the project");
  return out(
    `git ignores it, by ${pattern}`,
    'To have it checked, remove that pattern, or "git add --force" the file.',
  );
}

function innerRepositoryOf(root: string, folder: string): string | undefined {
  if (folder === ".") return undefined;
  return exists(path.join(root, folder, ".git")) ? folder : innerRepositoryOf(root, path.posix.dirname(folder));
}
