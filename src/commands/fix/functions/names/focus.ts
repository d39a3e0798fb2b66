import type { ts } from "ts-morph";
import type { Crossing } from "../flow/crossings.js";

/** The parameter that a piece looks at most, where only some uses may count. Of equals, the first. */
export function focusOf(
  inputs: readonly Crossing[],
  counts: (use: ts.Node) => boolean = () => true,
): Crossing | undefined {
  const weightOf = ({ inside }: Crossing): number => inside.filter(({ node }) => counts(node)).length;
  return inputs.toSorted((a, b) => weightOf(b) - weightOf(a) || b.inside.length - a.inside.length)[0];
}
