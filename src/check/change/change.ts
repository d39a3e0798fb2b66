import { divide, type BaselineFile } from "../../project/baselines/files.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import type { Project } from "../../project/project.js";
import { allowanceFor } from "../../ratchets/allowances.js";
import { judgeChange } from "../../ratchets/change.js";
import { compare, type Match } from "../../ratchets/compare.js";
import type { Entry } from "../../ratchets/entry.js";
import type { Finding } from "../../ratchets/finding.js";
import { findingOf, type Policy } from "../../ratchets/verdicts.js";
import { reportsFaults } from "../../rules/rule.js";
import type { Ledger } from "../ledger.js";
import { follow } from "../moves/follow.js";
import { survey, type Extent, type Survey } from "../survey.js";
import { advise, isGain, policyOf, type Leniency, type Verdict } from "../verdict.js";
import { baseOf, configFindings, sidesOf, type Base } from "./base.js";
import { extentOf, pairBaselines } from "./extent.js";

/** What differs between the merge base and the project. */
export interface Change {
  base: Base;
  extent: Extent;
  /** Judges what the change did, and nothing that it found already there. */
  judge(found: Survey, ledgers: readonly Ledger[], leniency: Leniency): Promise<Verdict[]>;
  configFindings(leniency: Leniency): Finding[];
}

/** One rule's side of the base. */
interface AtBase {
  /** The base's debts under today's config, and under its own. */
  underToday: Survey;
  underOwn: Survey;
  baseline: BaselineFile;
}

export async function changeOf(
  project: Project,
  commit: BaseCommit,
  baselines: readonly BaselineFile[],
): Promise<Change> {
  const base = await baseOf(project, commit);
  const pairs = pairBaselines(project, base, baselines);
  const extent = await extentOf(project, base, pairs);
  return {
    base,
    extent,
    configFindings: ({ allowLoosening = false }) => configFindings(base, allowLoosening),
    async judge(found, ledgers, leniency) {
      const surveys = await surveyBase(project, base, extent);
      const verdicts: Verdict[] = [];
      for (const ledger of ledgers) {
        const baseline = pairs.get(ledger.baseline) ?? ledger.baseline;
        verdicts.push(await judge(project, ledger, found, { ...surveys, baseline }, leniency));
      }
      return verdicts;
    },
  };
}

async function surveyBase(project: Project, base: Base, extent: Extent): Promise<Omit<AtBase, "baseline">> {
  const sides = sidesOf(project, base, extent.registries ? base.tree.paths : base.tree.paths.filter(extent.has));
  const underToday = await survey(project, sides.underToday, extent);
  const underOwn = sides.underOwn === sides.underToday ? underToday : await survey(project, sides.underOwn, extent);
  return { underToday, underOwn };
}

async function judge(
  project: Project,
  ledger: Ledger,
  found: Survey,
  atBase: AtBase,
  { allowLoosening = false, stale }: Leniency,
): Promise<Verdict> {
  const { rule } = ledger.baseline;
  const policy = policyOf(ledger, project.settings, stale);
  const before = atBase.underToday.debtsOf(rule).map((debt) => ({ ...allowanceFor(debt), namesake: debt.namesake }));
  const { matches: againstBase } = await follow(project, rule, compare(found.debtsOf(rule), before), {
    earlier: () => Promise.resolve([atBase.underToday.side.tree]),
    distrustNamesakes: true,
  });

  const oldDebts = atBase.underOwn.debtsOf(rule);
  const inExtent = ({ file }: Entry): boolean => rule.kind === "project" || found.extent.has(file);
  const comparisons = {
    againstBaseline: ledger.matches,
    againstBase,
    withinBase: compare(oldDebts, divide(atBase.baseline, oldDebts, inExtent).allowances),
    unknownAtBase: (file: string) => !reportsFaults(rule) && atBase.underToday.facts.get(file)?.fault !== undefined,
  };
  const judgements = judgeChange(comparisons, policy, allowLoosening);
  return {
    ledger,
    judgements: judgements.map(({ match, finding }) => ({ match, finding: advise(finding, ledger) })),
    gains: gainsOf(againstBase, found, policy).filter((gain) => isGain(gain, ledger)),
  };
}

/** A debt that has only split, or whose file no longer parses, is no gain. */
function gainsOf(againstBase: readonly Match[], { facts }: Survey, policy: Policy): Finding[] {
  const findings = againstBase.map((match) => ({ match, finding: findingOf(match, policy) }));
  const split = new Set(
    findings.filter(({ finding }) => finding.status === "moved").map(({ match }) => match.allowance),
  );
  const gained = findings.filter(({ match, finding }) => finding.status === "stale" && !split.has(match.allowance));
  return gained.map(({ finding }) => finding).filter(({ file }) => !facts.get(file)?.fault);
}
