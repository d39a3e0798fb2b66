import { groupBy, memoize } from "../../collections.js";
import { isUncheckedKind } from "../../project/files/scope.js";
import { standingOf } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import { DESCENT, joined, shareIn, without } from "../../ratchets/sequences.js";
import type { FileRule } from "../../rules/rule.js";
import { isTestFile } from "../../syntax/languages.js";
import { tokenSequences } from "../../syntax/tokens.js";
import { excerptsIn } from "../moves/originals.js";
import { isKnown, type Survey } from "../survey.js";
import type { Lost, Search } from "./lost.js";

/** Less of a debt's text than this is too little to tell a move from a likeness. */
const LEAST_PART = 0.2;

/** A file that the change has written, and that a rule does not measure. */
interface Hideout {
  file: string;
  /** To follow "because". */
  phrase: string;
}

/** Finds the debts of the base whose code has left the measured files and turned up in one that is not. */
export function hiddenAmong(search: Search, base: Survey): Map<Allowance, Lost> {
  const { project, baseline, matches, found } = search;
  const { rule } = baseline;
  const hidden = new Map<Allowance, Lost>();
  const shrunk = matches.filter((match) => standingOf(match) === "stale").flatMap(({ allowance }) => allowance ?? []);
  if (rule.kind !== "file" || shrunk.length === 0) return hidden;
  const hideouts = hideoutsOf(search, rule, base);
  if (hideouts.length === 0) return hidden;

  const { tree } = base.side;
  tree.preload([...base.facts.keys(), ...hideouts.map(({ file }) => file)]);
  const sequencesOf = (text: string | undefined): Int32Array => tokenSequences(text ?? "", "every");
  const measuredText = (survey: Survey): Int32Array => {
    const files = [...survey.facts.keys()].filter((file) => whyUnmeasured(survey, rule, file) === undefined);
    return joined(files.map((file) => sequencesOf(survey.textOf(file))));
  };
  const departed = without(measuredText(base), measuredText(found));
  const arrivedIn = memoize((file: string) => {
    const wasHiddenThere = tree.has(file) && whyUnmeasured(base, rule, file) !== undefined;
    return without(sequencesOf(project.tree.read(file)), sequencesOf(wasHiddenThere ? tree.read(file) : ""));
  });

  const excerpt = excerptsIn(tree);
  const debtsAt = groupBy(base.debtsOf(rule), ({ file }) => file);
  for (const allowance of shrunk) {
    const debt = debtsAt
      .get(allowance.file)
      ?.find((each) => each.subject === allowance.subject && each.value === allowance.value);
    const own = sequencesOf(debt && excerpt(debt).text);
    const gone = without(own, without(own, departed));
    if (gone.length === 0 || gone.length < own.length * LEAST_PART) continue;
    const hideout = hideouts.find(({ file }) => shareIn(gone, arrivedIn(file)) >= DESCENT);
    if (hideout) hidden.set(allowance, lostIn(hideout, rule));
  }
  return hidden;
}

function hideoutsOf({ project, found }: Search, rule: FileRule, base: Survey): Hideout[] {
  const { tree } = base.side;
  return project.tree.paths.flatMap((file) => {
    const isSame = project.tree.idOf(file) === tree.idOf(file) && !base.facts.has(file);
    // A file that stays where it is and stops parsing keeps its entries, and fails by itself.
    const isOnlyBroken = base.facts.has(file) && !isKnown(rule, found.facts.get(file));
    const phrase = isSame || isOnlyBroken ? undefined : whyUnmeasured(found, rule, file);
    return phrase === undefined || isMeasuredElsewhere(found, file) ? [] : [{ file, phrase }];
  });
}

/** Another project answers for its own files, and text that is no code does not run. */
function isMeasuredElsewhere({ side }: Survey, file: string): boolean {
  const kind = side.scope.whyOut(file)?.kind;
  return kind === "nested" || (kind === "language" && !isUncheckedKind(file));
}

function whyUnmeasured({ side: { scope, settings }, facts }: Survey, rule: FileRule, file: string): string | undefined {
  const exclusion = scope.whyOut(file);
  if (exclusion) return exclusion.phrase;
  if (facts.get(file)?.generated) return "its header says that it is generated";
  if (!isKnown(rule, facts.get(file))) return "it does not parse";
  if (settings.at(file).of(rule).level === "off") return "the rule is off there";
  return rule.unrecognised && isTestFile(file, settings.version) ? "it is a test" : undefined;
}

function lostIn({ file, phrase }: Hideout, rule: FileRule): Lost {
  return {
    noun: "code",
    cause: `its code is in ${file}, which ${rule.name} does not measure, because ${phrase}.`,
    remedy: "Keep the code where it is measured.",
  };
}
