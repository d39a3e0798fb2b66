import type { Settings } from "../project/config/settings.js";
import type { Finding } from "../ratchets/finding.js";
import { findingOf, type Judgement, type Policy, type StaleLevel } from "../ratchets/verdicts.js";
import type { Ledger } from "./ledger.js";

/** What the flags let pass. */
export interface Leniency {
  stale?: StaleLevel | undefined;
  allowLoosening?: boolean | undefined;
}

/** What was found of one rule, in all the files that were looked at. */
export interface Verdict {
  ledger: Ledger;
  judgements: Judgement[];
  /** What was paid off, as `stale` findings. */
  gains: Finding[];
}

/** Judges a ledger by its baseline alone. */
export function verdictOf(ledger: Ledger, settings: Settings, { stale }: Leniency = {}): Verdict {
  const policy = policyOf(ledger, settings, stale);
  const judgements = ledger.matches.map((match) => ({ match, finding: advise(findingOf(match, policy), ledger) }));
  const gains = judgements.map(({ finding }) => finding).filter((finding) => isGain(finding, ledger));
  return { ledger, judgements, gains };
}

export function policyOf({ baseline: { rule }, lost }: Ledger, settings: Settings, stale?: StaleLevel): Policy {
  return {
    rule: rule.name,
    levelAt: (file) => settings.at(file).of(rule).level,
    // What only seems a gain must not pass as one.
    staleAt: (file) => (lost.has(file) ? "error" : (stale ?? settings.config.stale ?? "error")),
  };
}

export const isGain = ({ status, file }: Finding, { lost }: Ledger): boolean => status === "stale" && !lost.has(file);

/** Adds to a finding what only the ledger knows. */
export function advise(finding: Finding, { gap, lost }: Ledger): Finding {
  const doubt = finding.status === "stale" && lost.get(finding.file);
  if (doubt) {
    const message = `The frozen case ${finding.subject ?? ""} is no longer found.`;
    return { ...finding, message, help: `${doubt.cause} ${doubt.remedy}` };
  }
  if (finding.status !== "new" || gap === undefined) return finding;
  return {
    ...finding,
    help: `${finding.help ?? ""} If it is frozen code that has moved, that cannot be shown, because ${gap}.`,
  };
}
