import { messageOf, Refusal } from "../../refusal.js";
import { shareCycle } from "./imports/graph.js";
import { unlessMisread } from "./misreading.js";
import { withRoom } from "./room.js";
import type { Plan, Plans, Refactoring, Rejection, Target, Task } from "./refactoring.js";
import { stateOf, type State } from "./state.js";
import { verify, type Proposal } from "./verify/verify.js";
import type { Workspace } from "./workspace/workspace.js";

export interface Attempted {
  state: State;
  /** Those that were kept. */
  plans: Plan[];
  skipped: { target: Target; reason: string }[];
}

/** A task that is being tried. */
interface Trial {
  task: Task;
  plans: Plans;
  rejections: Rejection[];
}

/** Tries the plans of each task until one is verified. A task whose plan interferes with another's waits for a later round. */
export async function attempt(before: State, refactoring: Refactoring, tasks: readonly Task[]): Promise<Attempted> {
  const kept: Plan[] = [];
  const skipped: Attempted["skipped"] = [];
  let state: State | undefined = before;
  let trials = tasks.map((task): Trial => ({
    task,
    plans: unlessMisread(task, withRoom(refactoring, task)),
    rejections: [],
  }));
  while (trials.length > 0) {
    const proposals: (Proposal & Trial)[] = [];
    for (const trial of trials) {
      const plan = nextPlan(trial);
      const others = [...kept, ...proposals.map((each) => each.plan)];
      if (typeof plan === "string") skipped.push(...trial.task.targets.map((target) => ({ target, reason: plan })));
      else if (Array.isArray(plan)) skipped.push(...plan);
      else if (!others.some((other) => interfere(plan, other, before.workspace))) proposals.push({ ...trial, plan });
    }
    if (proposals.length === 0) break;

    const after = await applied(before, [...kept, ...proposals.map(({ plan }) => plan)]);
    const rejections = await verify(before, after, proposals);
    for (const proposal of proposals) {
      const rejection = rejections.get(proposal);
      if (rejection) proposal.rejections.push(rejection);
      else kept.push(proposal.plan);
    }
    trials = proposals.filter((proposal) => rejections.has(proposal));
    state = trials.length === 0 ? after : undefined;
  }
  state ??= kept.length === 0 ? before : await applied(before, kept);
  return { state, plans: kept, skipped: [...skipped, ...kept.flatMap((plan) => plan.skipped ?? [])] };
}

/** The next plan, or the reason for the skip. A fault in planning one task does not cost the work on the others. */
function nextPlan({ task, plans, rejections }: Trial): Plan | string | Attempted["skipped"] {
  try {
    const last = rejections.at(-1);
    const step = last ? plans.next(last) : plans.next();
    if (step.done) return step.value?.length ? step.value : (rejections[0]?.reason ?? "No refactoring was found.");
    // Edits that overlap throw here, where their task is known.
    task.workspace.with(step.value.changes);
    return step.value;
  } catch (error) {
    if (error instanceof Refusal || process.env.RATCHETLINT_DEBUG) throw error;
    return `Planning failed, which was not foreseen (${messageOf(error)}). Please report it.`;
  }
}

/** In one cycle, two plans that move code to new modules might each count on an import that the other drops. */
function interfere(one: Plan, other: Plan, workspace: Workspace): boolean {
  const files = [...one.changes.keys()];
  const others = [...other.changes.keys()];
  if (files.some((file) => others.includes(file))) return true;
  const bothMove = [files, others].every((each) => each.some((file) => !workspace.has(file)));
  return bothMove && files.some((file) => others.some((each) => shareCycle(workspace, file, each)));
}

function applied(state: State, plans: readonly Plan[]): Promise<State> {
  return stateOf(state, state.workspace.with(new Map(plans.flatMap(({ changes }) => [...changes]))));
}
