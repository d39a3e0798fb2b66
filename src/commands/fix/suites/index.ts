import { count } from "../../../plain.js";
import { isTestFile } from "../../../syntax/languages.js";
import { measure } from "../measure.js";
import { planOfMoves, type NewFile } from "../modules/plan.js";
import type { Plan, Rejection, Task } from "../refactoring.js";
import type { Workspace } from "../workspace/workspace.js";
import { ranked } from "./choose.js";
import { hazardsOf, whyUndivided } from "./hazards.js";
import { pathFor } from "./names.js";
import { definesTests } from "./outline.js";
import { surveyOf } from "./survey.js";
import { divided } from "./write.js";

/** Each further try leaves out the tests that the last one moved, and compiles the project again. */
const MOST_TRIES = 3;

/** Suites that have left. */
interface Step extends NewFile {
  workspace: Workspace;
}

export const hasSuites = ({ file, workspace }: Task): boolean =>
  isTestFile(file, 2) && workspace.summary(file, definesTests);

/** Moves suites of a long test file to new test files beside it. It returns the reason for the skip. */
export function* divideSuites(task: Task): Generator<Plan, string, Rejection> {
  const refused = new Set<string>();
  let reason: string | undefined;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const steps = stepsToGoal(task, refused);
    if (typeof steps === "string") return reason ?? steps;
    const rejection = yield planOfMoves(task, steps.at(-1)?.workspace ?? task.workspace, steps);
    reason ??= rejection.reason;
    const blamed = steps.filter(({ to }) => rejection.diagnostics.some(({ file }) => file === to));
    for (const text of (blamed.length > 0 ? blamed : steps).flatMap(({ texts }) => texts)) refused.add(text);
  }
  return reason ?? "";
}

function stepsToGoal(task: Task, refused: ReadonlySet<string>): Step[] | string {
  const steps: Step[] = [];
  let { workspace } = task;
  while (linesIn(task, workspace.read(task.file)) > (task.targets[0].goal ?? 0)) {
    const step = bestStep({ ...task, workspace }, refused);
    if (typeof step === "string") {
      return steps.length === 0
        ? step
        : `Too few of its tests can leave. After ${count(steps.length, "new file")}: ${step}`;
    }
    steps.push(step);
    workspace = step.workspace;
  }
  return steps;
}

const linesIn = ({ settings, file }: Task, text = ""): number => measure(settings, file, text).lines ?? 0;

function bestStep(task: Task, refused: ReadonlySet<string>): Step | string {
  const { file, workspace } = task;
  const [{ goal, debt }] = task.targets;
  const survey = surveyOf(workspace.open(file));
  let obstacle = whyUndivided(survey, workspace);
  if (obstacle !== undefined) return obstacle;

  const sizes = { file: linesIn(task, workspace.read(file)), goal: goal ?? 0, limit: debt.limit ?? 0 };
  const offset = linesIn(task);
  const hazardOf = hazardsOf(survey, workspace);
  for (const division of ranked(survey, sizes, (text) => linesIn(task, text) - offset)) {
    const texts = division.run.map(({ statement }) => statement.getText());
    if (texts.some((text) => refused.has(text))) continue;
    const hazard = hazardOf(division);
    const to = hazard === undefined ? pathFor(workspace, file, division.run) : undefined;
    obstacle ??= hazard ?? (to === undefined ? "No name was found that its runner would pick up." : undefined);
    if (to === undefined) continue;
    const after = divided(workspace, survey, division, to);
    if (after && linesIn(task, after.read(to)) <= sizes.limit) return { to, texts, workspace: after };
  }
  return obstacle ?? "None of its suites or tests would fit in a new file, with the set-up that it needs.";
}
