import type { Ledger } from "../../check/ledger.js";
import { findingsIn, ledgersOf, record, selectedMatches, tightenedTexts } from "../../check/record.js";
import type { Recorded, Recording } from "../../check/record.js";
import type { Project } from "../../project/project.js";
import { isWorse, type Match } from "../../ratchets/compare.js";
import type { Finding } from "../../ratchets/finding.js";
import { storedReason, termsOf } from "../../ratchets/terms.js";
import { crossesHardCap, raise } from "../../ratchets/tighten.js";
import { dueDateOf } from "../../ratchets/verdicts.js";
import { Refusal } from "../../refusal.js";
import { reportedName } from "../../rules/linter.js";

export interface AcceptRequest {
  reason: string;
  until: string | null;
  owner: string | null;
  /** Empty for every rule. */
  rules: readonly string[];
}

export interface Acceptance extends Recorded, Obstacles {}

interface Obstacles {
  /** The debts that would cross the hard cap. With any, nothing is recorded, and `findings` are the others. */
  overCap: Finding[];
}

/** Records the new and grown debts of the selected files. With `until`, it also gives their dated entries that date. */
export function accept(project: Project, request: AcceptRequest): Promise<Acceptance> {
  return record(project, () => planAcceptance(project, request));
}

async function planAcceptance(project: Project, request: AcceptRequest): Promise<Recording & Obstacles> {
  const ledgers = await ledgersOf(project, {});
  const findingsWhere = (test: (match: Match) => boolean): Finding[] =>
    ledgers.flatMap((ledger) => findingsIn(project, ledger, (match) => isAsked(request, ledger, match) && test(match)));
  const overCap = findingsWhere(isOverCap);
  const findings = findingsWhere((match) => !isOverCap(match));
  if (overCap.length > 0) return { texts: new Map(), findings, overCap };

  const raised = ledgers.flatMap((ledger) => {
    const accepted = selectedMatches(project, ledger).filter((match) => isAsked(request, ledger, match));
    if (accepted.length === 0) return [];
    requirePlaceForTerms(request, ledger);
    const reasons = new Map(accepted.map((match) => [match, reasonFor(request, match)]));
    return [{ ...ledger, matches: raise(ledger.matches, reasons) }];
  });
  return { texts: tightenedTexts(project, raised), findings, overCap };
}

function isAsked({ rules, until }: AcceptRequest, { baseline: { rule } }: Ledger, match: Match): boolean {
  if (!isWorse(match) && (until === null || dueDateOf(match) === null)) return false;
  return (
    rules.length === 0 || rules.includes(rule.name) || rules.includes(reportedName(rule, match.debt?.detail ?? null))
  );
}

function isOverCap(match: Match): boolean {
  return match.debt !== undefined && isWorse(match) && crossesHardCap(match.debt, match.allowance);
}

/** A date is for the growth, so the value from before it is kept: the first one, where growth is accepted twice. */
function reasonFor({ reason, until, owner }: AcceptRequest, { allowance }: Match): string {
  const earlier = termsOf(allowance?.reason ?? null);
  const was = earlier.until === null ? (allowance?.value ?? null) : earlier.was;
  return storedReason({ reason, until, owner, was: until === null ? null : was });
}

function requirePlaceForTerms({ until, owner }: AcceptRequest, { baseline }: Ledger): void {
  if (baseline.keepsReasons || (until ?? owner) === null) return;
  throw new Refusal(
    `${baseline.path} has no place for a date or an owner.\nLeave out --until and --owner, or give ${baseline.rule.name} a text file as its "baseline".`,
  );
}
