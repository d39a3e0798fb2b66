import { byCodePoint, groupBy } from "../../collections.js";
import { keyOf } from "../../ratchets/entry.js";
import { attempt } from "./attempt.js";
import { shareCycle } from "./imports/graph.js";
import type { Plan, Refactoring, Target, Task } from "./refactoring.js";
import { REFACTORINGS } from "./refactorings.js";
import type { Fix, Skip } from "./report.js";
import { fixesOf, hintsOf } from "./results.js";
import type { State } from "./state.js";
import { targetsOf, whyOutOfReach, type Choice } from "./targets.js";
import type { Workspace } from "./workspace/workspace.js";

export interface Refactored {
  state: State;
  fixes: Fix[];
  skipped: Skip[];
  hints: string[];
}

export interface RoundOptions extends Choice {
  to?: string | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** The files of a round share one type checker. More of them would save little time, and cost memory. */
const FILES_PER_ROUND = 24;

/** Why each target was left, and the text that its file had then. */
type Reasons = Map<string, { reason: string; text: string | undefined }>;

/** The value tells functions of one name apart. A file is the same debt at any length. */
const idOf = ({ rule, debt, goal }: Target): string =>
  [rule, keyOf(debt), debt.subject === null ? null : debt.value, goal].join("\0");

/**
 * Takes one task from each of some files, keeps the plans that are verified, checks the result, and chooses again. A
 * skip holds only for the text that it was made on. So its lines are right in the end, and a second run finds nothing.
 */
export async function refactor(first: State, options: RoundOptions): Promise<Refactored> {
  const reasons: Reasons = new Map();
  const fixes: Fix[] = [];
  const kept: Plan[] = [];
  let state = first;
  for (;;) {
    const targets = targetsOf(state.outcome, options);
    const open = openAmong(targets, state, reasons);
    const round = nextRound(open, state, options.to);
    if (!round) return { state, fixes, skipped: skipsOf(targets, reasons), hints: hintsOf(kept) };
    options.onProgress?.(fixes.length, fixes.length + open.length);

    const result = await attempt(state, round.refactoring, round.tasks);
    for (const { target, reason } of result.skipped) {
      reasons.set(idOf(target), { reason, text: state.workspace.read(target.debt.file) });
    }
    for (const plan of result.plans) fixes.push(...fixesOf(plan, state, result.state));
    kept.push(...result.plans);
    if (result.state !== state) state.workspace.release();
    state = result.state;
  }
}

/** Those that were never tried, and only when there are none, those whose file has changed since. */
function openAmong(targets: readonly Target[], { original, workspace }: State, reasons: Reasons): Target[] {
  const untried = targets.filter((target) => !reasons.has(idOf(target)));
  for (const target of untried) {
    const reason = whyOutOfReach(target, original);
    if (reason !== undefined) reasons.set(idOf(target), { reason, text: undefined });
  }
  const open = untried.filter((target) => !reasons.has(idOf(target)));
  if (open.length > 0) return open;
  return targets.filter((target) => {
    const text = reasons.get(idOf(target))?.text;
    return text !== undefined && text !== workspace.read(target.debt.file);
  });
}

function nextRound(
  open: readonly Target[],
  { workspace, project: { settings } }: State,
  to: string | undefined,
): { refactoring: Refactoring; tasks: Task[] } | undefined {
  // One package is finished before the next, since each has a program of its own.
  const [tsconfig] = open
    .map(({ debt }) => debt.file)
    .sort()
    .map((file) => workspace.tsconfigOf(file));
  const near = open.filter(({ debt }) => workspace.tsconfigOf(debt.file) === tsconfig);
  const refactoring = REFACTORINGS.find(({ rules }) => near.some(({ rule }) => rules.includes(rule)));
  if (!refactoring) return undefined;
  workspace.expect(near.map(({ debt }) => debt.file));

  const own = near.filter(({ rule }) => refactoring.rules.includes(rule));
  const tasks = filesFor(refactoring, own, workspace).map((file): Task => {
    const here = own.filter(({ debt }) => debt.file === file);
    const targets = refactoring.together ? here : here.toSorted(innerFirst(refactoring)).slice(0, 1);
    return { file, targets: targets as Task["targets"], workspace, settings, to };
  });
  return { refactoring, tasks };
}

/** Those that need the most rounds go first, or they would be left to have the last ones to themselves. */
function filesFor(refactoring: Refactoring, targets: readonly Target[], workspace: Workspace): string[] {
  const { together, filesPerRound = together ? 1 : FILES_PER_ROUND, movesImports } = refactoring;
  const waiting = [...groupBy(targets, ({ debt }) => debt.file)].sort(
    ([one, ones], [other, others]) => others.length - ones.length || byCodePoint(one, other),
  );
  const files: string[] = [];
  for (const [file] of waiting) {
    if (files.length === filesPerRound) break;
    if (!movesImports || !files.some((other) => shareCycle(workspace, file, other))) files.push(file);
  }
  return files;
}

/** By rule, and then from the end of the file, which takes a function before the one around it. */
function innerFirst({ rules }: Refactoring): (a: Target, b: Target) => number {
  return (a, b) =>
    rules.indexOf(a.rule) - rules.indexOf(b.rule) ||
    (b.debt.head?.line ?? 0) - (a.debt.head?.line ?? 0) ||
    (b.debt.head?.column ?? 0) - (a.debt.head?.column ?? 0);
}

/** One for each debt, with the reason of its easiest goal. */
function skipsOf(targets: readonly Target[], reasons: Reasons): Skip[] {
  return [...new Map(targets.map((target) => [target.debt, target])).values()].map((target) => {
    const { file, subject } = target.debt;
    return { rule: target.rule, file, subject, reason: reasons.get(idOf(target))?.reason ?? "" };
  });
}
