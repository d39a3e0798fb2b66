import { eachRecord } from "./output.js";
import { outputOf, tryGit } from "./run.js";

export interface Commit {
  id: string;
  /** In seconds since 1970. */
  time: number;
  changes: FileChange[];
}

/** Paths are relative to the folder that git was asked in. */
export interface FileChange {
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
const RECORD = /\n?(?:([0-9a-f]+) (\d*)\0|:\d+ \d+ \w+ (\w+) (?:R\d+\0([^\0]+)|([A-Z]))\0([^\0]+)\0)/y;

/** The commits that `options` select, newest first, with what each did under `paths`. */
export async function log(root: string, options: readonly string[], paths: readonly string[] = []): Promise<Commit[]> {
  const output = outputOf(await tryGit(root, [...LOG, ...options, "--", ...paths]), "log");
  const commits: Commit[] = [];
  eachRecord(output, RECORD, "log", ([, id, time, blob, renamedFrom, status, file = ""]) => {
    const change = { file, blob: status === "D" ? undefined : blob, added: status === "A", renamedFrom };
    if (id === undefined) commits.at(-1)?.changes.push(change);
    else commits.push({ id, time: Number(time), changes: [] });
  });
  return commits;
}
