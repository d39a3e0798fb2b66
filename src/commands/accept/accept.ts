import { findingsIn, ledgersOf, record, selectedMatches, tightenedTexts } from "../../check/record.js";
import type { Recorded, Recording } from "../../check/record.js";
import type { Project } from "../../project/project.js";
import { isWorse, type Match } from "../../ratchets/compare.js";
import type { Finding } from "../../ratchets/finding.js";
import { crossesHardCap, raise } from "../../ratchets/tighten.js";

export interface Acceptance extends Recorded {
  /** The debts that would cross the hard cap. With any, nothing was recorded. */
  overCap: Finding[];
}

/** Records the new and grown debts of the selected files, under `rules` or else under every rule. */
export function accept(project: Project, reason: string, rules: readonly string[]): Promise<Acceptance> {
  return record(project, () => planAcceptance(project, reason, rules));
}

async function planAcceptance(
  project: Project,
  reason: string,
  rules: readonly string[],
): Promise<Recording & Pick<Acceptance, "overCap">> {
  const all = await ledgersOf(project, {});
  const ledgers = all.filter(({ baseline }) => rules.length === 0 || rules.includes(baseline.rule.name));
  const crosses = ({ debt, allowance }: Match): boolean => debt !== undefined && crossesHardCap(debt, allowance);
  const overCap = ledgers.flatMap((ledger) => findingsIn(project, ledger, crosses));
  if (overCap.length > 0) return { texts: new Map(), findings: [], overCap };

  const raised = ledgers.flatMap((ledger) => {
    const accepted = new Set(selectedMatches(project, ledger).filter(isWorse));
    return accepted.size === 0 ? [] : [{ ...ledger, matches: raise(ledger.matches, accepted, reason) }];
  });
  const findings = ledgers.flatMap((ledger) => findingsIn(project, ledger, isWorse));
  return { texts: tightenedTexts(project, raised), findings, overCap };
}
