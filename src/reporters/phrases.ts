import type { Colors } from "picocolors/types.js";
import type { Severity } from "../ratchets/finding.js";

/** "a, b and c" */
export const listOf = (names: readonly string[]): string => new Intl.ListFormat("en-GB").format(names);

/** "2 lowered, 1 moved", without what did not happen. */
export function amountsOf(amounts: Record<string, number>): string {
  return Object.entries(amounts)
    .flatMap(([what, amount]) => (amount > 0 ? `${amount} ${what}` : []))
    .join(", ");
}

export function colorOf(severity: Severity, colors: Colors): (text: string) => string {
  return { error: colors.red, warning: colors.yellow, note: colors.blue }[severity];
}
