import type { Plan, Plans, Refactoring, Task } from "../refactoring.js";
import { faultOf } from "./blame.js";
import type { Goal, CutOption } from "./choose.js";
import { faultsOf, isRough } from "./cost.js";
import { findCuts } from "./cuts/index.js";
import { MEASURED, readingOf, type GoalReading } from "./goals.js";
import { isGuess, namesFor } from "./names/index.js";
import { Obstacle } from "./obstacle.js";
import { piecesOf, type Piece } from "./piece.js";
import { reasonFor, type Refused } from "./reasons.js";
import { stepsFor } from "./steps.js";
import { subjectAt, type CutSubject } from "./subject.js";
import { isFunction } from "./tree.js";
import { favouringTwins } from "./twins.js";
import { editsFor } from "./write/index.js";
import { withInner, type WrittenStep } from "./write/step.js";

/** Each costs a type check. */
const MOST_PLANS = 4;

/** Cuts pieces out of a function or a handler, each into a named function or a private method. */
export const cutFunction: Refactoring = { rules: Object.keys(MEASURED), plans };

/** The stages: find the cuts, keep those that are safe, choose among them, name them, and write the edits. */
function* plans(task: Task): Plans {
  const reading = readingOf(task);
  if (!reading) return "Its code is not in this file.";
  const subject = subjectAt(task.workspace, task.file, reading.extent);
  const goal = goalOf(task, subject, reading);
  const found = findOptions(subject, reading);
  let { options } = found;
  for (let tried = 0; tried < MOST_PLANS; tried++) {
    const steps = stepsFor(subject, options, goal);
    if (!steps) return tried === 0 ? reasonFor(subject, goal, found.refused) : undefined;
    const plan = planOf(task, subject, steps, options);
    const isAtFault = faultOf(yield plan, steps.flatMap(withInner), task.file, task.workspace.with(plan.changes));
    options = options.filter(({ piece }) => !isAtFault(piece));
  }
  return undefined;
}

function goalOf({ targets: [target] }: Task, { unit, extent }: CutSubject, { measure }: GoalReading): Goal {
  const value = target.goal ?? measure.limit;
  const body = unit && isFunction(unit) ? unit.body : undefined;
  return {
    measure,
    value,
    span: body ? [body.getStart(), body.end] : extent,
    sparing: value > measure.limit,
  };
}

function findOptions(
  subject: CutSubject,
  { measure, others }: GoalReading,
): { options: CutOption[]; refused: Refused[] } {
  const options: CutOption[] = [];
  const refused: Refused[] = [];
  // The other rules count what stands in a nested function as well.
  const allowsClosure = measure.counts === "branches" && !measure.weighsNesting;
  for (const cut of findCuts(subject, measure)) {
    const isTooComplex = others.some((other) => other.hasMarksIn(cut.span) && other.alone(cut.span) > other.limit);
    const pieces = isTooComplex ? [] : piecesOf(subject, cut, allowsClosure);
    if (pieces instanceof Obstacle) refused.push({ cut, obstacle: pieces });
    else options.push(...pieces.flatMap((piece) => optionOf(subject, piece) ?? []));
  }
  return { options: favouringTwins(options), refused };
}

function optionOf(subject: CutSubject, piece: Piece): CutOption | undefined {
  const [name] = namesFor(subject, piece);
  return name && { piece, faults: faultsOf(subject, piece, name) };
}

function planOf(
  { file, targets: [target] }: Task,
  subject: CutSubject,
  steps: readonly WrittenStep[],
  options: readonly CutOption[],
): Plan {
  const rough = new Set(options.filter(({ faults }) => isRough(faults)).map(({ piece }) => piece));
  const created = steps
    .flatMap(withInner)
    .filter(({ isRepeat }) => !isRepeat)
    .map(({ name, piece }) => ({
      file,
      name: name.text,
      isGuess: isGuess(name),
      isRough: rough.has(piece),
      span: piece.cut.span,
    }));
  return { changes: new Map([[file, editsFor(subject, steps)]]), fixes: [{ target, created }] };
}
