import { log, type Commit } from "./log.js";

const YEAR = 365 * 24 * 60 * 60;
const MOST_COMMITS = 5000;

/** How many commits changed each file in the year up to `head`. A file that was only renamed keeps its count. */
export async function churnOf(root: string, head: Commit): Promise<Map<string, number>> {
  const window = [`--max-age=${Math.max(0, head.time - YEAR)}`, `--max-count=${MOST_COMMITS}`];
  // Exact renames are found by id. Any other kind would need the content of every file that ever changed.
  const commits = await log(root, [...window, "--no-merges", "--find-renames=100%", head.id], ["."]);
  const counts = new Map<string, number>();
  const todaysName = new Map<string, string>();
  for (const { file, renamedFrom } of commits.flatMap(({ changes }) => changes)) {
    const name = todaysName.get(file) ?? file;
    if (renamedFrom === undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
    else todaysName.set(renamedFrom, name);
  }
  return counts;
}
