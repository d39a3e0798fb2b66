import type { StaleLevel } from "../ratchets/verdicts.js";
import { checkTree, type Outcome } from "./check.js";
import { openBaseCommit } from "../project/git/merge-base.js";
import { requireFiles, withProject, type OpenOptions, type Project } from "../project/project.js";
import type { Recorded } from "./update.js";

export interface CheckRequest extends OpenOptions {
  base?: string;
  allowLoosening?: boolean;
  stale?: StaleLevel;
  update?: boolean;
}

export interface CheckResult extends Outcome {
  project: Project;
  /** What `update` wrote. */
  recorded: Recorded | undefined;
}

/** The stages of a check, in order. Each optional one is loaded only when it is asked for. */
export async function runCheck(request: CheckRequest): Promise<CheckResult> {
  const { root, base, stale, allowLoosening = false } = request;
  // git looks for the base while it lists the working tree. A failure waits its turn, but comes before any write.
  const opening = base === undefined ? undefined : openBaseCommit(root, base);
  opening?.catch(() => undefined);
  return withProject(request, async (project) => {
    const baseCommit = await opening;
    requireFiles(project);
    const recorded = request.update ? await (await import("./update.js")).update(project) : undefined;
    const outcome = baseCommit
      ? await (await import("./change/judge.js")).checkChange(project, baseCommit, { allowLoosening, stale })
      : await checkTree(project, stale);
    return { ...outcome, project, recorded };
  });
}
