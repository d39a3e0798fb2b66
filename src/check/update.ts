import type { Project } from "../project/project.js";
import { isWorse, standingOf, type Match } from "../ratchets/compare.js";
import { findingsIn, ledgersOf, record, tightenedTexts, type Recorded, type Recording } from "./record.js";
import { isLost } from "./verdict.js";

/** Records every gain and move in the selected files, and repairs what a merge has left. */
export function update(project: Project): Promise<Recorded> {
  return record(project, () => planUpdate(project));
}

/** What `update` would write. */
export async function planUpdate(project: Project): Promise<Recording> {
  const ledgers = await ledgersOf(project, { conflicts: true });
  const findings = ledgers.flatMap((ledger) => {
    const exceeded = new Set(ledger.matches.filter(isWorse).flatMap(({ allowance }) => allowance ?? []));
    const isKept = (match: Match): boolean =>
      isWorse(match) || isLost(match, ledger) || (match.allowance !== undefined && exceeded.has(match.allowance));
    return findingsIn(project, ledger, (match) => standingOf(match) !== "frozen" && !isKept(match));
  });
  return { texts: tightenedTexts(project, ledgers), findings };
}
