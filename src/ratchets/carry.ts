import { append } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { fileOf, isWorse, standingOf, type Match } from "./compare.js";
import type { Allowance } from "./entry.js";
import { kinship, type Lineage } from "./lineage.js";

export interface CarryOptions {
  /** What each piece of a split after the first counts less. */
  room: number;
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
export function carry(
  unsettled: readonly Match[],
  lineage: Lineage,
  { room, distrustNamesakes }: CarryOptions,
): Match[] {
  const seats = new Seats(room);
  const namedAfter = new Map<Debt, Allowance>();
  let waiting: Debt[] = [];
  for (const { debt, allowance } of unsettled) {
    if (!debt) continue;
    if (allowance && lineage.continues(debt, allowance) !== false) seats.take(debt, allowance);
    else waiting.push(debt);
    if (allowance && !(distrustNamesakes && isAmbiguous(debt, allowance))) namedAfter.set(debt, allowance);
  }
  const seatAll = (choose: (debt: Debt) => Allowance | undefined): void => {
    waiting = waiting.filter((debt) => !seats.take(debt, choose(debt)));
  };
  const ifEligible = (
    allowance: Allowance | undefined,
    eligible: (allowance: Allowance) => boolean,
  ): Allowance | undefined => (allowance && eligible(allowance) ? allowance : undefined);

  // Unchanged code first, then edited code, then what only kept its name; and the same again for what has grown.
  seatAll((debt) => closest(debt, lineage.twins(debt).filter(seats.fits(debt))));
  seatAll((debt) => lineage.ancestor(debt, seats.fits(debt)));
  seatAll((debt) => ifEligible(namedAfter.get(debt), seats.fits(debt)));
  seatAll((debt) => ifEligible(namedAfter.get(debt), seats.isEmpty) ?? lineage.ancestor(debt, seats.isEmpty));

  const unused = unsettled.flatMap(({ allowance }) => (allowance && seats.isEmpty(allowance) ? [{ allowance }] : []));
  const homeless = waiting.map((debt) => ({ debt, crowdedOut: lineage.ancestor(debt, () => true) }));
  return [...seats.matches(), ...homeless, ...unused];
}

function closest(debt: Debt, allowances: readonly Allowance[]): Allowance | undefined {
  let best = allowances[0];
  for (const next of allowances) if (best && kinship(debt, next) > kinship(debt, best)) best = next;
  return best;
}

class Seats {
  readonly #taken = new Map<Allowance, Debt[]>();
  readonly #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  readonly isEmpty = (allowance: Allowance): boolean => !this.#taken.has(allowance);

  fits(debt: Debt): (allowance: Allowance) => boolean {
    return (allowance) => {
      const seated = this.#taken.get(allowance);
      if (debt.value === null || allowance.value === null) return !seated;
      // However low the limit is set, a further piece never comes for free.
      const used = (seated ?? []).reduce((sum, { value }) => sum + Math.max(1, (value ?? 0) - this.#room), 0);
      return used + debt.value <= allowance.value;
    };
  }

  take(debt: Debt, allowance: Allowance | undefined): boolean {
    if (allowance) append(this.#taken, allowance, debt);
    return allowance !== undefined;
  }

  matches(): Match[] {
    return [...this.#taken].flatMap(([allowance, debts]) => debts.map((debt) => ({ debt, allowance })));
  }
}
