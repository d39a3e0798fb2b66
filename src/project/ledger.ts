import { compare, fileOf, isWorse, type Match } from "../ratchets/compare.js";
import type { Allowance, Entry } from "../ratchets/entry.js";
import type { Finding } from "../ratchets/finding.js";
import type { Policy } from "../ratchets/verdicts.js";
import { parseError } from "../rules/parse-error.js";
import { divide, type BaselineFile } from "./baselines.js";
import { lostDispatchers, verifyDispatchers } from "./dispatchers.js";
import type { History } from "./history.js";
import { follow } from "./moves.js";
import type { Project } from "./project.js";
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
  /** What to say instead of "run --update" about entries that only seem paid off, by their file. */
  lost: Map<string, string>;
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
    const lost = lostDispatchers(baseline, matches, found);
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
  { baseline: { rule } }: Ledger,
  stale: Policy["stale"] | undefined,
): Policy {
  return {
    rule: rule.name,
    levelAt: (file) => settings.at(file).of(rule).level,
    stale: stale ?? settings.config.stale ?? "error",
  };
}

/** Adds to a finding's help what only the ledger knows. */
export function advise(finding: Finding, { gap, lost }: Ledger): Finding {
  if (finding.status === "stale") return { ...finding, help: lost.get(finding.file) ?? finding.help };
  if (finding.status !== "new" || gap === undefined) return finding;
  return {
    ...finding,
    help: `${finding.help ?? ""} If it is frozen code that has moved, that cannot be shown, because ${gap}.`,
  };
}
