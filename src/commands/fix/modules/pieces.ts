import { complexity } from "../../../rules/complexity.js";
import type { Debt } from "../../../rules/rule.js";
import { cutFunction } from "../functions/index.js";
import { measure } from "../measure.js";
import type { Plan, Target, Task } from "../refactoring.js";
import type { Shortfall, Split } from "./split.js";

/** How many of the most complex functions are tried, and by what shares of their excess they are cut. */
const MOST_FUNCTIONS = 2;
const SHARES = [0.1, 0.25, 0.6, 1];

/**
 * Splits a file that is one long function or class, by cutting pieces out that can then leave. Only a function that is
 * over its own limit is cut, so that nothing is taken apart for the sake of the file's length alone.
 */
export function splitWithPieces(
  task: Task,
  shortfall: Shortfall,
  split: (task: Task) => Split | Shortfall,
): Split | undefined {
  const { file } = task;
  for (const target of cutsWorthTrying(task, shortfall.lines)) {
    const first = cutFunction.plans({ ...task, targets: [target] }).next();
    if (first.done) continue;
    const pieces = first.value.fixes.flatMap(({ created }) => created);
    const result = split({ ...task, workspace: task.workspace.with(first.value.changes) });
    if (!("plan" in result)) continue;

    const homeOf = (name: string | null): string =>
      result.groups.find(({ names }) => names.includes(name ?? ""))?.to ?? file;
    const placed = pieces.map((piece) => ({ ...piece, file: homeOf(piece.name) }));
    if (placed.every((piece) => piece.file === file)) continue;
    const modules = result.groups.map(({ to }) => ({ file: to, name: null }));
    const fixes: Plan["fixes"] = [{ target: task.targets[0], created: [...placed, ...modules] }];
    return { ...result, plan: { ...result.plan, fixes } };
  }
  return undefined;
}

/** None where the file is so far over that pieces of its functions could hardly make up for it. */
function cutsWorthTrying({ file, workspace, settings }: Task, missing: number): Target[] {
  const text = workspace.read(file) ?? "";
  const rule = settings.rules.find(({ name }) => name === complexity.name);
  if (rule?.kind !== "file" || settings.at(file).of(rule).level === "off") return [];
  const lengthOf = ({ spans = [] }: Debt): number => spans.flatMap((span) => text.slice(...span).split("\n")).length;
  return rule
    .debts(measure(settings, file, text), settings.at(file).of(rule), file, settings.version)
    .filter((debt) => lengthOf(debt) > missing * 2)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0))
    .slice(0, MOST_FUNCTIONS)
    .flatMap((debt) => {
      const value = debt.value ?? 0;
      const goals = new Set(SHARES.map((share) => value - Math.ceil((value - (debt.limit ?? 0)) * share)));
      return [...goals].map((each) => ({ rule: rule.name, debt, goal: each }));
    });
}
