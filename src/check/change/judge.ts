import { divide, type BaselineFile } from "../../project/baselines/files.js";
import type { Project } from "../../project/project.js";
import { allowanceFor } from "../../ratchets/allowances.js";
import { CONSENT_HELP, judgeChange, loosened, type Comparisons } from "../../ratchets/change.js";
import { compare, standingOf, type Match } from "../../ratchets/compare.js";
import { keyOf, type Allowance, type Entry } from "../../ratchets/entry.js";
import type { Finding } from "../../ratchets/finding.js";
import { findingOf, type Judgement, type Policy } from "../../ratchets/verdicts.js";
import { turnedOnIn } from "../config/turned-on.js";
import type { Ledger } from "../ledger.js";
import { carried, type Past } from "../moves/carried.js";
import { withReshaped } from "../moves/reshaped.js";
import { isKnown, type Survey } from "../survey.js";
import { hiddenAmong } from "../unseen/hidden.js";
import { lostAmong, type Lost } from "../unseen/lost.js";
import { advised, isLost, policyOf, type Leniency, type Verdict } from "../verdict.js";

/** One rule's side of the base. */
export interface AtBase {
  /** The base's debts under today's config, and under its own. */
  underToday: Survey;
  underOwn: Survey;
  baseline: BaselineFile;
}

/** Judges one rule by what the change did to its debts. */
export async function judgeAgainstBase(
  project: Project,
  ledger: Ledger,
  found: Survey,
  atBase: AtBase,
  { allowLoosening = false, stale }: Leniency,
): Promise<Verdict> {
  const { baseline } = ledger;
  const policy = policyOf(baseline.rule, project.settings, stale);
  const { tree } = atBase.underToday.side;
  const past: Past = { trees: () => Promise.resolve([tree]), olderVersions: () => Promise.resolve([]), isBase: true };
  const comparisons = await compareWithBase(project, ledger, found, atBase, past);

  const search = { project, baseline, matches: comparisons.againstBase, found, past };
  const lost = new Map([...hiddenAmong(search, atBase.underToday), ...(await lostAmong(search))]);
  const unmeasured = [...lost].map(([allowance, why]) => goesUnmeasured(allowance, why, policy, allowLoosening));
  // Its entry, if that is still there, would only say the same again.
  const told = new Set(allowLoosening ? [] : [...lost.keys()].map(keyOf));
  const judgements = judgeChange(comparisons, policy, allowLoosening)
    .filter(({ match }) => match.debt ?? !told.has(keyOf(match.allowance)))
    .map((judgement) => advised(judgement, ledger, policy));
  const paid = comparisons.againstBase.filter((match) => !isLost(match, { lost }));
  return { ledger, judgements: [...judgements, ...unmeasured], gains: gainsOf(paid, found, policy) };
}

async function compareWithBase(
  project: Project,
  ledger: Ledger,
  found: Survey,
  { underToday, underOwn, baseline }: AtBase,
  past: Past,
): Promise<Comparisons> {
  const { rule } = baseline;
  const oldDebts = underOwn.debtsOf(rule);
  const inExtent = ({ file }: Entry): boolean => rule.kind === "project" || found.extent.has(file);
  const oldEntries = divide(baseline, oldDebts, inExtent).allowances;
  // Where a file did not parse at the base, its entries are all that is known of it.
  const wasUnparsed = (file: string): boolean => !isKnown(rule, underToday.facts.get(file));
  const hadBaseline = baseline.text !== undefined && baseline.conflict === null;
  const before: Allowance[] = [
    ...underToday.debtsOf(rule).map((debt) => ({ ...allowanceFor(debt), namesake: debt.namesake })),
    ...oldEntries.filter(({ file }) => wasUnparsed(file) && isKnown(rule, found.facts.get(file))),
  ];
  const isTurnedOn = await turnedOnIn(project, rule, { underToday: underToday.side, underOwn: underOwn.side });
  const { matches } = await carried(project, rule, compare(found.debtsOf(rule), before), past);
  return {
    againstBaseline: ledger.matches,
    againstBase: await withReshaped(project, rule, matches, { past, headroomAt: () => 0 }),
    withinBase: compare(oldDebts, oldEntries),
    unknownAtBase: (file) => isTurnedOn(file) || (!hadBaseline && wasUnparsed(file)),
    touches: (file) => project.tree.idOf(file) !== underToday.side.tree.idOf(file),
  };
}

function goesUnmeasured(allowance: Allowance, lost: Lost, policy: Policy, consent: boolean): Judgement {
  const match = { allowance };
  const message = `${allowance.subject ?? "The file"} has only gone out of sight: ${lost.cause}`;
  return { match, finding: loosened(match, policy, { message, help: `${lost.remedy} ${CONSENT_HELP}`, consent }) };
}

/** A debt that has only split, or whose file no longer parses, is no gain. */
export function gainsOf(againstBase: readonly Match[], { facts }: Survey, policy: Policy): Finding[] {
  const split = new Set(againstBase.filter((match) => standingOf(match) === "moved").map(({ allowance }) => allowance));
  const gained = againstBase.filter((match) => standingOf(match) === "stale" && !split.has(match.allowance));
  return gained.map((match) => findingOf(match, policy)).filter(({ file }) => !facts.get(file)?.fault);
}
