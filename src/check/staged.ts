import type { Repository } from "../project/git/repository.js";
import { stagedParents } from "../project/git/staged.js";
import type { Project } from "../project/project.js";
import { keyOf } from "../ratchets/entry.js";
import type { Finding } from "../ratchets/finding.js";
import { reportOf } from "../ratchets/report.js";
import { checkProject } from "./check.js";
import type { Outcome } from "./outcome.js";
import type { Leniency } from "./verdict.js";

/** Judges the index as the commit that it would become. The first has nothing to go by but its baselines. */
export async function checkStaged(project: Project, leniency: Leniency): Promise<Outcome> {
  const [head, ...merged] = await stagedParents(project.repository as Repository);
  let outcome = await checkProject(project, { ...leniency, base: head });
  for (const base of merged) {
    if (!outcome.report.ok) outcome = sharedErrors(outcome, await checkProject(project, { ...leniency, base }));
  }
  return outcome;
}

/** A merge is to blame only for what is worse than in each of its parents. */
function sharedErrors(outcome: Outcome, other: Outcome): Outcome {
  // What is said of the config depends on the parent that it is compared with.
  const nameOf = (finding: Finding): string =>
    finding.rule === "config" ? finding.file : `${finding.rule}\0${keyOf(finding)}`;
  const errors = new Set(other.report.findings.filter(({ severity }) => severity === "error").map(nameOf));
  const { findings, files, notices } = outcome.report;
  const shared = findings.filter((finding) => finding.severity !== "error" || errors.has(nameOf(finding)));
  return { ...outcome, report: reportOf(shared, files, notices) };
}
