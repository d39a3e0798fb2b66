import type { Settings } from "../project/config/settings.js";
import type { Match } from "../ratchets/compare.js";
import type { Finding } from "../ratchets/finding.js";
import { errorAt, findingOf, type Judgement, type Policy, type StaleLevel } from "../ratchets/verdicts.js";
import { reportedName } from "../rules/linter.js";
import type { Rule } from "../rules/rule.js";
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
  const policy = policyOf(ledger.baseline.rule, settings, stale);
  const judgements = ledger.matches.map((match) =>
    advised({ match, finding: findingOf(match, policy) }, ledger, policy),
  );
  const gains = judgements.filter(({ match, finding }) => finding.status === "stale" && !isLost(match, ledger));
  return { ledger, judgements, gains: gains.map(({ finding }) => finding) };
}

export function policyOf(rule: Rule, settings: Settings, stale?: StaleLevel): Policy {
  return {
    staleLevel: stale ?? settings.config.stale ?? "error",
    ruleOf: ({ detail }) => reportedName(rule, detail),
    levelAt: (file) => settings.at(file).of(rule).level,
    headroomAt: (file) => Number(settings.at(file).of(rule).headroom ?? 0),
  };
}

export function isLost({ allowance }: Match, { lost }: Pick<Ledger, "lost">): boolean {
  return allowance !== undefined && lost.has(allowance);
}

/** Adds to a finding what only the ledger knows. */
export function advised({ match, finding }: Judgement, ledger: Ledger, policy: Policy): Judgement {
  const amended = (changes: Partial<Finding>): Judgement => ({ match, finding: { ...finding, ...changes } });
  const lost = match.allowance && ledger.lost.get(match.allowance);
  if (lost) {
    // What only seems a gain must not pass as one, whatever "stale" says.
    const message = `The frozen ${lost.noun} ${finding.subject ?? ""} is no longer found.`;
    return amended({ severity: errorAt(finding.file, policy), message, help: `${lost.cause} ${lost.remedy}` });
  }
  if (finding.status === "stale" && ledger.needless.has(finding.file)) return amended({ severity: "note" });
  const { rule } = ledger.baseline;
  if (rule.kind === "linter" && (finding.status === "stale" || finding.status === "moved")) {
    return amended({ help: `Run \`ratchetlint --update --from ${rule.name}=<report>\` and commit the baselines.` });
  }
  if (finding.status !== "new" || ledger.gap === undefined) return { match, finding };
  return amended({
    help: `${finding.help ?? ""} If it is frozen code that has moved, that cannot be shown, because ${ledger.gap}.`,
  });
}
