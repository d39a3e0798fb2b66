import { inlineCases } from "../../../rules/inline-cases.js";
import { readTools } from "../../../syntax/js/tool-reading.js";
import { Obstacle } from "../functions/obstacle.js";
import type { Plan, Plans, Refactoring, Rejection, Target, Task } from "../refactoring.js";
import type { TypedModule } from "../workspace/workspace.js";
import { hintsOf } from "./hints.js";
import { decide, type Decided } from "./plan/decide.js";
import { Restraints } from "./plan/restraints.js";
import { dispatchersOf, type CaseArm, type Dispatcher } from "./read/dispatcher.js";
import { readServer } from "./read/server.js";
import { retreat } from "./retreat.js";
import { changesOf, type Changes } from "./write/changes.js";

/** Turns a dispatcher's cases into the handlers of packs. `read` looks, `plan` decides, and `write` makes the text. */
export const moveToPacks: Refactoring = { rules: [inlineCases.name], together: true, plans };

/** Each attempt is compiled, and each one that is rejected gives something up. */
const MOST_ATTEMPTS = 12;

const LOAD_ORDER: Rejection = { reason: "Modules that have effects would load in another order.", diagnostics: [] };

function* plans(task: Task): Plans {
  const { workspace, targets, to } = task;
  const module = workspace.open(task.file);
  const armsOf = ({ arms }: Dispatcher): CaseArm[] => arms.filter((arm) => targetsOf(arm, targets).length > 0);
  const [dispatcher] = dispatchersIn(task, module).sort((a, b) => armsOf(b).length - armsOf(a).length);
  const arms = dispatcher ? armsOf(dispatcher) : [];
  if (!dispatcher || arms.length === 0)
    return "It is neither a `case` nor the branch of an `if` that tests for equality, in a function.";

  const restraints = new Restraints();
  const skips = (rest: string): NonNullable<Plan["skipped"]> =>
    arms.flatMap((arm) => {
      const reason = restraints.skipped.get(arm) ?? rest;
      return reason ? targetsOf(arm, targets).map((target) => ({ target, reason: sentence(reason) })) : [];
    });
  const server = readServer(task, module, dispatcher);
  if (server instanceof Obstacle) return skips(String(server));
  let reason = "";
  for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
    const decided = decide(server, arms, to, restraints);
    if (!decided) break;
    const changes = changesOf(decided.move, decided.written);
    const rejection = changes ? yield { ...planOf(decided, changes, task), skipped: skips("") } : LOAD_ORDER;
    reason = rejection.reason;
    if (!retreat(decided, rejection, workspace.with(changes ?? new Map()), restraints)) break;
  }
  return skips(reason);
}

function dispatchersIn({ settings }: Task, module: TypedModule): Dispatcher[] {
  const reading = readTools(module.file, module.source.text, settings.at(module.file).focus);
  const found = reading
    ?.dispatchers()
    .map(({ arms }) => arms.map(({ labels }) => labels.map(({ name, head: [at] }) => ({ name, at }))));
  return dispatchersOf(module, found ?? []);
}

/** By the place of the label, since a name may stand in two dispatchers of a file. */
function targetsOf({ head, holder }: CaseArm, targets: readonly Target[]): Target[] {
  const source = head.getSourceFile();
  return targets.filter(({ debt }) => {
    const at = debt.head ? source.getPositionOfLineAndCharacter(debt.head.line - 1, debt.head.column - 1) : -1;
    return head.getStart() <= at && at <= holder.getStart();
  });
}

function planOf({ move, written }: Decided, changes: Changes, { targets, to }: Task): Plan {
  const fixes = [...written.handlers].flatMap(([{ arm }, handler]) => {
    const created = [{ ...handler, span: [arm.head.getStart(), arm.holder.end] as const }];
    return targetsOf(arm, targets).map((target) => ({ target, created }));
  });
  return { changes, fixes, hints: hintsOf(move, to) };
}

/** A reason that is a clause, as the report wants it. One that starts with a path keeps its case. */
function sentence(reason: string): string {
  return reason.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/\.?$/, ".");
}
