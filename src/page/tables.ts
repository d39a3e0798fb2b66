import type { AcceptedRow, DebtRow } from "../commands/report/model.js";
import type { Burden } from "./burdens.js";
import { button, html } from "./dom.js";
import { decimal, number } from "./format.js";
import { Table, type Column } from "./table.js";

export function priorityTable(
  burdens: readonly Burden[],
  withChanges: boolean,
  onPick: (path: string) => void,
): Table<Burden> {
  const highest = burdens.reduce((most, { priority }) => Math.max(most, priority), 0);
  const changes: Column<Burden> = { title: "Changes", value: (row) => row.changes, numeric: true, minor: true };
  return new Table(burdens, {
    noun: "file",
    sortedBy: "Priority",
    columns: [
      {
        title: "File",
        value: ({ path }) => path,
        show: ({ path }) => button(() => onPick(path), { class: "link" }, pathOf(path)),
      },
      {
        title: "Heaviest debt",
        value: ({ debts }) => briefOf(debts[0]).join(" "),
        show: ({ debts }) => showBrief(debts[0]),
        minor: true,
      },
      { title: "Debts", value: ({ debts }) => debts.length, numeric: true, minor: true },
      {
        title: "Weight",
        value: ({ weight }) => weight,
        show: ({ weight }) => decimal(weight),
        numeric: true,
        minor: true,
      },
      ...(withChanges ? [changes] : []),
      {
        title: "Priority",
        value: ({ priority }) => priority,
        show: ({ priority }) =>
          html("span", { class: "gauged" }, (highest < 100 ? decimal : number)(priority), bar(priority / highest)),
        numeric: true,
      },
    ],
  });
}

export function debtTable(debts: readonly DebtRow[]): Table<DebtRow> {
  return new Table(debts, {
    noun: "debt",
    sortedBy: "Weight",
    columns: [
      {
        title: "Where",
        value: ({ file, line }) => `${file}:${line ?? 1}`,
        show: (row) => pathOf(row.file, row.subject === null ? null : row.line),
      },
      { title: "Subject", minor: true, value: nameOf, show: (row) => subjectOf(nameOf(row)) },
      { title: "Rule", value: ({ rule }) => rule, show: ({ rule }) => html("span", { class: "whole" }, rule) },
      {
        title: "Status",
        minor: true,
        value: ({ status }) => status,
        show: ({ status }) => html("span", { class: `status ${status}` }, status),
      },
      { title: "Value", value: ({ value }) => value, numeric: true },
      { title: "Limit", minor: true, value: ({ limit }) => limit, numeric: true },
      {
        title: "Weight",
        minor: true,
        value: ({ weight }) => weight,
        show: ({ weight }) => decimal(weight),
        numeric: true,
      },
    ],
  });
}

export function acceptedTable(accepted: readonly AcceptedRow[]): Table<AcceptedRow> {
  return new Table(accepted, {
    noun: "accepted debt",
    sortedBy: "File",
    columns: [
      { title: "File", value: ({ file }) => file, show: ({ file }) => pathOf(file) },
      { title: "Reason", value: ({ reason }) => reason },
      { title: "Subject", minor: true, value: ({ subject }) => subject, show: ({ subject }) => subjectOf(subject) },
      {
        title: "Rule",
        minor: true,
        value: ({ rule }) => rule,
        show: ({ rule }) => html("span", { class: "whole" }, rule),
      },
      {
        title: "Entry",
        value: ({ values }) => values[0] ?? null,
        show: ({ values }) => values.map(number).join(", "),
        numeric: true,
      },
    ],
  });
}

export function bar(share: number): HTMLElement {
  const fill = html("span");
  fill.style.width = `${share * 100}%`;
  return html("span", { class: "bar", "aria-hidden": "true" }, fill);
}

/** The name stands out from its folders, and a long path breaks between those. */
function pathOf(file: string, line: number | null = null): HTMLElement {
  const folders = file.split("/");
  const name = folders.pop();
  const way = html("span", { class: "muted" }, ...folders.flatMap((folder) => [`${folder}/`, html("wbr")]));
  return html("span", {}, way, name, line !== null && html("span", { class: "muted" }, `:${line}`));
}

const subjectOf = (name: string | null): HTMLElement =>
  name === null ? html("span", { class: "muted" }, "the file") : html("code", {}, name);

const nameOf = ({ subject, detail }: DebtRow): string | null =>
  detail === null ? subject : `${subject ?? ""} (${detail})`;

function briefOf(debt: DebtRow | undefined): [measure: string, subject: string] {
  if (!debt) return ["", ""];
  return [debt.value === null ? debt.rule : `${debt.rule} ${number(debt.value)}`, debt.subject ?? ""];
}

function showBrief(debt: DebtRow | undefined): HTMLElement {
  const [measure, subject] = briefOf(debt);
  return html("span", {}, `${measure} `, html("code", { class: "muted" }, subject));
}
