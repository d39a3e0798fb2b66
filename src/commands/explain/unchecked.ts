import path from "node:path";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { exists, isLink } from "../../project/files/root.js";
import type { Exclusion } from "../../project/files/scope.js";
import { ignoredBy } from "../../project/git/ignored.js";
import type { Project } from "../../project/project.js";
import type { OutOfScope } from "./model.js";

export type WhyUnchecked = Pick<OutOfScope, "cause" | "remedy">;

const REMEDIES: Partial<Record<Exclusion["kind"], string>> = {
  version: 'To have it checked, run "ratchetlint init --upgrade".',
  config: `To have it checked, change that key in ${CONFIG_FILE}.`,
  folder: `To have it checked, name the folder under "include" in ${CONFIG_FILE}.`,
};

/** Why a file that exists is not among a project's files. */
export async function whyUnchecked({ root, scope }: Project, file: string): Promise<WhyUnchecked> {
  const exclusion = scope.whyOut(file);
  if (exclusion) return { cause: exclusion.phrase, remedy: REMEDIES[exclusion.kind] };
  if (isLink(path.join(root, file))) {
    return {
      cause: "it is a symbolic link, and links are not followed",
      remedy: "Ask about the file that it points to.",
    };
  }
  const inner = innerRepositoryOf(root, path.posix.dirname(file));
  if (inner !== undefined)
    return { cause: `${inner} is a git repository of its own`, remedy: `Run ratchetlint in ${inner}.` };
  const pattern = await ignoredBy(root, file);
  if (pattern === undefined) return { cause: "it is not among the regular files of the project", remedy: undefined };
  return {
    cause: `git ignores it, by ${pattern}`,
    remedy: 'To have it checked, remove that pattern, or "git add --force" the file.',
  };
}

function innerRepositoryOf(root: string, folder: string): string | undefined {
  if (folder === ".") return undefined;
  return exists(path.join(root, folder, ".git")) ? folder : innerRepositoryOf(root, path.posix.dirname(folder));
}
