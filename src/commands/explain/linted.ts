import { readBaselines } from "../../project/baselines/files.js";
import type { Project } from "../../project/project.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import { termsOf } from "../../ratchets/terms.js";
import { isLinter, reportedName } from "../../rules/linter.js";
import type { LinterEntry } from "./model.js";

/** What the linters' baselines hold for a file. No linter is run, so nothing more is known of them. */
export function linterEntriesOf(project: Project, file: string): LinterEntry[] {
  if (!project.settings.rules.some(isLinter)) return [];
  return readBaselines(project)
    .filter(({ rule }) => isLinter(rule))
    .flatMap(({ rule, entries }) => {
      const own = entries.filter((entry) => entry.file === file);
      return allowancesOf(own, []).map((allowance) => {
        const { reason, until, owner } = termsOf(allowance.reason);
        const { subject, detail, value } = allowance;
        return { rule: reportedName(rule, detail), subject, allowed: value ?? 1, reason, until, owner };
      });
    });
}
