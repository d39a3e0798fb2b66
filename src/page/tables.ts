import type { DebtRow } from "../commands/report/model.js";
import type { WeighedFile } from "./weights.js";
import { pathOf, priorityOf, RULE, STATUS, SUBJECT, VALUE, WEIGHT, WHERE } from "./columns.js";
import { button, html } from "./dom.js";
import { number } from "./format.js";
import { Table, type Column } from "./table.js";

export function priorityTable(
  weighed: readonly WeighedFile[],
  withChanges: boolean,
  onPick: (path: string) => void,
): Table<WeighedFile> {
  const changes: Column<WeighedFile> = { title: "Changes", value: (row) => row.changes, numeric: true };
  return new Table(weighed, {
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
      },
      { title: "Debts", value: ({ debts }) => debts.length, numeric: true },
      WEIGHT,
      ...(withChanges ? [changes] : []),
      priorityOf(weighed),
    ],
  });
}

export function debtTable(debts: readonly DebtRow[]): Table<DebtRow> {
  const limit: Column<DebtRow> = { title: "Limit", value: (row) => row.limit, numeric: true };
  return new Table(debts, {
    noun: "debt",
    sortedBy: "Weight",
    columns: [WHERE, SUBJECT, RULE, STATUS, VALUE, limit, WEIGHT],
  });
}

function briefOf(debt: DebtRow | undefined): [measure: string, subject: string] {
  if (!debt) return ["", ""];
  return [debt.value === null ? debt.rule : `${debt.rule} ${number(debt.value)}`, debt.subject ?? ""];
}

function showBrief(debt: DebtRow | undefined): HTMLElement {
  const [measure, subject] = briefOf(debt);
  return html("span", {}, `${measure} `, html("code", { class: "muted" }, subject));
}
