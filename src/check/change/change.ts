import type { BaselineFile } from "../../project/baselines/files.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import type { Project } from "../../project/project.js";
import type { Finding } from "../../ratchets/finding.js";
import type { Ledger } from "../ledger.js";
import { judgeLinter } from "../linters/change.js";
import { skippedFolderNotice } from "../notices.js";
import { survey, type Extent, type Survey } from "../survey.js";
import type { Leniency, Verdict } from "../verdict.js";
import { baseOf, configFindings, sidesOf, type Base } from "./base.js";
import { extentOf, pairBaselines } from "./extent.js";
import { judgeAgainstBase, type AtBase } from "./judge.js";

/** What differs between the merge base and the project. */
export interface Change {
  base: Base;
  extent: Extent;
  /** What it has to say beside the verdicts of the rules. */
  remarks: Remarks;
  /** Judges what the change did, and nothing that it found already there. */
  judge(found: Survey, ledgers: readonly Ledger[]): Promise<Verdict[]>;
}

export interface Remarks {
  findings: Finding[];
  notices: string[];
}

export async function changeOf(
  project: Project,
  commit: BaseCommit,
  baselines: readonly BaselineFile[],
  leniency: Leniency,
): Promise<Change> {
  const base = await baseOf(project, commit);
  const pairs = pairBaselines(project, base, baselines);
  const extent = await extentOf(project, base, pairs);
  return {
    base,
    extent,
    remarks: {
      findings: configFindings(base, leniency.allowLoosening ?? false),
      notices: skippedFolderNotice(project, base.tree),
    },
    async judge(found, ledgers) {
      const surveys = await surveyBase(project, base, extent);
      const verdicts: Verdict[] = [];
      for (const ledger of ledgers) {
        const baseline = pairs.get(ledger.baseline) ?? ledger.baseline;
        const judge = baseline.rule.kind === "linter" ? judgeLinter : judgeAgainstBase;
        verdicts.push(await judge(project, ledger, found, { ...surveys, base, baseline }, leniency));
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
