import { allowancesOf } from "../../ratchets/allowances.js";
import type { Allowance, Baseline, Entry } from "../../ratchets/entry.js";
import { headerFor } from "../../ratchets/text/lines.js";
import { placeNames } from "../../ratchets/text/name-list.js";
import type { Origins } from "../../ratchets/text/rows.js";
import { shapeOf, type Shape } from "../../ratchets/text/shapes.js";
import { Refusal } from "../../refusal.js";
import type { KnownRule } from "../../rules/index.js";
import type { Debt } from "../../rules/rule.js";
import { isSourceFile, languageOf } from "../../syntax/languages.js";
import { LATEST_VERSION, type ConfigVersion } from "../../version.js";
import { CONFIG_FILE } from "../config/schema.js";
import { configOf, type Settings } from "../config/settings.js";
import type { Tree } from "../files/tree.js";

/** One rule's baseline, with the file that it lives in. */
export interface BaselineFile extends Baseline {
  rule: KnownRule;
  path: string;
  /** Whether it is a JSON array of tool names, which holds for all files. */
  isNameList: boolean;
  /** Whether it is in a shape of the team's own, which another script may read too. */
  isHomeGrown: boolean;
  /** JSON has no place for them. */
  keepsReasons: boolean;
  shape: Shape;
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
  tree: Pick<Tree, "stored"> & Partial<Pick<Tree, "has">>;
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
  const baseline = parseBaseline(rule, file, tree.stored(file), false, settings.version);
  if (baseline.conflict !== null && !tolerance.conflicts) {
    throw new Refusal(
      `${file}:${baseline.conflict}: it has merge conflict markers.\nRun "ratchetlint --update", which resolves them.`,
    );
  }
  if (baseline.text === undefined && !tolerance.missing && configOf(rule, settings.config)?.baseline) {
    throw new Refusal(
      `${file}, the baseline of ${rule.name}, does not exist.\nCorrect the path in ${CONFIG_FILE}, or run "ratchetlint init" to write it.`,
    );
  }
  return respelled(baseline, tree);
}

/** An accent is one character or two, by the system that wrote it. An entry takes the spelling of its file. */
function respelled(baseline: BaselineFile, tree: BaselineSource["tree"]): BaselineFile {
  const entries = baseline.entries.map((entry) => {
    if (!/[^ -~]/.test(entry.file)) return entry;
    const spellings = [entry.file, entry.file.normalize("NFC"), entry.file.normalize("NFD")];
    return { ...entry, file: spellings.find((file) => tree.has?.(file)) ?? entry.file };
  });
  return { ...baseline, entries };
}

/** A baseline as it was in a commit. Nobody can mend that any more, so what is broken in it just allows nothing. */
export function baselineIn({ tree, settings }: BaselineSource, rule: KnownRule): BaselineFile {
  const file = settings.baselinePath(rule);
  return respelled(parseBaseline(rule, file, tree.stored(file), true, settings.version), tree);
}

/** `version` says which languages are checked. A home-grown list's rows for the others are no entries. */
export function parseBaseline(
  rule: KnownRule,
  file: string,
  text: string | undefined,
  lenient: boolean,
  version: ConfigVersion = LATEST_VERSION,
): BaselineFile {
  const shape = shapeOf(
    rule.columns,
    file,
    text,
    (row) => isSourceFile(row, version) && !languageOf(row)?.notWrittenByHand?.test(row),
  );
  const content =
    text === undefined ? { header: headerFor(rule), entries: [], conflict: null } : shape.parse(text, lenient);
  return {
    ...content,
    rule,
    path: file,
    isNameList: shape.name === "names",
    isHomeGrown: shape.name !== "lines",
    keepsReasons: shape.name === "lines" || shape.name === "size list",
    shape,
    text,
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

/** The text of a baseline that holds `entries`. By `origins`, a row of a home-grown list takes its comments along. */
export function formatBaseline(
  { shape, header }: BaselineFile,
  entries: Entry[],
  origins: Origins = new Map(),
): string {
  return shape.format({ header, entries, origins });
}
