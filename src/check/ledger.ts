import { compare, fileOf, isWorse, type Match } from "../ratchets/compare.js";
import type { Allowance, Entry } from "../ratchets/entry.js";
import type { Finding } from "../ratchets/finding.js";
import type { Policy, StaleLevel } from "../ratchets/verdicts.js";
import { parseError } from "../rules/parse-error.js";
import { divide, type BaselineFile } from "../project/baselines/files.js";
import { lostDispatchers, verifyDispatchers, type Lost } from "./dispatchers.js";
import type { History } from "../project/git/history.js";
import { follow } from "./moves/follow.js";
import type { Project } from "../project/project.js";
import { judgedBy, type Survey } from "./survey.js";

/** One rule's debts set against its baseline. */
export interface Ledger {
  baseline: BaselineFile;
  matches: Match[];
  /** The entries that this run cannot judge, and leaves as they are. */
  unjudged: Entry[];
  /** Likewise for single values of an entry. */
  withheld: Allowance[];
  /** Why a `new` debt might in truth be frozen code that has moved. */
  gap: string | undefined;
  /** The files whose entries only seem paid off. */
  lost: Map<string, Lost>;
}

export async function ledgersOf(
  project: Project,
  found: Survey,
  baselines: readonly BaselineFile[],
  history: History,
): Promise<Ledger[]> {
  verifyDispatchers(found);
  const ledgers: Ledger[] = [];
  for (const baseline of baselines) {
    const debts = found.debtsOf(baseline.rule);
    const { allowances, unjudged } = divide(baseline, debts, judgedBy(found, baseline));
    const options = { earlier: () => history.treesFor(baseline.path), distrustNamesakes: false };
    const { matches, blind } = await follow(project, baseline.rule, compare(debts, allowances), options);
    const lost = await lostDispatchers(baseline, matches, found, options.earlier);
    ledgers.push({ baseline, matches, unjudged, withheld: [], gap: blind ? history.explainGap() : undefined, lost });
  }
  const unparsed = ledgers.find(({ baseline }) => baseline.rule === parseError)?.matches.filter(isWorse) ?? [];
  const texts = unparsed.map((match) => project.tree.read(fileOf(match)) ?? "");
  return texts.length === 0 ? ledgers : ledgers.map((ledger) => withholding(ledger, texts));
}

/** An entry whose name turns up in a file that has stopped parsing may have moved there, so it cannot be judged yet. */
function withholding(ledger: Ledger, unparsed: readonly string[]): Ledger {
  const mayHaveMoved = ({ debt, allowance }: Match): boolean => {
    // A registry is read as a whole, so one broken file can hide the debts of any other.
    if (ledger.baseline.rule.kind === "project") return !debt;
    const name = debt ? undefined : allowance.subject?.match(/[\p{L}\p{N}_$]+/gu)?.at(-1);
    return name !== undefined && unparsed.some((text) => text.includes(name));
  };
  const withheld = ledger.matches.filter(mayHaveMoved).map(({ allowance }) => allowance as Allowance);
  return { ...ledger, matches: ledger.matches.filter((match) => !mayHaveMoved(match)), withheld };
}

export function policyOf(
  { settings }: Project,
  { baseline: { rule }, lost }: Ledger,
  stale: StaleLevel | undefined,
): Policy {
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
