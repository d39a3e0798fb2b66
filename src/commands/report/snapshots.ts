import { memoize } from "../../collections.js";
import { parseBaseline } from "../../project/baselines/files.js";
import type { Settings } from "../../project/config/settings.js";
import { decode } from "../../project/files/decode.js";
import { readBlobs } from "../../project/git/blobs.js";
import type { Project } from "../../project/project.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import { keyOf, type Allowance, type Baseline } from "../../ratchets/entry.js";
import { headerFor } from "../../ratchets/text/lines.js";
import type { KnownRule } from "../../rules/index.js";
import { unlessRefused } from "./configs.js";
import type { Moment } from "./model.js";
import type { BaselineVersion } from "./versions.js";

/** What a rule's baseline allowed at one moment. */
export interface Snapshot {
  moment: Moment;
  settings: Settings;
  /** Undefined where there is no baseline. */
  text: string | undefined;
  /** None while the rule is off. Those of an unchanged line are mostly the very objects of the last snapshot. */
  allowances: Allowance[];
}

/** Versions are read this many at a time, so that a long history need not fit in memory. */
const BATCH = 200;

export const momentOf = ({ id, time }: BaselineVersion["commit"]): Moment => ({ commit: id.slice(0, 10), time });

/** A baseline after each commit, and then on the disk. A version that is broken gives undefined. */
export function* snapshotsOf(
  project: Project,
  rule: KnownRule,
  versions: readonly BaselineVersion[],
  today: number,
): Generator<Snapshot | undefined> {
  const allowancesIn = readerFor(rule);
  const snapshot = (moment: Moment, settings: Settings, file: string, text?: string): Snapshot | undefined => {
    const allowances = text === undefined || !settings.rules.includes(rule) ? [] : allowancesIn(file, text, settings);
    return allowances && { moment, settings, text, allowances };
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

type Reader = (file: string, text: string, settings: Settings) => Allowance[] | undefined;

interface Line {
  /** Undefined for a comment or a blank line. */
  key: string | undefined;
  allowances: Allowance[];
}

/** Reads the versions of one baseline. Each differs from the next in a line or two, so a line is read only once. */
function readerFor(rule: KnownRule): Reader {
  const read = (parse: () => Baseline): Allowance[] | undefined => {
    const baseline = unlessRefused(parse);
    return baseline?.conflict === null ? allowancesOf(baseline.entries, []) : undefined;
  };
  const { shape } = parseBaseline(rule, "a line", undefined, false);
  const readLine = memoize((text: string): Line | undefined => {
    const allowances = read(() => shape.parse(text, false));
    return allowances && { key: allowances[0] && keyOf(allowances[0]), allowances };
  });
  const header = headerFor(rule).join("\n");
  return (file, text, { version }) =>
    (text.startsWith(header) ? joined(text.split("\n").map(readLine)) : undefined) ??
    read(() => parseBaseline(rule, file, text, false, version));
}

/** Undefined where the lines do not simply add up: one is no entry, or a merge has left duplicates. */
function joined(lines: readonly (Line | undefined)[]): Allowance[] | undefined {
  const all: Allowance[] = [];
  const keys = new Set<string>();
  for (const line of lines) {
    if (!line) return undefined;
    if (line.key === undefined) continue;
    if (keys.has(line.key)) return undefined;
    keys.add(line.key);
    all.push(...line.allowances);
  }
  return all;
}
