import { memoize } from "../../collections.js";
import { carry, splitUnsettled } from "../../ratchets/carry.js";
import { standingOf, type Match } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import { lineageByName, lineageByText } from "../../ratchets/lineage.js";
import type { KnownRule } from "../../rules/index.js";
import type { Debt } from "../../rules/rule.js";
import { shapeOf, tokenSequences } from "../../syntax/tokens.js";
import type { Tree } from "../../project/files/tree.js";
import type { History } from "../../project/git/history.js";
import { lostDispatchers, verifyDispatchers } from "../dispatchers.js";
import type { Ledger } from "../ledger.js";
import type { Survey } from "../survey.js";
import { withholdUnparsed } from "./unparsed.js";
import { excerpt, frozenTexts } from "./frozen-texts.js";
import type { Project } from "../../project/project.js";

export interface Followed {
  matches: Match[];
  /** Whether an entry lost its debt, and the text to recognise that debt elsewhere was not to be had. */
  incomplete: boolean;
}

/** Pairs again what is out of place, and sets aside the entries that only seem paid off. */
export async function followMoves(
  project: Project,
  byName: readonly Ledger[],
  found: Survey,
  history: History,
): Promise<Ledger[]> {
  verifyDispatchers(found);
  const ledgers: Ledger[] = [];
  for (const ledger of byName) {
    const { baseline } = ledger;
    const options = { earlier: () => history.treesFor(baseline.path), distrustNamesakes: false };
    const { matches, incomplete } = await follow(project, baseline.rule, ledger.matches, options);
    const lost = await lostDispatchers(baseline, matches, found, options.earlier);
    ledgers.push({ ...ledger, matches, gap: incomplete ? history.explainGap() : undefined, lost });
  }
  return withholdUnparsed(ledgers, found);
}

/** Takes debts that are paired by name, and follows the code that has moved since the `earlier` trees. */
export async function follow(
  project: Project,
  rule: KnownRule,
  byName: readonly Match[],
  { earlier, distrustNamesakes }: { earlier: () => Promise<Tree[]>; distrustNamesakes: boolean },
): Promise<Followed> {
  const [unsettled, settled] = splitUnsettled(byName, distrustNamesakes);
  if (unsettled.length === 0) return { matches: settled, incomplete: false };
  const allowances = unsettled.flatMap(({ allowance }) => allowance ?? []);
  if (rule.kind === "project" || rule.carry.by === "name") {
    const carried = carry(unsettled, lineageByName(allowances), { room: 0, distrustNamesakes });
    return { matches: [...settled, ...carried], incomplete: false };
  }
  const read = memoize((file: string) => project.tree.read(file));
  const textOf = (debt: Debt): string => excerpt(read(debt.file), debt);
  const debts = unsettled.flatMap(({ debt }) => debt ?? []);
  const frozen = await frozenTexts({ project, rule, debts, textOf }, allowances, await earlier());
  const ofAllowance = (allowance: Allowance): string[] => frozen.get(allowance) ?? [];
  const shape = rule.needs === "syntax" ? shapeOf : undefined;
  const lineage = lineageByText(allowances, { ofDebt: textOf, ofAllowance, sequences: tokenSequences, shape });
  const carried = carry(unsettled, lineage, { room: rule.carry.room, distrustNamesakes });
  const incomplete = carried.some(
    (match) => standingOf(match) === "stale" && !frozen.has(match.allowance as Allowance),
  );
  return { matches: [...settled, ...carried], incomplete };
}
