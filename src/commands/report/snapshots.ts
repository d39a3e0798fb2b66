import { memoize } from "../../collections.js";
import { parseBaseline } from "../../project/baselines/files.js";
import type { Settings } from "../../project/config/settings.js";
import { decode } from "../../project/files/decode.js";
import { readBlobs } from "../../project/git/blobs.js";
import type { Project } from "../../project/project.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import type { Allowance, Baseline, Entry } from "../../ratchets/entry.js";
import { headerFor } from "../../ratchets/text/lines.js";
import type { KnownRule } from "../../rules/index.js";
import { unlessRefused } from "./configs.js";
import type { Moment } from "./model.js";
import type { Version } from "./versions.js";

/** What a rule's baseline allowed at one moment. */
export interface Snapshot {
  moment: Moment;
  settings: Settings;
  /** Undefined where there is no baseline. */
  text: string | undefined;
  /** None while the rule is off. */
  allowances: Allowance[];
}

/** Versions are read this many at a time, so that a long history need not fit in memory. */
const BATCH = 200;

export const momentOf = ({ id, time }: Version["commit"]): Moment => ({ commit: id.slice(0, 10), time });

/** A baseline after each commit, and then on the disk. A version that is broken gives undefined. */
export function* snapshotsOf(
  project: Project,
  rule: KnownRule,
  versions: readonly Version[],
  today: number,
): Generator<Snapshot | undefined> {
  const entriesIn = entryReader(rule);
  const snapshot = (moment: Moment, settings: Settings, file: string, text?: string): Snapshot | undefined => {
    const entries = text === undefined || !settings.rules.includes(rule) ? [] : entriesIn(file, text, settings);
    return entries && { moment, settings, text, allowances: allowancesOf(entries, []) };
  };
  for (let start = 0; start < versions.length; start += BATCH) {
    const batch = versions.slice(start, start + BATCH);
    const blobs = batch.flatMap(({ blob }) => blob ?? []);
    const contents = new Map(readBlobs(project.root, blobs).map((content, at) => [blobs[at], content]));
    for (const { commit, settings, file, blob } of batch) {
      const content = contents.get(blob);
      yield blob && !content ? undefined : snapshot(momentOf(commit), settings, file, content && decode(content));
    }
  }
  const file = project.settings.baselinePath(rule);
  const text = project.tree.stored(file);
  if (text !== undefined || versions.length > 0)
    yield snapshot({ commit: null, time: today }, project.settings, file, text);
}

type Reader = (file: string, text: string, settings: Settings) => Entry[] | undefined;

/** Reads the versions of one baseline. Each differs from the next in a line or two, so a line is read only once. */
function entryReader(rule: KnownRule): Reader {
  const entriesOf = (parse: () => Baseline): Entry[] | undefined => {
    const baseline = unlessRefused(parse);
    return baseline?.conflict === null ? baseline.entries : undefined;
  };
  const { shape } = parseBaseline(rule, "a line", undefined, false);
  const readLine = memoize((line: string) => entriesOf(() => shape.parse(line, false)));
  const header = headerFor(rule).join("\n");
  return (file, text, { version }) => {
    const lines = text.startsWith(header) ? text.split("\n").map(readLine) : undefined;
    if (lines?.every((entries) => entries !== undefined)) return lines.flat();
    return entriesOf(() => parseBaseline(rule, file, text, false, version));
  };
}
