import { checkProject } from "../../check/check.js";
import type { Outcome } from "../../check/outcome.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import { withEdits, type Project } from "../../project/project.js";
import { Workspace } from "./workspace/workspace.js";

/** The project after some plans, in memory, with what a check says of it. */
export interface State {
  /** The project as it is on the disk. */
  original: Project;
  base: BaseCommit | undefined;
  workspace: Workspace;
  /** With the edits laid over it. Every edited file is selected, wherever it is. */
  project: Project;
  outcome: Outcome;
}

export function firstState(original: Project, base: BaseCommit | undefined): Promise<State> {
  return stateOf({ original, base }, Workspace.of(original.root, original.tree, original.repository?.prefix));
}

export async function stateOf(
  { original, base }: Pick<State, "original" | "base">,
  workspace: Workspace,
): Promise<State> {
  const { texts } = workspace;
  const { selection } = original;
  const has = (file: string): boolean => selection.has(file) || texts.has(file);
  const project = texts.size === 0 ? original : { ...withEdits(original, texts), selection: { ...selection, has } };
  return { original, base, workspace, project, outcome: await checkProject(project, { base }) };
}
