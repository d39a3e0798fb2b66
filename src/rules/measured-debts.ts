import type { Measured } from "../syntax/facts.js";
import type { Debt } from "./rule.js";

/** The functions or handlers of a file that are above `limit`, as debts. */
export function measuredDebts(
  file: string,
  measured: readonly Measured[] | undefined,
  limit: number,
  describe: (over: Measured) => Pick<Debt, "message" | "help">,
): Debt[] {
  if (!measured) return [];
  return measured
    .filter(({ value }) => value > limit)
    .map((over) => {
      const { name: subject, value, head, spans, namesake } = over;
      return { file, subject, detail: null, value, limit, head, spans, namesake, ...describe(over) };
    });
}
