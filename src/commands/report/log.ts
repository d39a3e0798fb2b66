import { Refusal } from "../../refusal.js";
import { outputOf, tryGit } from "../../project/git/run.js";

export interface Commit {
  id: string;
  /** In seconds since 1970. */
  time: number;
  changes: Change[];
}

/** Paths are relative to the project's root. */
export interface Change {
  file: string;
  /** Undefined where the commit deleted the file. */
  blob: string | undefined;
  added: boolean;
  renamedFrom: string | undefined;
}

/** Spelled out in full, because `log` obeys the user's config wherever it is not told otherwise. */
const LOG = [
  ...["-c", "log.diffMerges=separate", "log", "--format=%H %ct", "--encoding=UTF-8", "--no-show-signature"],
  ...["--raw", "-z", "--no-abbrev", "--relative", "--root", "--no-follow", "--no-color"],
];
const RECORD =
  /\n?(?:(?<id>[0-9a-f]+) (?<time>\d*)\0|:\d+ \d+ \w+ (?<blob>\w+) (?:R\d+\0(?<from>[^\0]+)|(?<status>[A-Z]))\0(?<file>[^\0]+)\0)/y;

/** The commits that `options` select, newest first, with what each did under `paths`. */
export async function log(root: string, options: readonly string[], paths: readonly string[] = []): Promise<Commit[]> {
  const output = outputOf(await tryGit(root, [...LOG, ...options, "--", ...paths]), "log");
  const commits: Commit[] = [];
  for (RECORD.lastIndex = 0; RECORD.lastIndex < output.length;) {
    const fields = RECORD.exec(output)?.groups;
    if (!fields) throw new Refusal('git log printed something unexpected.\nCheck that "git" is git 2.25 or later.');
    const { id, time, file = "", blob, status, from } = fields;
    if (id !== undefined) commits.push({ id, time: Number(time), changes: [] });
    else
      commits
        .at(-1)
        ?.changes.push({ file, blob: status === "D" ? undefined : blob, added: status === "A", renamedFrom: from });
  }
  return commits;
}
