import type { Outcome } from "../../check/outcome.js";
import { suggestName } from "../../nearest.js";
import type { Project } from "../../project/project.js";
import type { Finding } from "../../ratchets/finding.js";
import { Refusal } from "../../refusal.js";
import { matches, matchesAny } from "../../registry/wildcards.js";
import { inlineCases } from "../../rules/inline-cases.js";
import type { Debt } from "../../rules/rule.js";
import { languageOf } from "../../syntax/languages.js";
import type { Target } from "./refactoring.js";
import { refactoringFor } from "./refactorings.js";
import { whyUnwritable } from "./write/bytes.js";

/** Which debts the flags ask for. */
export interface Choice {
  /** Frozen debts too, and down to the limit. */
  all?: boolean | undefined;
  rules?: readonly string[] | undefined;
  /** Patterns for the inline cases to move. With these, nothing else is chosen. */
  tools?: readonly string[] | undefined;
}

/** The debts to pay off. One that grew comes twice under `all`: for the limit, and failing that for its entry. */
export function targetsOf({ grounds }: Outcome, { all = false, rules, tools }: Choice): Target[] {
  return [...grounds].flatMap(([finding, { match }]) => {
    const { rule } = finding;
    const { debt } = match;
    if (!debt || (rules && !rules.some((name) => rule === name || rule.startsWith(`${name}/`)))) return [];
    if (tools)
      return rule === inlineCases.name && matchesAny(tools, debt.subject ?? "") ? [{ rule, debt, goal: null }] : [];
    const goals = new Set([...(all ? [debt.limit] : []), ...goalsToPass(finding, debt)]);
    return [...goals].map((goal) => ({ rule, debt, goal }));
  });
}

/** The value at which a finding is no longer an error, or nothing where it is none. */
function goalsToPass({ status, allowed }: Finding, { value, limit }: Debt): (number | null)[] {
  if (status === "new" || status === "expired") return [limit];
  if (status !== "grew" && status !== "loosened") return [];
  if (value === null || allowed === null) return [limit];
  return value > allowed ? [Math.max(allowed, limit ?? 0)] : [];
}

/** A mistyped pattern would otherwise pass for work that is done. */
export function requireTools(outcome: Outcome, patterns: readonly string[]): void {
  const names = targetsOf(outcome, { tools: ["*"] }).map(({ debt }) => debt.subject ?? "");
  const dead = patterns.find((pattern) => !names.some((name) => matches(pattern, name)));
  if (dead === undefined) return;
  const remedy =
    names.length === 0 ? "No dispatcher here handles a tool inline." : suggestName(dead, [...new Set(names)]);
  throw new Refusal(`--tool "${dead}" matches no inline case.\n${remedy}`);
}

/** Why no refactoring is even tried. */
export function whyOutOfReach({ rule, debt: { file } }: Target, original: Project): string | undefined {
  const language = languageOf(file)?.name;
  if (rule === "parse-error") return "The file has to parse before it can be refactored.";
  if (rule.includes("/")) return "It is another linter's finding, and that linter may have a fix for it.";
  if (language === "go") return 'Go is not refactored. In an editor, gopls offers "Extract function".';
  if (!refactoringFor(rule)) return `There is no refactoring for ${rule}: its help says what to change.`;
  if (language !== "javascript") return "A component's script is not refactored, since its template uses its names.";
  if (file.includes("\\")) return "TypeScript takes the backslash in its name for the end of a folder's.";
  return whyUnwritable(original, file);
}
