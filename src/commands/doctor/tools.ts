import { unseenTools } from "../../check/tools/unseen.js";
import { groupBy } from "../../collections.js";
import { count, some } from "../../plain.js";
import type { Project } from "../../project/project.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { Problems } from "./problems.js";

const MOST_NAMED = 10;

/** Finds the files that look as if they had tools, where no handler was found and so none is measured. */
export async function examineTools(project: Project, problems: Problems): Promise<void> {
  if (!project.settings.rules.includes(thinExecute)) return;
  const unseen = await unseenTools(project);
  for (const { file, sign, remedy } of unseen.slice(0, MOST_NAMED)) {
    problems.add("warning", `${file} ${sign}, but no handler was found.`, remedy);
  }
  for (const [remedy, rest] of groupBy(unseen.slice(MOST_NAMED), (each) => each.remedy)) {
    const files = rest.map(({ file }) => file);
    problems.add(
      "warning",
      `No handler was found in ${count(files.length, "more such file")}: ${some(files)}.`,
      remedy,
    );
  }
}
