import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import type { Allowance } from "../../ratchets/entry.js";
import { subjectsIn } from "./subjects.js";

/** An earlier tree comes with no report, so the code of an entry is simply that of its subject. */
export async function subjectTexts(
  project: Project,
  tree: Tree,
  byFile: ReadonlyMap<string, Allowance[]>,
): Promise<{ allowance: Allowance; text: string; value: null }[]> {
  const subjectsOf = await subjectsIn(project, tree, [...byFile.keys()]);
  return [...byFile].flatMap(([file, allowances]) => {
    const subjects = subjectsOf(file);
    return allowances.flatMap((allowance) => {
      const parts = subjects.spansOf(allowance.subject)?.map((span) => subjects.text.slice(...span));
      return parts ? { allowance, text: parts.join("\n"), value: null } : [];
    });
  });
}
