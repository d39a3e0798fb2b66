import type { BaselineFile } from "../../project/baselines/files.js";
import type { History } from "../../project/git/history.js";
import type { Project } from "../../project/project.js";
import { verifyDispatchers } from "../tools/dispatchers.js";
import type { Ledger } from "../ledger.js";
import type { Survey } from "../survey.js";
import { lostAmong } from "../unseen/lost.js";
import { policyOf } from "../verdict.js";
import { carried, type Past } from "./carried.js";
import { withReshaped } from "./reshaped.js";
import { withholdUnparsed } from "./unparsed.js";

/** Pairs again what is out of place, and sets aside the entries that only seem paid off. */
export async function followMoves(
  project: Project,
  byName: readonly Ledger[],
  found: Survey,
  history: History,
): Promise<Ledger[]> {
  verifyDispatchers(found);
  const isYarns = (file: string): boolean => project.scope.whyOut(file)?.kind === "yarn";
  const ledgers: Ledger[] = [];
  for (const ledger of byName) {
    const { baseline } = ledger;
    const past = pastOf(baseline, history);
    const { matches, incomplete } = await carried(project, baseline.rule, ledger.matches, past);
    const { headroomAt } = policyOf(baseline.rule, project.settings);
    ledgers.push({
      ...ledger,
      // Where nothing was ever frozen, there is nothing to have been reshaped from.
      matches:
        baseline.text === undefined
          ? matches
          : await withReshaped(project, baseline.rule, matches, { past, headroomAt }),
      gap: incomplete ? history.explainGap() : undefined,
      lost: await lostAmong({ project, baseline, matches, found, past }),
      needless: new Set(
        matches.flatMap(({ debt, allowance }) => (!debt && isYarns(allowance.file) ? allowance.file : [])),
      ),
    });
  }
  return withholdUnparsed(ledgers, found);
}

export function pastOf({ path }: BaselineFile, history: History): Past {
  return { trees: () => history.treesFor(path), olderVersions: (files) => history.olderVersions(files), isBase: false };
}
