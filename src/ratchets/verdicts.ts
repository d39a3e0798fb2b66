import type { Debt, Level } from "../rules/rule.js";
import { excessOf, fileOf, isWorse, standingOf, type Match } from "./compare.js";
import { sameKey, type Allowance, type Key } from "./entry.js";
import type { Finding, Severity } from "./finding.js";
import { isPast, reasonAt, termsOf } from "./terms.js";
import { crossesHardCap } from "./tighten.js";

const UPDATE_HELP = "Run `ratchetlint --update` and commit the baselines.";

export type StaleLevel = "error" | "warn";

/** How one rule's matches are judged. */
export interface Policy {
  staleLevel: StaleLevel;
  /** The rule that a finding about this debt or entry names. */
  ruleOf: (key: Key) => string;
  levelAt: (file: string) => Level;
  headroomAt: (file: string) => number;
}

/** A finding, with the match that it is about. */
export interface Judgement {
  match: Match;
  finding: Finding;
}

/** The finding for a match against the baseline. */
export function findingOf(match: Match, policy: Policy): Finding {
  const file = fileOf(match);
  const words = wordsFor(match);
  if (isExpired(match, policy)) {
    return describe(match, policy, { status: "expired", severity: errorAt(file, policy), ...expiry(match) });
  }
  if (isTolerated(match, policy)) {
    const message = `${words.message} That is within the headroom of ${policy.headroomAt(file)}.`;
    return describe(match, policy, { ...words, status: "grew", severity: "warning", message });
  }
  const status = standingOf(match);
  const isLenient = status === "stale" && policy.staleLevel === "warn";
  const severity = status === "frozen" ? "note" : isLenient ? "warning" : errorAt(file, policy);
  return describe(match, policy, { status, severity, ...words });
}

/** The severity of what would fail, under the rule's level in that file. */
export function errorAt(file: string, policy: Policy): Severity {
  return policy.levelAt(file) === "warn" ? "warning" : "error";
}

/** Whether a debt has grown, but by no more than its headroom. */
export function isTolerated(match: Match, policy: Pick<Policy, "headroomAt">): boolean {
  if (!match.debt || standingOf(match) !== "grew") return false;
  return excessOf(match) <= policy.headroomAt(match.debt.file) && !crossesHardCap(match.debt, match.allowance);
}

/** The last day on which a debt's entry holds. */
export function dueDateOf({ debt, allowance }: Match): string | null {
  return debt && allowance ? termsOf(reasonAt(debt.value, allowance)).until : null;
}

/** Growth that fails anyway is reported as growth. */
export function isExpired(match: Match, policy: Policy): boolean {
  return isPast(dueDateOf(match)) && (!isWorse(match) || isTolerated(match, policy));
}

export function describe(
  { debt, allowance }: Match,
  policy: Policy,
  { status, severity, message, help }: Pick<Finding, "status" | "severity" | "message" | "help">,
): Finding {
  const { file, subject, detail } = debt ?? allowance;
  const { value = null, limit = null, head = null } = debt ?? {};
  const hasMoved = debt && allowance && !sameKey(debt, allowance);
  return {
    rule: policy.ruleOf(debt ?? allowance),
    status,
    severity,
    file,
    ...positionOf(head),
    subject,
    detail,
    value,
    allowed: allowance?.value ?? null,
    limit,
    from: hasMoved ? { file: allowance.file, subject: allowance.subject } : null,
    ...acceptanceOf(allowance),
    message,
    help,
    ...occurrencesOf(debt, status),
  };
}

function occurrencesOf(debt: Debt | undefined, status: Finding["status"]): Pick<Finding, "occurrences"> {
  return debt?.occurrences && ["new", "grew", "loosened"].includes(status) ? { occurrences: debt.occurrences } : {};
}

export function acceptanceOf(allowance: Allowance | undefined): Pick<Finding, "reason" | "until" | "owner"> {
  const { reason, until, owner } = termsOf(allowance?.reason ?? null);
  return { reason, until, owner };
}

function positionOf(head: Debt["head"]): Pick<Finding, "line" | "column" | "endColumn"> {
  if (!head) return { line: null, column: null, endColumn: null };
  return { line: head.line, column: head.column, endColumn: head.column + head.length };
}

function wordsFor(match: Match): Pick<Finding, "message" | "help"> {
  if (!match.debt) return { message: paidOff(match.allowance), help: UPDATE_HELP };
  const { debt, reshaped } = match;
  if (reshaped) return { message: sentence(debt, `up from ${reshaped.before} with no more code`), help: UPDATE_HELP };
  if (!match.allowance)
    return {
      message: sentence(debt) + (match.refused ? refusal(debt, match.refused.by, match.refused.asCopy) : ""),
      help: helpFor(debt),
    };
  const { allowance } = match;
  switch (standingOf(match)) {
    case "grew":
      return { message: sentence(debt, growth(debt, allowance)), help: helpFor(debt, allowance) };
    case "moved":
      return { message: sentence(debt, `carried over from ${origin(debt, allowance)}`), help: UPDATE_HELP };
    case "stale":
      return { message: sentence(debt, `down from ${allowance.value ?? 0}`), help: UPDATE_HELP };
    default:
      return { message: sentence(debt), help: null };
  }
}

function expiry({ debt, allowance }: Match): Pick<Finding, "message" | "help"> {
  const { reason, until, owner, was } = termsOf(allowance?.reason ?? null);
  const terms = `until ${until ?? ""}${owner === null ? "" : `, for ${owner}`}${reason === null ? "." : `: ${reason}`}`;
  const goal = was === null ? "" : ` It is paid at ${was}.`;
  return { message: `${sentence(debt as Debt)} It was accepted ${terms}`, help: `${debt?.help ?? ""}${goal}` };
}

function helpFor(debt: Debt, before?: Allowance): string {
  return crossesHardCap(debt, before)
    ? `${debt.help} It cannot be accepted across the "hardCap" of ${debt.hardCap ?? 0}.`
    : debt.help;
}

/** "parse has complexity 21, up from 18 (limit 15)." */
export function sentence({ message, limit }: Debt, change?: string): string {
  return `${message}${change ? `, ${change}` : ""}${limit === null ? "" : ` (limit ${limit})`}.`;
}

export function growth(debt: Debt, allowance: Allowance): string {
  return `up from ${allowance.value ?? 0}${sameKey(debt, allowance) ? "" : ` as ${origin(debt, allowance)}`}`;
}

function origin(debt: Key, { file, subject, parts }: Allowance): string {
  if (parts) return parts.map((part) => part.file).join(" and ");
  if (subject === null || subject === debt.subject) return file;
  return file === debt.file ? subject : `${subject} in ${file}`;
}

function refusal(debt: Debt, ancestor: Allowance, asCopy: boolean): string {
  if (ancestor.value === null) return "";
  if (asCopy) return ` It repeats code that is frozen as ${origin(debt, ancestor)}, and a copy is new.`;
  return ` It comes from ${origin(debt, ancestor)}, but together the pieces are above the ${ancestor.value} allowed there.`;
}

function paidOff({ subject, detail, value }: Allowance): string {
  const name = subject === null ? "The file" : `${subject}${detail === null ? "" : ` (${detail})`}`;
  return `${name} is no longer a debt, but still has an entry${value === null ? "" : ` of ${value}`}.`;
}
