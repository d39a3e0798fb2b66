import type { Outcome } from "../../check/outcome.js";
import type { Project } from "../../project/project.js";
import type { Cuts, Measurement } from "./model.js";

/** What `fix` would do to a measurement that is a debt. Only then is the compiler loaded. */
export async function cutsFor(
  project: Project,
  outcome: Outcome,
  { rule, finding }: Measurement,
): Promise<Cuts | undefined> {
  const debt = finding && outcome.grounds.get(finding)?.match.debt;
  if (!debt) return undefined;
  const { previewFix } = await import("../fix/preview.js");
  const { targetsOf } = await import("../fix/targets.js");
  const failing = targetsOf(outcome, {}).find((target) => target.debt === debt);
  return { ...(await previewFix(project, rule, debt, failing?.goal)), needsAll: failing === undefined };
}
