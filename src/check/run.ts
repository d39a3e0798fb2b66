import { openBaseCommit } from "../project/git/merge-base.js";
import { requireFiles, withEdits, withProject, type OpenOptions, type Project } from "../project/project.js";
import { checkProject } from "./check.js";
import type { Outcome } from "./outcome.js";
import type { Recorded } from "./record.js";
import type { Leniency } from "./verdict.js";

export interface CheckRequest extends OpenOptions, Leniency {
  base?: string;
  update?: boolean;
}

export interface CheckResult extends Outcome {
  project: Project;
  /** What `update` wrote. */
  recorded: Recorded | undefined;
}

/** Opens a project, tightens its baselines if asked to, and checks it. */
export async function runCheck(request: CheckRequest): Promise<CheckResult> {
  const { root, stale, allowLoosening } = request;
  // git looks for the base while it lists the working tree. A failure waits its turn, but comes before any write.
  const opening = request.base === undefined ? undefined : openBaseCommit(root, request.base);
  opening?.catch(() => undefined);
  return withProject(request, async (project) => {
    const base = await opening;
    requireFiles(project);
    const recorded = request.update ? await (await import("./update.js")).update(project) : undefined;
    // The tree was listed before the update, and would take the baselines for unchanged.
    const updated = recorded ? withEdits(project, recorded.texts) : project;
    const outcome = request.staged
      ? await (await import("./staged.js")).checkStaged(project, { stale, allowLoosening })
      : await checkProject(updated, { base, stale, allowLoosening });
    return { ...outcome, project, recorded };
  });
}
