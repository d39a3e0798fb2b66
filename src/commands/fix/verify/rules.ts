import { LINES_PER_CUT } from "../../../ratchets/reshaping.js";
import type { Finding } from "../../../ratchets/finding.js";
import { measuresFiles } from "../../../rules/rule.js";
import type { Target, Task } from "../refactoring.js";
import type { State } from "../state.js";
import type { Guarantee } from "./verify.js";

/** The plan's own word is not taken for it. */
export const goalsAreReached: Guarantee = ({ plan }, before, after) => {
  const countOver = ({ rule, debt, goal }: Target, { outcome }: State): number =>
    [...outcome.grounds].filter(([finding, { match }]) => {
      const isIt = finding.rule === rule && finding.subject === debt.subject && plan.changes.has(finding.file);
      return isIt && match.debt && (goal === null || (match.debt.value ?? 0) > goal);
    }).length;
  const missed = plan.fixes.find(({ target }) => countOver(target, after) >= countOver(target, before))?.target;
  if (plan.fixes.length === 0) return "The refactoring would pay nothing off.";
  return missed && `${missed.debt.subject ?? "The file"} would still break ${missed.rule} after the refactoring.`;
};

export const noRuleIsWorse: Guarantee = ({ task, plan }, before, after) => {
  // A registry's findings may stand in any file.
  const concerns = (finding: Finding, { outcome }: State): boolean =>
    plan.changes.has(finding.file) || outcome.grounds.get(finding)?.rule.kind === "project";
  const failuresIn = (state: State): Finding[] => failuresOf(state).filter((finding) => concerns(finding, state));
  const isLength = (finding: Finding, { outcome } = after): boolean => {
    const rule = outcome.grounds.get(finding)?.rule;
    return finding.file === task.file && rule !== undefined && measuresFiles(rule);
  };
  // A file that is too long already has no entry to be `reshaped` from, and is allowed the same for each cut.
  const cuts = plan.fixes.flatMap(({ created }) => created).filter(({ name }) => name !== null).length;
  const allowed = failuresIn(before).map((finding) =>
    isLength(finding, before) ? { ...finding, value: (finding.value ?? 0) + cuts * LINES_PER_CUT } : finding,
  );
  const worse = notCoveredBy(allowed, failuresIn(after));
  const [first] = [...worse.filter((finding) => !isLength(finding)), ...worse];
  if (!first) return undefined;
  const reason = `It would make ${first.rule} worse in ${first.file}: ${first.message}`;
  const lengthened = isLength(first) ? shortening(first, task, before, after) : undefined;
  return { reason, diagnostics: [], findings: worse, lengthened };
};

function failuresOf({ outcome }: State): Finding[] {
  return [...outcome.grounds.keys()].filter(({ status }) => ["new", "grew", "loosened"].includes(status));
}

/** Each failure must be one that was there, perhaps under another name or in another file, and no higher. */
function notCoveredBy(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const open = new Set(before.toSorted((a, b) => (a.value ?? 0) - (b.value ?? 0)));
  const take = (finding: Finding, isSame: (old: Finding) => boolean): boolean => {
    const old = [...open].find(
      (each) => each.rule === finding.rule && (each.value ?? 0) >= (finding.value ?? 0) && isSame(each),
    );
    return old !== undefined && open.delete(old);
  };
  return after
    .filter((finding) => !take(finding, ({ file, subject }) => file === finding.file && subject === finding.subject))
    .filter((finding) => !take(finding, ({ subject }) => subject !== null));
}

/** The file has to get back to what passes, or to what it had where that did not pass either. */
function shortening(finding: Finding, task: Task, before: State, after: State): Task | undefined {
  const debt = after.outcome.grounds.get(finding)?.match.debt;
  const earlier = failuresOf(before).find(({ rule, file }) => rule === finding.rule && file === finding.file);
  const goal = Math.max(finding.limit ?? 0, finding.allowed ?? 0, earlier?.value ?? 0);
  return debt && { ...task, workspace: after.workspace, targets: [{ rule: finding.rule, debt, goal }] };
}
