import { measure } from "./measure.js";
import type { Plan, Target } from "./refactoring.js";
import type { Fix } from "./report.js";
import type { State } from "./state.js";

/** `state` is the one that the plan led to. */
export function fixesOf(plan: Plan, state: State): Fix[] {
  return plan.fixes.map(({ target, created }) => ({
    rule: target.rule,
    file: target.debt.file,
    subject: target.debt.subject,
    before: target.debt.value,
    after: valueOf(target, [target.debt.file, ...plan.changes.keys()], state),
    created: created.map(({ file, name }) => ({ file, name })),
  }));
}

/** Within the limit it is no debt any more, so the rule is asked again with a limit of nothing. */
function valueOf(
  { rule: name, debt, goal }: Target,
  files: readonly string[],
  { project, workspace }: State,
): number | null {
  const { settings } = project;
  const rule = settings.rules.find((each) => each.name === name);
  if (goal === null || rule?.kind !== "file") return null;
  const distance = ({ head }: Target["debt"]): number => Math.abs((head?.line ?? 0) - (debt.head?.line ?? 0));
  for (const file of new Set(files)) {
    const options = { ...settings.at(file).of(rule), max: -1 };
    const facts = measure(settings, file, workspace.read(file) ?? "", {
      ...rule.focus(options),
      knownHandlers: [debt.subject ?? ""],
    });
    const namesakes = rule
      .debts(facts, options, file)
      .filter(({ subject, value }) => subject === debt.subject && (value ?? 0) <= goal);
    const [nearest] = namesakes.sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest.value;
  }
  return null;
}
