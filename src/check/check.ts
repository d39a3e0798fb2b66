import { readBaselines, type BaselineFile } from "../project/baselines/files.js";
import { History } from "../project/git/history.js";
import type { BaseCommit } from "../project/git/merge-base.js";
import type { Project } from "../project/project.js";
import type { Change } from "./change/change.js";
import { isOutOfPlace, ledgerOf, type Ledger } from "./ledger.js";
import { reviewLinters } from "./linters/review.js";
import { followMoves } from "./moves/follow.js";
import { outcomeOf, type Outcome } from "./outcome.js";
import { debtsIn, EVERY_FILE, factsIn, selectedExtent, type Extent, type Survey } from "./survey.js";
import { verdictOf, type Leniency } from "./verdict.js";

export interface CheckTerms extends Leniency {
  /** Judge only what has changed since this commit. */
  base?: BaseCommit | undefined;
}

/** A project's debts, and each rule's set against its baseline. */
export interface Examination {
  found: Survey;
  ledgers: Ledger[];
}

/** A check, from files to findings. The editor's, in buffer.ts, is the same stages without those that need git. */
export async function checkProject(project: Project, options: CheckTerms = {}): Promise<Outcome> {
  const baselines = readBaselines(project);
  const change = await changeSince(project, baselines, options);
  const { found, ledgers } = await examine(project, baselines, change);
  // matches → findings
  const verdicts = change
    ? await change.judge(found, ledgers)
    : ledgers.map((ledger) => verdictOf(ledger, project.settings, options));
  return outcomeOf(project, found, verdicts, change?.remarks);
}

/** Looks at what the change touched, or else at the selected files. */
export async function examine(
  project: Project,
  baselines: readonly BaselineFile[],
  change?: Change,
): Promise<Examination> {
  const history = new History(project, change?.base.tree);
  const within = async (extent: Extent): Promise<Examination> => {
    // files → facts → debts
    const facts = await factsIn(project, project, extent);
    const found = await debtsIn(project, project, extent, facts);
    // debts → matches: by name, and then by descent for what is out of place
    const byName = baselines.map((baseline) => ledgerOf(baseline, found));
    const ledgers = await followMoves(project, byName, found, history);
    return { found, ledgers: await reviewLinters(project, ledgers, found.linted, history) };
  };
  if (change) return within(change.extent);
  const selected = await within(selectedExtent(project.selection));
  // The other end of a move may be in any file.
  return project.selection.whole || !selected.ledgers.some(isOutOfPlace) ? selected : within(EVERY_FILE);
}

/** A check without a base loads none of this. */
async function changeSince(
  project: Project,
  baselines: readonly BaselineFile[],
  options: CheckTerms,
): Promise<Change | undefined> {
  return options.base && (await import("./change/change.js")).changeOf(project, options.base, baselines, options);
}
