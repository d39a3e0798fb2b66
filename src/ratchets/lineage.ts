import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import type { Allowance, Key } from "./entry.js";

/** Allowances that were made for the same code, so that only their names tell them apart. */
export type Family = readonly Allowance[];

/** Picks the member of a family that a debt may have, if there is one. */
export type Choose = (family: Family) => Allowance | undefined;

/** Says which allowances a debt comes from. */
export interface Lineage {
  /** Whether the debt comes from the allowance that has its name. Undefined where that cannot be told. */
  continues(debt: Debt, allowance: Allowance): boolean | undefined;
  /** An allowance of which the debt is an unchanged relocation. */
  twin(debt: Debt, choose: Choose): Allowance | undefined;
  /** The allowance that the debt most resembles, among those that it descends from. */
  ancestor(debt: Debt, choose: Choose): Allowance | undefined;
  /** Whether the debt is a part of the allowance's code that the `others` do not hold, and so no copy of them. */
  isPiece(debt: Debt, allowance: Allowance, others: readonly Debt[]): boolean;
  /** Whether the debt holds the allowance's code, beside that of the `others`. */
  contains(debt: Debt, allowance: Allowance, others: readonly Allowance[]): boolean;
}

export function lineageByName(allowances: readonly Allowance[]): Lineage {
  const nameOf = ({ subject, detail }: Key): string => `${subject ?? ""}\0${detail ?? ""}`;
  const families = groupBy(allowances, nameOf);
  const twin = (debt: Debt, choose: Choose): Allowance | undefined => choose(families.get(nameOf(debt)) ?? []);
  return { continues: () => undefined, twin, ancestor: twin, isPiece: () => true, contains: () => false };
}

/** Accepts the descent that either of two readings of the code shows, the first one's by preference. */
export function eitherLineage(first: Lineage, second: Lineage): Lineage {
  return {
    continues: (debt, allowance) => first.continues(debt, allowance) === true || second.continues(debt, allowance),
    twin: (debt, choose) => first.twin(debt, choose) ?? second.twin(debt, choose),
    ancestor: (debt, choose) => first.ancestor(debt, choose) ?? second.ancestor(debt, choose),
    isPiece: (...pieces) => first.isPiece(...pieces) || second.isPiece(...pieces),
    contains: (...parts) => first.contains(...parts) || second.contains(...parts),
  };
}
