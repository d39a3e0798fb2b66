import type { Debt } from "../rules/rule.js";
import { fileOf, isWorse, standingOf, type Match } from "./compare.js";
import type { Allowance } from "./entry.js";
import type { Choose, Lineage } from "./lineage.js";
import { joinMerged } from "./merge.js";
import { Placements } from "./placements.js";

export interface CarryOptions {
  /** What each piece of a split after the first counts less. */
  room: number;
  /** Whether one debt may take in the code of several. */
  merges: boolean;
  /** Whether a name that several functions share is too weak to pair a debt, as under `--base`. */
  distrustNamesakes: boolean;
}

/**
 * Splits off the matches that moved code could explain: those in files where anything is out of place.
 * Only their texts have to be loaded, and none at all where nothing got worse or nothing has room to give.
 */
export function splitUnsettled(
  matches: readonly Match[],
  distrustNamesakes: boolean,
): [unsettled: Match[], settled: Match[]] {
  const doubtful = ({ debt, allowance }: Match): boolean =>
    distrustNamesakes && debt !== undefined && allowance !== undefined && isAmbiguous(debt, allowance);
  const mayHaveMoved = matches.some(isWorse) && matches.some((match) => standingOf(match) === "stale");
  if (!mayHaveMoved && !matches.some(doubtful)) return [[], [...matches]];
  const files = new Set(matches.filter((match) => standingOf(match) !== "frozen" || doubtful(match)).map(fileOf));
  return [matches.filter((match) => files.has(fileOf(match))), matches.filter((match) => !files.has(fileOf(match)))];
}

function isAmbiguous(debt: Debt, allowance: Allowance): boolean {
  return debt.namesake === true || allowance.namesake === true;
}

/** Pairs debts again, by where their code comes from. The debts that share an allowance must fit in it together. */
export function carry(unsettled: readonly Match[], lineage: Lineage, options: CarryOptions): Match[] {
  const placements = new Placements(options.room);
  const { isFree } = placements;
  const takes = (debt: Debt, allowance: Allowance): boolean =>
    placements.fits(debt, allowance) &&
    (isFree(allowance) || lineage.isPiece(debt, allowance, placements.debtsIn(allowance)));
  const ifFits = (debt: Debt): Choose => placements.chooser(debt, (allowance) => takes(debt, allowance));
  const named = namedAfter(unsettled, options);

  let waiting = keepNamed(unsettled, lineage, placements);
  const placeBy = (choose: (debt: Debt) => Allowance | undefined): void => {
    waiting = waiting.filter((debt) => {
      const allowance = choose(debt);
      if (allowance) placements.place(debt, allowance);
      return !allowance;
    });
  };
  // Unchanged code first, then edited code, then what only kept its name; and the same again for what has grown.
  placeBy((debt) => lineage.twin(debt, ifFits(debt)));
  placeBy((debt) => lineage.ancestor(debt, ifFits(debt)));
  placeBy((debt) => named(debt).find((allowance) => placements.fits(debt, allowance)));
  placeBy((debt) => named(debt).find(isFree) ?? lineage.ancestor(debt, placements.chooser(debt, isFree)));

  const unplaced = waiting.map((debt) => {
    const by = lineage.ancestor(debt, ([first]) => first);
    return { debt, refused: by && { by, asCopy: placements.fits(debt, by) } };
  });
  const unused = unsettled.flatMap(({ allowance }) => (allowance && isFree(allowance) ? [{ allowance }] : []));
  const matches = [...placements.matches(), ...unplaced, ...unused];
  return options.merges ? joinMerged(matches, lineage) : matches;
}

/** Places each debt that is still the code that its name was frozen for, and gives the others. */
function keepNamed(unsettled: readonly Match[], lineage: Lineage, placements: Placements): Debt[] {
  const accepted = new Set(unsettled.flatMap(({ debt, allowance }) => (!debt && allowance.reason ? allowance : [])));
  // A merge of a rename with an `accept` leaves the old value under the new name, and the accepted one under the old.
  const acceptedFor = (debt: Debt): Allowance | undefined => {
    const covers = (other: Allowance): boolean =>
      accepted.has(other) && placements.isFree(other) && placements.fits(debt, other);
    return accepted.size > 0 ? lineage.ancestor(debt, placements.chooser(debt, covers)) : undefined;
  };
  const others: Debt[] = [];
  for (const match of unsettled) {
    const { debt, allowance } = match;
    if (!debt) continue;
    if (!allowance || lineage.continues(debt, allowance) === false) others.push(debt);
    else placements.place(debt, (isWorse(match) ? acceptedFor(debt) : undefined) ?? allowance);
  }
  return others;
}

/** Gives the allowance that has a debt's name, as a list of none or one, where that name can be trusted. */
function namedAfter(unsettled: readonly Match[], { distrustNamesakes }: CarryOptions): (debt: Debt) => Allowance[] {
  const named = new Map<Debt, Allowance[]>();
  for (const { debt, allowance } of unsettled) {
    if (debt && allowance && !(distrustNamesakes && isAmbiguous(debt, allowance))) named.set(debt, [allowance]);
  }
  return (debt) => named.get(debt) ?? [];
}
