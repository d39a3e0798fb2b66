import { splitModule } from "./modules/index.js";
import type { Plan, Plans, Refactoring, Rejection, Task } from "./refactoring.js";

/** A refactoring's plans. One that makes its file too long is offered again, with declarations moved out to make room. */
export function* withRoom(refactoring: Refactoring, task: Task): Plans {
  const plans = refactoring.plans(task);
  let step = plans.next();
  let firstReason: string | undefined;
  while (!step.done) {
    const rejection = yield step.value;
    const { lengthened } = rejection;
    const why = lengthened && (yield* shortened(step.value, lengthened));
    const reason = why === undefined ? rejection.reason : `${rejection.reason} ${why}`;
    firstReason ??= reason;
    step = plans.next({ ...rejection, reason });
  }
  return step.value ?? firstReason;
}

function* shortened(plan: Plan, task: Task): Generator<Plan, string, Rejection> {
  const moves = splitModule.plans(task);
  let reason = "";
  let step = moves.next();
  while (!step.done) {
    const rejection = yield followedBy(plan, step.value, task);
    reason ||= rejection.reason;
    step = moves.next(rejection);
  }
  return typeof step.value === "string" ? step.value : reason;
}

function followedBy(plan: Plan, move: Plan, { workspace }: Task): Plan {
  const after = workspace.with(move.changes);
  const files = [...plan.changes.keys(), ...move.changes.keys()];
  const modules = move.fixes.flatMap(({ created }) => created.map(({ file }) => ({ file, name: null })));
  // A piece may be among what was moved out.
  const homeOf = (name: string | null): string | undefined =>
    modules.find(({ file }) => name !== null && after.read(file)?.includes(`function ${name}(`))?.file;
  const fixes = plan.fixes.map(({ target, created }, index) => {
    const pieces = created.map((piece) => ({ ...piece, file: homeOf(piece.name) ?? piece.file }));
    return { target, created: index === 0 ? [...pieces, ...modules] : pieces };
  });
  return { ...plan, fixes, changes: new Map(files.map((file) => [file, after.read(file) ?? ""])) };
}
