import type { AcceptedRow, DebtReport } from "../commands/report/model.js";
import { count } from "../plain.js";
import { RULE, STATUS, SUBJECT, VALUE, WHERE } from "./columns.js";
import { empty, html, section, type Child } from "./dom.js";
import { DAY_SECONDS } from "./format.js";
import { withCopyButton } from "./paste.js";
import { Table, type Column } from "./table.js";

/** How many days ahead a debt counts as coming due. */
export const NOTICE_DAYS = 30;

export interface Due extends AcceptedRow {
  /** 0 on its last day, and below 0 once it has expired. */
  daysLeft: number;
}

const REASON: Column<AcceptedRow> = {
  title: "Reason",
  value: ({ reason }) => reason,
  show: ({ reason }) => reason && html("span", { class: "reason" }, reason),
};

const OWNER: Column<AcceptedRow> = { title: "Owner", value: ({ owner }) => owner, show: ({ owner }) => whole(owner) };

const UNTIL: Column<AcceptedRow> = { title: "Until", value: ({ until }) => until, show: ({ until }) => whole(until) };

const ENTRY: Column<AcceptedRow> = { title: "Entry", value: ({ allowed }) => allowed, numeric: true };

/** The accepted debts that have expired, or will soon. */
export function dueOf({ accepted, made }: DebtReport): Due[] {
  const today = Math.floor(made / DAY_SECONDS);
  return accepted
    .flatMap((row) =>
      row.until === null ? [] : { ...row, daysLeft: Date.parse(row.until) / 1000 / DAY_SECONDS - today },
    )
    .filter(({ daysLeft }) => daysLeft <= NOTICE_DAYS);
}

export function dueSection(due: readonly Due[]): Child {
  if (due.length === 0) return false;
  const left: Column<Due> = { title: "Due", value: ({ daysLeft }) => daysLeft, show: showDaysLeft };
  const table = new Table(due, {
    noun: "due debt",
    sortedBy: "Due",
    columns: [WHERE, SUBJECT, RULE, UNTIL, left, OWNER, REASON],
  });
  const lead = `Accepted debts that have expired, or will within ${NOTICE_DAYS} days. An expired debt fails the check.`;
  return section("due", "Coming due", lead, withCopyButton(table));
}

export function acceptedSection({ accepted }: DebtReport): HTMLElement {
  const terms = [OWNER, UNTIL].filter(({ value }) => accepted.some((row) => value(row) !== null));
  const table = new Table(accepted, {
    noun: "accepted debt",
    sortedBy: "Where",
    columns: [WHERE, SUBJECT, RULE, STATUS, ENTRY, VALUE, ...terms, REASON],
  });
  return section(
    "accepted",
    "Accepted debts",
    'Debt that was taken on with "ratchetlint accept", and the reason given. A value above its entry has grown since.',
    accepted.length > 0 ? table.element : empty("No accepted debt is outstanding."),
  );
}

function showDaysLeft({ daysLeft }: Due): HTMLElement {
  if (daysLeft < 0) return html("span", { class: "status expired" }, `expired ${count(-daysLeft, "day")} ago`);
  return html("span", { class: "whole" }, daysLeft === 0 ? "today" : `in ${count(daysLeft, "day")}`);
}

const whole = (text: string | null): Child => text !== null && html("span", { class: "whole" }, text);
