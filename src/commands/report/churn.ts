import { inOrder } from "./clock.js";
import { log, type Commit } from "../../project/git/log.js";

const YEAR = 365 * 24 * 60 * 60;
const MOST_COMMITS = 5000;

/** What recent commits did to the files. */
export interface Churn {
  /** How many changed each file in the year up to HEAD. A file that was only renamed keeps its count. */
  changes: Map<string, number>;
  /** Where each file that was only renamed is today. */
  renames: Map<string, string>;
}

export async function churnOf(root: string, head: Commit, today: number): Promise<Churn> {
  // Exact renames are found by id. Any other kind would need the content of every file that ever changed.
  const options = [`--max-count=${MOST_COMMITS}`, "--no-merges", "--find-renames=100%", head.id];
  const commits = await log(root, options, ["."]);
  // git's own --max-age would stop at the first commit that is misdated.
  const times = inOrder(commits.map(({ time }) => time).reverse(), today).reverse();
  const yearAgo = (times[0] ?? today) - YEAR;
  const changes = new Map<string, number>();
  const renames = new Map<string, string>();
  for (const [index, commit] of commits.entries()) {
    for (const { file, renamedFrom } of commit.changes) {
      const name = renames.get(file) ?? file;
      if (renamedFrom !== undefined) renames.set(renamedFrom, name);
      else if ((times[index] ?? 0) >= yearAgo) changes.set(name, (changes.get(name) ?? 0) + 1);
    }
  }
  return { changes, renames };
}
