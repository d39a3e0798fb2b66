import { decode } from "../../project/files/decode.js";
import type { BaselineFile } from "../../project/baselines/files.js";
import { readBlobs } from "../../project/git/repository.js";
import type { Project } from "../../project/project.js";
import type { Amount, Moment, Point, RuleTrend } from "./model.js";
import { scalesFor } from "./scales.js";
import type { Version } from "./versions.js";

/** Versions are read this many at a time, so that a long history need not fit in memory. */
const BATCH = 200;

export const momentOf = ({ id, time }: Version["commit"]): Moment => ({ commit: id.slice(0, 10), time });

/** What a rule's baseline held after each commit, and then on the disk if that differs. */
export function burnDown(
  project: Project,
  today: BaselineFile,
  versions: readonly Version[],
): Pick<RuleTrend, "points" | "unreadable"> {
  const weigh = scalesFor(today.rule, project.settings);
  const points: Point[] = [];
  const record = (moment: Moment, amount: Amount): void => {
    const last = points.at(-1);
    if (last?.debts === amount.debts && last.excess === amount.excess) return;
    // A committer's clock may be wrong, but the order of the commits is not.
    points.push({ ...moment, time: Math.max(moment.time, last?.time ?? 0), ...amount });
  };
  let unreadable = 0;
  for (const [{ commit, file }, content] of withContents(project.root, versions)) {
    const amount = content && weigh(file, decode(content));
    // To count a broken version as empty would draw a victory that never was.
    if (amount) record(momentOf(commit), amount);
    else unreadable++;
  }
  const onDisk = today.text === undefined ? undefined : weigh(today.path, today.text);
  if (onDisk) record({ commit: null, time: Math.floor(Date.now() / 1000) }, onDisk);
  return { points, unreadable };
}

function* withContents(root: string, versions: readonly Version[]): Generator<[Version, Buffer | undefined]> {
  for (let at = 0; at < versions.length; at += BATCH) {
    const batch = versions.slice(at, at + BATCH);
    const contents = readBlobs(
      root,
      batch.map(({ blob }) => blob),
    );
    for (const [index, version] of batch.entries()) yield [version, contents[index]];
  }
}
