import type { Entry } from "../../ratchets/entry.js";
import type { Finding } from "../../ratchets/finding.js";
import { inlineCases } from "../../rules/inline-cases.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { Facts, Focus } from "../../syntax/facts.js";

// An editor's check sees one file, and cannot follow the links of the others.

/** What another file makes a handler is known from the baseline: `frozen` are this file's entries for `thin-execute`. */
export function focusAlone(focus: Focus, frozen: readonly Entry[]): Focus {
  if (focus.version < 2 || frozen.length === 0) return focus;
  return { ...focus, knownHandlers: frozen.flatMap(({ subject }) => subject ?? []) };
}

/** False for a finding that may only be due to a label or a dispatcher that another file would explain. */
export function holdsAlone({ rule, status, subject }: Finding, facts: Facts, { version }: Focus): boolean {
  if (version < 2 || subject === null || (rule !== inlineCases.name && rule !== thinExecute.name)) return true;
  const { importedLabels = [], otherLabels = [] } = facts;
  if (status !== "stale") return !importedLabels.some(([source]) => source === subject);
  return importedLabels.length === 0 && !otherLabels.includes(subject);
}
