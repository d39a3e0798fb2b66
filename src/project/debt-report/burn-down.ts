import { memoize } from "../../collections.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import type { KnownRule } from "../../rules/index.js";
import { decode } from "../../syntax/decode.js";
import { parseBaseline, type BaselineFile } from "../baselines.js";
import { readBlobs } from "../git/repository.js";
import type { Project } from "../project.js";
import type { Amount, Moment, Point, RuleTrend } from "./model.js";
import { unlessRefused, type Version } from "./versions.js";

/** Versions are read this many at a time, so that a long history need not fit in memory. */
const BATCH = 200;

export const isValued = ({ columns }: KnownRule): boolean => columns.endsWith("value");

export const momentOf = ({ id, time }: Version["commit"]): Moment => ({ commit: id.slice(0, 10), time });

/** What a rule's baseline held after each commit, and then on the disk if that differs. */
export function burnDown(
  project: Project,
  today: BaselineFile,
  versions: readonly Version[],
): Pick<RuleTrend, "points" | "unreadable"> {
  const { rule } = today;
  const amountOf = scalesFor(project, rule);
  const points: Point[] = [];
  const record = (moment: Moment, amount: Amount): void => {
    const last = points.at(-1);
    if (last?.debts === amount.debts && last.excess === amount.excess) return;
    // A committer's clock may be wrong, but the order of the commits is not.
    points.push({ ...moment, time: Math.max(moment.time, last?.time ?? 0), ...amount });
  };
  let unreadable = 0;
  for (const [{ commit, file }, content] of withContents(project.root, versions)) {
    const baseline = content && unlessRefused(() => parseBaseline(rule, file, decode(content), false));
    // To count a broken version as empty would draw a victory that never was.
    if (baseline?.conflict === null) record(momentOf(commit), amountOf(baseline));
    else unreadable++;
  }
  if (today.text !== undefined) record({ commit: null, time: Math.floor(Date.now() / 1000) }, amountOf(today));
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

/** Weighs baselines against today's limits, so that a change of limit does not pass for work on the code. */
function scalesFor({ settings }: Project, rule: KnownRule): (baseline: BaselineFile) => Amount {
  const limitAt = memoize((file: string) => settings.at(file).of(rule).max as number);
  return ({ entries }) => {
    const allowances = allowancesOf(entries, []);
    const excesses = allowances.map(({ file, value }) =>
      isValued(rule) ? Math.max(0, (value ?? 0) - limitAt(file)) : 1,
    );
    return { debts: allowances.length, excess: excesses.reduce((sum, excess) => sum + excess, 0) };
  };
}
