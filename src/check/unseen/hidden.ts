import { groupBy, memoize } from "../../collections.js";
import { isUncheckedKind } from "../../project/files/scope.js";
import { standingOf } from "../../ratchets/compare.js";
import { keyOf, type Allowance } from "../../ratchets/entry.js";
import { DESCENT, joined, shareIn, without } from "../../ratchets/sequences.js";
import type { FileRule } from "../../rules/rule.js";
import { isTestFile } from "../../syntax/languages.js";
import { tokenSequences } from "../../syntax/tokens.js";
import { excerptsIn } from "../moves/originals.js";
import { isKnown, type Survey } from "../survey.js";
import type { Lost, LostSearch } from "./lost.js";

/** Less of a debt's text than this is too little to tell a move from a likeness. */
const LEAST_PART = 0.2;

/** A file of the change that a rule does not measure. */
interface Unmeasured {
  file: string;
  /** To follow "because". */
  phrase: string;
}

const sequencesOf = (text: string | undefined): Int32Array => tokenSequences(text ?? "", "every");

/** Finds the debts of the base whose code has left the measured files and turned up in one that is not. */
export function hiddenAmong({ baseline, matches, found }: LostSearch, base: Survey): Map<Allowance, Lost> {
  const { rule } = baseline;
  const hidden = new Map<Allowance, Lost>();
  const shrunk = matches.filter((match) => standingOf(match) === "stale").flatMap(({ allowance }) => allowance ?? []);
  if (rule.kind !== "file" || shrunk.length === 0) return hidden;
  const changed = changedFiles(rule, base, found);
  const unmeasured = changed.flatMap((file) => unmeasuredCode(rule, base, found, file) ?? []);
  if (unmeasured.length === 0) return hidden;

  const measuredIn = (survey: Survey): Int32Array => {
    const files = changed.filter((file) => isMeasured(survey, rule, file));
    survey.side.tree.preload(files);
    return joined(files.map((file) => sequencesOf(survey.textOf(file))));
  };
  const departed = without(measuredIn(base), measuredIn(found));
  const arrivedIn = memoize((file: string) =>
    without(sequencesOf(found.textOf(file)), sequencesOf(isMeasured(base, rule, file) ? "" : base.textOf(file))),
  );

  const excerpt = excerptsIn(base.side.tree);
  const debts = groupBy(base.debtsOf(rule), keyOf);
  for (const allowance of shrunk) {
    const debt = debts.get(keyOf(allowance))?.find(({ value }) => value === allowance.value);
    const own = sequencesOf(debt && excerpt(debt).text);
    const gone = without(own, without(own, departed));
    if (gone.length === 0 || gone.length < own.length * LEAST_PART) continue;
    const destination = unmeasured.find(({ file }) => shareIn(gone, arrivedIn(file)) >= DESCENT);
    if (destination) hidden.set(allowance, lostIn(destination, rule));
  }
  return hidden;
}

/** The files that differ in their content, or in whether the rule measures them. */
function changedFiles(rule: FileRule, base: Survey, found: Survey): string[] {
  const files = new Set([...found.side.tree.paths, ...base.facts.keys()]);
  return [...files].filter(
    (file) =>
      found.side.tree.idOf(file) !== base.side.tree.idOf(file) ||
      isMeasured(base, rule, file) !== isMeasured(found, rule, file),
  );
}

function unmeasuredCode(rule: FileRule, base: Survey, found: Survey, file: string): Unmeasured | undefined {
  const kind = found.side.scope.whyOut(file)?.kind;
  // Another project answers for its own files, and text that is no code does not run.
  if (!found.side.tree.has(file) || kind === "nested" || (kind === "language" && !isUncheckedKind(file)))
    return undefined;
  // A file that stays where it is and stops parsing keeps its entries, and fails by itself.
  if (isMeasured(base, rule, file) && !isKnown(rule, found.facts.get(file))) return undefined;
  const phrase = whyUnmeasured(found, rule, file);
  return phrase === undefined ? undefined : { file, phrase };
}

function isMeasured(survey: Survey, rule: FileRule, file: string): boolean {
  return survey.facts.has(file) && whyUnmeasured(survey, rule, file) === undefined;
}

function whyUnmeasured({ side: { scope, settings }, facts }: Survey, rule: FileRule, file: string): string | undefined {
  const exclusion = scope.whyOut(file);
  if (exclusion) return exclusion.phrase;
  if (facts.get(file)?.generated) return "its header says that it is generated";
  if (!isKnown(rule, facts.get(file))) return "it does not parse";
  if (settings.at(file).of(rule).level === "off") return "the rule is off there";
  return rule.unrecognised && isTestFile(file, settings.version) ? "it is a test" : undefined;
}

function lostIn({ file, phrase }: Unmeasured, rule: FileRule): Lost {
  return {
    noun: "code",
    cause: `its code is in ${file}, which ${rule.name} does not measure, because ${phrase}.`,
    remedy: "Keep the code where it is measured.",
  };
}
