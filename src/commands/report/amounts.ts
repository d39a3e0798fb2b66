import type { Amount } from "./model.js";

export const NOTHING: Amount = { debts: 0, excess: 0 };

export const isNothing = ({ debts, excess }: Amount): boolean => debts === 0 && excess === 0;

export const difference = (a: Amount, b: Amount): Amount => ({ debts: a.debts - b.debts, excess: a.excess - b.excess });

export function sumOf(amounts: readonly Amount[]): Amount {
  return amounts.reduce((a, b) => ({ debts: a.debts + b.debts, excess: a.excess + b.excess }), NOTHING);
}
