import { allowancesOf } from "../../ratchets/allowances.js";
import { formatLines, headerFor, parseLines } from "../../ratchets/text/lines.js";
import type { Allowance, Baseline, Entry } from "../../ratchets/entry.js";
import { formatNames, parseNames, placeNames } from "../../ratchets/text/name-list.js";
import { Refusal } from "../../refusal.js";
import type { KnownRule } from "../../rules/index.js";
import type { Debt } from "../../rules/rule.js";
import { CONFIG_FILE } from "../config/schema.js";
import type { Settings } from "../config/settings.js";
import type { Tree } from "../files/tree.js";

/** One rule's baseline, with the file that it lives in. */
export interface BaselineFile extends Baseline {
  rule: KnownRule;
  path: string;
  /** Whether it is a JSON array of tool names, which holds for all files. */
  isNameList: boolean;
  /** Undefined where the file does not exist. */
  text: string | undefined;
}

/** What a command can deal with, beside a sound baseline. */
export interface Tolerance {
  conflicts?: boolean;
  missing?: boolean;
}

/** Where baselines are kept, and the settings that name them. */
export interface BaselineSource {
  tree: Pick<Tree, "stored">;
  settings: Settings;
}

export function readBaselines({ tree, settings }: BaselineSource, tolerance: Tolerance = {}): BaselineFile[] {
  const paths = settings.rules.map((rule) => settings.baselinePath(rule));
  const shared = paths.find((file, index) => paths.indexOf(file) !== index || file === CONFIG_FILE);
  if (shared) throw new Refusal(`${CONFIG_FILE}: ${shared} is used twice.\nGive each rule a baseline file of its own.`);
  return settings.rules.map((rule) => readBaseline({ tree, settings }, rule, tolerance));
}

export function readBaseline(
  { tree, settings }: BaselineSource,
  rule: KnownRule,
  tolerance: Tolerance = {},
): BaselineFile {
  const file = settings.baselinePath(rule);
  const baseline = parseBaseline(rule, file, tree.stored(file), false);
  if (baseline.conflict !== null && !tolerance.conflicts) {
    throw new Refusal(
      `${file}:${baseline.conflict}: it has merge conflict markers.\nRun "ratchetlint --update", which resolves them.`,
    );
  }
  if (baseline.text === undefined && !tolerance.missing && settings.config.rules?.[rule.name]?.baseline) {
    throw new Refusal(
      `${file}, the baseline of ${rule.name}, does not exist.\nCorrect the path in ${CONFIG_FILE}, or run "ratchetlint init" to write it.`,
    );
  }
  return baseline;
}

/** A baseline as it was in a commit. Nobody can mend that any more, so what is broken in it just allows nothing. */
export function baselineIn({ tree, settings }: BaselineSource, rule: KnownRule): BaselineFile {
  const file = settings.baselinePath(rule);
  return parseBaseline(rule, file, tree.stored(file), true);
}

export function parseBaseline(rule: KnownRule, file: string, text: string | undefined, lenient: boolean): BaselineFile {
  const isNameList = rule.columns === "subject" && file.endsWith(".json");
  const about = { rule, path: file, isNameList, text };
  if (text === undefined) return { ...about, header: headerFor(rule), entries: [], conflict: null };
  return {
    ...about,
    ...(isNameList ? parseNames(text, file, lenient) : parseLines(text, file, rule.columns, lenient)),
  };
}

/** Divides a baseline into what it allows in the files that are `judged`, and the entries to be left as they are. */
export function divide(
  baseline: BaselineFile,
  debts: readonly Debt[],
  judged: (entry: Entry) => boolean,
): { allowances: Allowance[]; unjudged: Entry[] } {
  const entries = baseline.isNameList ? placeNames(baseline.entries, debts) : baseline.entries;
  return {
    allowances: allowancesOf(entries.filter(judged), debts),
    unjudged: entries.filter((entry) => !judged(entry)),
  };
}

export function formatBaseline({ rule, header, isNameList, text }: BaselineFile, entries: Entry[]): string {
  return isNameList ? formatNames(entries, text) : formatLines({ header, entries }, rule.columns);
}
