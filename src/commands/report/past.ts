import { commitOf } from "../../project/git/repository.js";
import type { Project } from "../../project/project.js";
import type { KnownRule } from "../../rules/index.js";
import { churnOf, type Churn } from "./churn.js";
import { log } from "../../project/git/log.js";
import { MAINLINE } from "./configs.js";
import type { DebtReport, Moment } from "./model.js";
import { momentOf } from "./snapshots.js";
import { versionsOf, type BaselineVersion } from "./versions.js";

/** What git knows. */
export interface ReportHistory extends Pick<DebtReport, "head" | "history"> {
  /** It has every rule that runs today, and those that ran before. */
  versions: Map<KnownRule, BaselineVersion[]>;
  churn: Churn;
}

export async function historyOf(project: Project, today: number): Promise<ReportHistory> {
  const { root, repository, settings } = project;
  const id = repository && (await commitOf(root, "HEAD"));
  const [head] = id ? await log(root, ["--no-walk", "--no-patch", "--no-renames", id]) : [];
  if (!repository || !head) {
    const versions = new Map(settings.rules.map((rule) => [rule, []]));
    return { head: null, history: "none", versions, churn: { changes: new Map(), renames: new Map() } };
  }
  const [versions, churn] = await Promise.all([versionsOf(repository, settings), churnOf(root, head, today)]);
  return { head: momentOf(head), history: repository.shallow ? "shallow" : "whole", versions, churn };
}

/** Every commit of the branch itself, oldest first. */
export async function mainlineOf(root: string): Promise<Moment[]> {
  return (await log(root, ["--no-patch", ...MAINLINE])).map(momentOf);
}
