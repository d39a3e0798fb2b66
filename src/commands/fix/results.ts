import type { Debt } from "../../rules/rule.js";
import { measure } from "./measure.js";
import type { Created, Plan, Target } from "./refactoring.js";
import type { Fix } from "./report.js";
import type { State } from "./state.js";

export function fixesOf(plan: Plan, before: State, after: State): Fix[] {
  return plan.fixes.map(({ target, created }) => ({
    rule: target.rule,
    file: target.debt.file,
    subject: target.debt.subject,
    before: target.debt.value,
    after: valueAfter(target, [target.debt.file, ...plan.changes.keys()], before, after),
    created: created.map(({ file, name }) => ({ file, name })),
  }));
}

/** What the plans leave to the reader. */
export function hintsOf(plans: readonly Plan[]): string[] {
  const fixes = plans.flatMap((plan) => plan.fixes);
  const guesses = new Set(fixes.flatMap(({ created }) => namesOf(created.filter(({ isGuess }) => isGuess))));
  const rough = fixes.flatMap(({ target, created }) => {
    const names = namesOf(created.filter(({ isRough }) => isRough));
    return names.length > 0 ? [`\n  ${target.debt.file}  ${names.join(", ")}`] : [];
  });
  return [
    ...new Set(plans.flatMap(({ hints = [] }) => hints)),
    ...(rough.length > 0
      ? [`These pieces are safe but rough, and no better cut was found. Read them with care:${rough.sort().join("")}`]
      : []),
    ...(guesses.size > 0 ? [`These names are only guesses:\n  ${[...guesses].join(", ")}`] : []),
  ];
}

const namesOf = (created: readonly Created[]): string[] => created.flatMap(({ name }) => name ?? []);

/** Among those of one name, it is known by its place in their order. */
function valueAfter(target: Target, files: readonly string[], before: State, after: State): number | null {
  const { debt, goal } = target;
  if (goal === null) return null;
  const isIt = ({ head }: Debt): boolean => head?.line === debt.head?.line && head?.column === debt.head?.column;
  const place = namesakesOf(target, debt.file, before).findIndex(isIt);
  const namesakes = [...new Set(files)].flatMap((file) => namesakesOf(target, file, after));
  const candidates = [namesakes[place] ?? [], ...namesakes].flat();
  return candidates.find(({ value }) => (value ?? 0) <= goal)?.value ?? null;
}

/** Within the limit nothing is a debt, so the rule is asked with a limit that nothing meets. */
function namesakesOf({ rule: name, debt }: Target, file: string, { project: { settings }, workspace }: State): Debt[] {
  const rule = settings.rules.find((each) => each.name === name);
  if (rule?.kind !== "file") return [];
  const options = { ...settings.at(file).of(rule), max: -1 };
  const focus = { ...rule.focus(options), knownHandlers: [debt.subject ?? ""] };
  const debts = rule.debts(measure(settings, file, workspace.read(file) ?? "", focus), options, file, settings.version);
  return debts.filter(({ subject }) => subject === debt.subject);
}
