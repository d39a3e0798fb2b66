import type { Project } from "../../project/project.js";
import type { Debt } from "../../rules/rule.js";
import type { Span } from "../../syntax/facts.js";
import { attempt } from "./attempt.js";
import type { Target } from "./refactoring.js";
import { refactoringFor } from "./refactorings.js";
import { fixesOf } from "./results.js";
import { firstState } from "./state.js";
import { whyOutOfReach } from "./targets.js";

/** What `fix` would make of a debt, or why it would skip it. */
export type Preview = { after: number | null; pieces: PreviewedPiece[] } | { reason: string };

/** A function that would be cut out, or a declaration that would move. */
export interface PreviewedPiece {
  /** Null for a module as a whole. */
  name: string | null;
  /** Where it would stand. */
  file: string;
  /** Where it stands today, if the refactoring can tell. */
  lines: [first: number, last: number][];
}

/** Plans and verifies as `fix` does, and writes nothing. The debt's file must be among those that are selected. */
export async function previewFix(project: Project, rule: string, debt: Debt, goal = debt.limit): Promise<Preview> {
  const target: Target = { rule, debt, goal };
  const refactoring = refactoringFor(rule);
  const outOfReach = whyOutOfReach(target, project);
  if (outOfReach !== undefined || !refactoring) return { reason: outOfReach ?? "" };

  const first = await firstState(project, undefined);
  const { workspace } = first;
  const { file } = debt;
  const { state, plans, skipped } = await attempt(first, refactoring, [
    { file, targets: [target], workspace, settings: project.settings, to: undefined },
  ]);
  const [plan] = plans;
  if (!plan) return { reason: skipped[0]?.reason ?? "" };

  const lineAt = (offset: number): number => (workspace.read(file) ?? "").slice(0, offset).split("\n").length;
  const linesOf = ([start, end]: Span): PreviewedPiece["lines"][number] => [lineAt(start), lineAt(end - 1)];
  const pieces = plan.fixes
    .flatMap(({ created }) => created)
    .map(({ name, file, span, spans = [] }) => ({ name, file, lines: (span ? [span] : spans).map(linesOf) }));
  return { after: fixesOf(plan, first, state)[0]?.after ?? null, pieces };
}
