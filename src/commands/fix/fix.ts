import { checkProject } from "../../check/check.js";
import type { CheckResult } from "../../check/run.js";
import { openBaseCommit } from "../../project/git/merge-base.js";
import { requireFiles, withProject, type OpenOptions } from "../../project/project.js";
import { inlineCases } from "../../rules/inline-cases.js";
import { requireEnabled } from "../init/init.js";
import type { FixReport } from "./report.js";
import { refactor, type RoundOptions } from "./rounds.js";
import { firstState } from "./state.js";
import { requireTools } from "./targets.js";
import { write, type Written } from "./write/write.js";

export interface FixRequest extends OpenOptions, RoundOptions {
  base?: string | undefined;
  dryRun?: boolean | undefined;
}

/** The check of what is left, with what was done. */
export interface FixResult extends CheckResult, Pick<Written, "savedAt"> {
  report: FixReport;
  hints: string[];
}

/** The stages of a fix. Only the last but one writes. */
export function runFix(request: FixRequest): Promise<FixResult> {
  const { root, dryRun = false } = request;
  return withProject(request, async (original) => {
    const base = request.base === undefined ? undefined : await openBaseCommit(root, request.base);
    requireFiles(original);
    requireEnabled(original, request.rules ?? []);
    const first = await firstState(original, base);
    requireTools(first.outcome, request.tools ?? []);
    // In rounds: choose debts (targets.ts), plan (refactorings.ts), edit in memory and verify (attempt.ts).
    const { state, fixes, skipped, hints } = await refactor(first, request);
    const { project, recorded, patch, savedAt } = await write(state, dryRun);
    const left = recorded.paths.length === 0 ? state.outcome : await checkProject(project, { base });
    const report = { ...left.report, fixes, skipped, ...(dryRun && { patch }) };
    return { ...left, report, project, recorded, savedAt, hints: [...hints, ...hintsOnTo(request, report)] };
  });
}

function hintsOnTo({ to }: FixRequest, { fixes, skipped }: FixReport): string[] {
  if (to === undefined || [...fixes, ...skipped].some(({ rule }) => rule === inlineCases.name)) return [];
  return [
    `No inline case was chosen, so none moves to ${to}.\nChoose frozen ones with --tool <pattern>, or with --all.`,
  ];
}
