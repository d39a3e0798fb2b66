// The columns that several tables share.
import type { DebtRow } from "../commands/report/model.js";
import { html } from "./dom.js";
import { decimal, number } from "./format.js";
import type { Column } from "./table.js";

export const WHERE: Column<DebtRow> = {
  title: "Where",
  value: ({ file, line }) => `${file}:${line ?? 1}`,
  show: ({ file, subject, line }) => pathOf(file, subject === null ? null : line),
};

export const SUBJECT: Column<DebtRow> = {
  title: "Subject",
  value: nameOf,
  show: (row) => subjectOf(nameOf(row)),
};

export const RULE: Column<DebtRow> = {
  title: "Rule",
  value: ({ rule }) => rule,
  show: ({ rule }) => html("span", { class: "whole" }, rule),
};

export const STATUS: Column<DebtRow> = {
  title: "Status",
  value: ({ status }) => status,
  show: ({ status }) => html("span", { class: `status ${status}` }, status),
};

export const VALUE: Column<DebtRow> = { title: "Value", value: ({ value }) => value, numeric: true };

export const WEIGHT: Column<{ weight: number }> = {
  title: "Weight",
  value: ({ weight }) => weight,
  show: ({ weight }) => decimal(weight),
  numeric: true,
};

/** Each row's priority, with a bar that sets it against the highest. */
export function priorityOf(rows: readonly { priority: number }[]): Column<{ priority: number }> {
  const highest = rows.reduce((most, { priority }) => Math.max(most, priority), 1);
  return {
    title: "Priority",
    value: ({ priority }) => priority,
    show: ({ priority }) =>
      html("span", { class: "gauged" }, (highest < 100 ? decimal : number)(priority), bar(priority / highest)),
    numeric: true,
  };
}

export function bar(share: number): HTMLElement {
  const fill = html("span");
  fill.style.width = `${share * 100}%`;
  return html("span", { class: "bar", "aria-hidden": "true" }, fill);
}

/** The name stands out from its folders, and a long path breaks between those. */
export function pathOf(file: string, line: number | null = null): HTMLElement {
  const folders = file.split("/");
  const name = folders.pop();
  const way = html("span", { class: "muted" }, ...folders.flatMap((folder) => [`${folder}/`, html("wbr")]));
  return html("span", {}, way, name, line !== null && html("span", { class: "muted" }, `:${line}`));
}

/** A long name breaks before its dots. */
function subjectOf(name: string | null): HTMLElement {
  if (name === null) return html("span", { class: "muted" }, "the file");
  return html("code", {}, ...name.split(/(?=\.)/).flatMap((part) => [part, html("wbr")]));
}

function nameOf({ subject, detail }: DebtRow): string | null {
  return detail === null ? subject : `${subject ?? ""} (${detail})`;
}
