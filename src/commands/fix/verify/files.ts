import { ignoredBy } from "../../../project/git/ignored.js";
import { isScript } from "../workspace/files.js";
import { whyUnwritable } from "../write/bytes.js";
import type { Guarantee } from "./verify.js";

/** Code that moved to a file which is not checked would only seem paid off. */
export const filesAreWritable: Guarantee = async ({ plan }, before, after) => {
  const { root, repository } = before.original;
  for (const file of plan.changes.keys()) {
    const isHidden = !before.workspace.has(file) && isScript(file) && !after.project.scope.files.includes(file);
    const reason = isHidden ? `The config would leave ${file} unchecked.` : whyUnwritable(before.original, file);
    if (reason !== undefined) return reason;
    const rule = repository && !before.workspace.has(file) ? await ignoredBy(root, file) : undefined;
    if (rule !== undefined) return `git would ignore ${file}, because of ${rule}.`;
  }
  return undefined;
};
