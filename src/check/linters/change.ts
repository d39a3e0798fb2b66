import { isDeepStrictEqual } from "node:util";
import { groupBy, memoize } from "../../collections.js";
import type { BaselineFile } from "../../project/baselines/files.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { History } from "../../project/git/history.js";
import type { Project } from "../../project/project.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import { judgeChange, type Comparisons } from "../../ratchets/change.js";
import { compare, type Match } from "../../ratchets/compare.js";
import { keyOf, type Allowance } from "../../ratchets/entry.js";
import type { Judgement } from "../../ratchets/verdicts.js";
import { linterRule, type LinterRule } from "../../rules/linter.js";
import type { Debt } from "../../rules/rule.js";
import type { Base } from "../change/base.js";
import { gainsOf } from "../change/judge.js";
import type { Ledger } from "../ledger.js";
import { carried } from "../moves/carried.js";
import { pastOf } from "../moves/follow.js";
import type { Survey } from "../survey.js";
import { advised, policyOf, type Leniency, type Verdict } from "../verdict.js";
import { debtOf } from "./debts.js";
import { ignoredBy, optionsOf } from "./reports.js";
import { subjectsIn } from "./subjects.js";

/** A linter's side of the base. */
interface LinterAtBase {
  base: Base;
  baseline: BaselineFile;
}

type Edits = Pick<Comparisons, "againstBaseline" | "againstBase" | "withinBase">;

const NO_EDITS: Edits = { againstBaseline: [], againstBase: [], withinBase: [] };

/** The base comes with no report. So today's report answers to today's baseline, and that to the base's. */
export async function judgeLinter(
  project: Project,
  ledger: Ledger,
  found: Survey,
  atBase: LinterAtBase,
  { allowLoosening = false, stale }: Leniency,
): Promise<Verdict> {
  const policy = policyOf(ledger.baseline.rule, project.settings, stale);
  const touches = (file: string): boolean => project.tree.idOf(file) !== atBase.base.tree.idOf(file);
  const judge = (edits: Edits): Judgement[] =>
    judgeChange({ ...edits, touches, unknownAtBase: () => false }, policy, allowLoosening);

  const edits = await editedEntries(project, ledger, atBase);
  const loosened = judge(edits).filter(({ finding }) => finding.status === "loosened");
  const told = new Set(loosened.map(({ finding }) => keyOf(finding)));
  const isNews = ({ finding }: Judgement): boolean =>
    finding.status !== "frozen" || (touches(finding.file) && !told.has(keyOf(finding)));

  // Each entry stands for itself here, so that only the report is judged.
  const rule = linterRule(ledger.baseline.rule.name);
  const withinBase = ledger.matches.flatMap(({ allowance }) => (allowance ? asFrozen(rule, allowance) : []));
  const reported = judge({ againstBaseline: ledger.matches, againstBase: [], withinBase });

  const gains = gainsOf([...edits.againstBase, ...ledger.matches], found, policy);
  return {
    ledger,
    judgements: [...loosened, ...reported.filter(isNews).map((judgement) => advised(judgement, ledger, policy))],
    gains: [...new Map(gains.map((gain) => [keyOf(gain), gain])).values()],
  };
}

/** Takes the entries of each file whose lines differ for its debts, at the base and today. */
async function editedEntries(project: Project, ledger: Ledger, { base, baseline }: LinterAtBase): Promise<Edits> {
  const rule = linterRule(baseline.rule.name);
  const isAdded = !base.settings.rules.includes(rule) || base.tree.stored(CONFIG_FILE) === undefined;
  if (isAdded || baseline === ledger.baseline) return NO_EDITS;

  // To stop ignoring an id is to add it, as much as to add a linter is.
  const wasIgnored = ignoredBy(optionsOf(rule, base.settings));
  const guarded = mostAllowed(rule, ledger.baseline).filter(({ detail }) => !wasIgnored(detail ?? ""));
  const [after, before] = inEditedFiles(guarded, mostAllowed(rule, baseline));

  const reported = new Map(ledger.matches.flatMap(({ debt }): [string, Debt][] => (debt ? [[keyOf(debt), debt]] : [])));
  const subjectsOf = await subjectsIn(project, project.tree, [...new Set(after.map(({ file }) => file))]);
  const againstBaseline = after.map((allowance) => {
    const real = reported.get(keyOf(allowance));
    if (real?.value === allowance.value) return { debt: real, allowance };
    const spans = subjectsOf(allowance.file).spansOf(allowance.subject);
    return { debt: debtOf(rule, allowance, allowance.value ?? 0, { spans }), allowance };
  });
  const debts = againstBaseline.map(({ debt }) => debt);
  const past = pastOf(ledger.baseline, new History(project, base.tree));
  const { matches: againstBase } = await carried(project, rule, compare(debts, before), past);
  return { againstBaseline, againstBase, withinBase: before.map((allowance) => asFrozen(rule, allowance)) };
}

function asFrozen(rule: LinterRule, allowance: Allowance): Match {
  return { debt: debtOf(rule, allowance, allowance.value ?? 0), allowance };
}

/** Of the duplicates that a merge has left, the one that a large enough debt would be given. */
function mostAllowed(rule: LinterRule, { entries }: BaselineFile): Allowance[] {
  const unbounded = new Map(entries.map((entry) => [keyOf(entry), debtOf(rule, entry, Number.MAX_SAFE_INTEGER)]));
  return allowancesOf(entries, [...unbounded.values()]);
}

/** Leaves out the files for which both sides allow the same. */
function inEditedFiles(after: Allowance[], before: Allowance[]): [after: Allowance[], before: Allowance[]] {
  const ofAfter = groupBy(after, ({ file }) => file);
  const ofBefore = groupBy(before, ({ file }) => file);
  const isEdited = memoize((file: string) => !isDeepStrictEqual(ofAfter.get(file), ofBefore.get(file)));
  return [after.filter(({ file }) => isEdited(file)), before.filter(({ file }) => isEdited(file))];
}
