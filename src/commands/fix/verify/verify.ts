import type { Plan, Rejection, Task } from "../refactoring.js";
import type { State } from "../state.js";
import { noNewCycle } from "./cycles.js";
import { filesAreWritable } from "./files.js";
import { goalsAreReached, noRuleIsWorse } from "./rules.js";
import { noLineRunsOn } from "./run-ons.js";
import { noNewDiagnostic } from "./types.js";

export interface Proposal {
  task: Task;
  plan: Plan;
}

/** One thing that must hold of a plan. `after` may hold the plans for other files too. */
export type Guarantee = (proposal: Proposal, before: State, after: State) => Breach | Promise<Breach>;

type Breach = Rejection | string | undefined;

const GUARANTEES: readonly Guarantee[] = [
  filesAreWritable,
  noLineRunsOn,
  noNewDiagnostic,
  noNewCycle,
  goalsAreReached,
  noRuleIsWorse,
];

/** The proposals that may not be kept, each with the first guarantee that it breaks. */
export async function verify(
  before: State,
  after: State,
  proposals: readonly Proposal[],
): Promise<Map<Proposal, Rejection>> {
  after.workspace.expect(proposals.flatMap(({ plan }) => [...plan.changes.keys()]));
  const rejections = new Map<Proposal, Rejection>();
  for (const proposal of proposals) {
    for (const guarantee of GUARANTEES) {
      const broken = await guarantee(proposal, before, after);
      if (broken === undefined) continue;
      rejections.set(proposal, typeof broken === "string" ? { reason: broken, diagnostics: [] } : broken);
      break;
    }
  }
  return rejections;
}
