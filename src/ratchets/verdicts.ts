import type { Debt, Level } from "../rules/rule.js";
import { standingOf, type Match } from "./compare.js";
import { sameKey, type Allowance, type Key } from "./entry.js";
import type { Finding, Severity, Status } from "./finding.js";
import { crossesHardCap } from "./tighten.js";

const UPDATE_HELP = "Run `ratchetlint --update` and commit the baselines.";

export type StaleLevel = "error" | "warn";

/** How one rule's matches are judged. */
export interface Policy {
  rule: string;
  levelAt(file: string): Level;
  staleAt(file: string): StaleLevel;
}

/** A finding, with the match that it is about. */
export interface Judgement {
  match: Match;
  finding: Finding;
}

/** The finding for a match against the baseline. */
export function findingOf(match: Match, policy: Policy): Finding {
  const status = standingOf(match);
  const severity = severityOf(status, (match.debt ?? match.allowance).file, policy);
  return describe(match, policy.rule, { status, severity, ...wordsFor(match) });
}

export function severityOf(status: Status, file: string, policy: Policy): Severity {
  if (status === "frozen" || status === "inherited") return "note";
  return policy.levelAt(file) === "warn" || (status === "stale" && policy.staleAt(file) === "warn")
    ? "warning"
    : "error";
}

export function describe(
  { debt, allowance }: Match,
  rule: string,
  { status, severity, message, help }: Pick<Finding, "status" | "severity" | "message" | "help">,
): Finding {
  const { file, subject, detail } = debt ?? allowance;
  const { value = null, limit = null, head = null } = debt ?? {};
  const { value: allowed = null, reason = null } = allowance ?? {};
  const from =
    debt && allowance && !sameKey(debt, allowance) ? { file: allowance.file, subject: allowance.subject } : null;
  return {
    rule,
    status,
    severity,
    file,
    ...positionOf(head),
    subject,
    detail,
    value,
    allowed,
    limit,
    from,
    reason,
    message,
    help,
  };
}

function positionOf(head: Debt["head"]): Pick<Finding, "line" | "column" | "endColumn"> {
  if (!head) return { line: null, column: null, endColumn: null };
  return { line: head.line, column: head.column, endColumn: head.column + head.length };
}

function wordsFor(match: Match): Pick<Finding, "message" | "help"> {
  if (!match.debt) return { message: paidOff(match.allowance), help: UPDATE_HELP };
  const { debt } = match;
  if (!match.allowance) return { message: sentence(debt) + crowding(debt, match.crowdedOut), help: helpFor(debt) };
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

function origin(debt: Key, { file, subject }: Key): string {
  if (subject === null || subject === debt.subject) return file;
  return file === debt.file ? subject : `${subject} in ${file}`;
}

function crowding(debt: Debt, ancestor: Allowance | undefined): string {
  if (!ancestor || ancestor.value === null) return "";
  return ` It comes from ${origin(debt, ancestor)}, but together the pieces are above the ${ancestor.value} allowed there.`;
}

function paidOff({ subject, detail, value }: Allowance): string {
  const name = subject === null ? "The file" : `${subject}${detail === null ? "" : ` (${detail})`}`;
  return `${name} is no longer a debt, but still has an entry${value === null ? "" : ` of ${value}`}.`;
}
