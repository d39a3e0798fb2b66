import type { Settings } from "../../project/config/settings.js";
import { watchedBaseline } from "../../project/editor/watched.js";
import type { Finding } from "../../ratchets/finding.js";
import { Refusal } from "../../refusal.js";
import { inlineCases } from "../../rules/inline-cases.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { Facts, Focus } from "../../syntax/facts.js";

// An editor's check sees one file, and cannot follow the links of the others.

/** What another file makes a handler is known from the baseline. */
export function focusOfOne(root: string, file: string, settings: Settings): Focus {
  const { focus } = settings.at(file);
  const baseline = settings.version < 2 ? undefined : watchedBaseline(root, thinExecute, settings);
  if (!baseline || baseline instanceof Refusal) return focus;
  return { ...focus, knownHandlers: baseline(file).entries.flatMap(({ subject }) => subject ?? []) };
}

/** False for a finding that may only be due to a label or a dispatcher that another file would explain. */
export function holdsAlone({ rule, status, subject }: Finding, facts: Facts, { version }: Focus): boolean {
  if (version < 2 || subject === null || (rule !== inlineCases.name && rule !== thinExecute.name)) return true;
  const { importedLabels = [], otherLabels = [] } = facts;
  if (status !== "stale") return !importedLabels.some(([source]) => source === subject);
  return importedLabels.length === 0 && !otherLabels.includes(subject);
}
