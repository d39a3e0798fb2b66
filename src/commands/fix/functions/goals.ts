import type { Facts, Measured, Span } from "../../../syntax/facts.js";
import { measure as measureText } from "../measure.js";
import type { Task } from "../refactoring.js";
import { Measure } from "./measure.js";

/** The rules that cutting a function pays off, each with where the facts have its values. */
export const MEASURED = {
  complexity: { counts: "branches", among: (facts: Facts) => facts.functions },
  "cognitive-complexity": { counts: "branches", among: (facts: Facts) => facts.cognitive },
  "thin-execute": { counts: "statements", among: (facts: Facts) => facts.handlers },
} as const;

type RuleName = keyof typeof MEASURED;

export interface GoalReading {
  extent: Span;
  measure: Measure;
  /** What the other rules count in the same code. No piece may be born over their limits. */
  others: Measure[];
}

/** Measures the task's debt once more, now with the place of everything that counts. */
export function readingOf({ file, targets: [{ rule, debt }], workspace, settings }: Task): GoalReading | undefined {
  const facts = measureText(settings, file, workspace.read(file) ?? "", { explain: true });
  const measureOf = (name: RuleName, { value, anatomy }: Measured): Measure => {
    const known = settings.rules.find((each) => each.name === name);
    const limit = known && settings.at(file).of(known).max;
    return new Measure(
      MEASURED[name].counts,
      value,
      anatomy?.marks ?? [],
      typeof limit === "number" ? limit : Infinity,
    );
  };
  const own = MEASURED[rule as RuleName]
    .among(facts)
    ?.find(({ name, spans }) => name === debt.subject && spans[0]?.[0] === debt.spans?.[0]?.[0]);
  const extent = own?.anatomy?.extent;
  if (!own || !extent) return undefined;
  const others = (["complexity", "cognitive-complexity"] as const)
    .filter((name) => name !== rule)
    .flatMap((name) => (MEASURED[name].among(facts) ?? []).map((measured) => measureOf(name, measured)))
    .filter((other) => other.hasMarksIn(extent));
  return { extent, measure: measureOf(rule as RuleName, own), others };
}
