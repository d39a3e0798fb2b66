import { count } from "../plain.js";
import { button, html, type Child } from "./dom.js";
import { number } from "./format.js";

export interface Column<Row> {
  title: string;
  /** What the column sorts by. Text is also what the filter searches. */
  value: (row: Row) => string | number | null;
  show?: (row: Row) => Child;
  numeric?: true;
  /** Left out on a narrow screen. */
  minor?: true;
}

export interface TableSpec<Row> {
  /** What a row is, in the singular. */
  noun: string;
  columns: Column<Row>[];
  /** The title of the column that it starts sorted by. */
  sortedBy: string;
}

const FIRST_ROWS = 15;
const MORE_ROWS = 200;
const collator = new Intl.Collator("en", { numeric: true });

/** A table that sorts by its headers and filters as one types. */
export class Table<Row> {
  readonly element: HTMLElement;
  readonly #rows: readonly Row[];
  readonly #spec: TableSpec<Row>;
  readonly #headers: Map<Column<Row>, HTMLElement>;
  readonly #search: HTMLInputElement;
  readonly #body = html("tbody");
  readonly #tally = html("span", { class: "muted", role: "status" });
  readonly #more = button(() => this.#show(this.#shown + MORE_ROWS), { class: "more" });
  #order: { column: Column<Row>; descending: boolean } | undefined;
  #shown = FIRST_ROWS;

  constructor(rows: readonly Row[], spec: TableSpec<Row>) {
    const { noun, columns, sortedBy } = spec;
    this.#rows = rows;
    this.#spec = spec;
    this.#search = html("input", { type: "search", placeholder: `Filter ${noun}s`, "aria-label": `Filter ${noun}s` });
    this.#search.addEventListener("input", () => this.#show(FIRST_ROWS));
    const header = (column: Column<Row>): HTMLElement =>
      html(
        "th",
        { scope: "col", class: classOf(column) },
        button(() => this.#sortBy(column), {}, column.title),
      );
    this.#headers = new Map(columns.map((column) => [column, header(column)]));
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...this.#headers.values())), this.#body);
    const toolbar = html("div", { class: "toolbar" }, this.#search, this.#tally);
    this.element = html("div", {}, toolbar, html("div", { class: "card sheet" }, table, this.#more));
    for (const column of columns) if (column.title === sortedBy) this.#sortBy(column);
  }

  /** Filters the table, and takes the reader there. */
  reveal(text: string): void {
    this.#search.value = text;
    this.#show(FIRST_ROWS);
    this.#search.focus({ preventScroll: true });
    this.element.closest("section")?.scrollIntoView();
  }

  #sortBy(column: Column<Row>): void {
    const descending = this.#order?.column === column ? !this.#order.descending : column.numeric === true;
    this.#order = { column, descending };
    for (const [each, header] of this.#headers) {
      header.ariaSort = each !== column ? null : descending ? "descending" : "ascending";
    }
    this.#show(this.#shown);
  }

  #show(limit: number): void {
    const { columns, noun } = this.#spec;
    const rows = this.#matching();
    const left = rows.length - limit;
    const cells = (row: Row): HTMLElement[] =>
      columns.map((column) => html("td", { class: classOf(column) }, contentOf(column, row)));
    this.#shown = limit;
    this.#body.replaceChildren(...rows.slice(0, limit).map((row) => html("tr", {}, ...cells(row))));
    const all = count(this.#rows.length, noun);
    this.#tally.textContent = rows.length === this.#rows.length ? all : `${number(rows.length)} of ${all}`;
    this.#more.hidden = left <= 0;
    this.#more.textContent = `Show ${number(Math.min(left, MORE_ROWS))} more`;
  }

  /** The rows that hold every word of the filter, in order. */
  #matching(): Row[] {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const texts = this.#spec.columns.filter(({ numeric }) => !numeric);
    const rows = this.#rows.filter((row) => {
      const text = texts
        .map(({ value }) => value(row))
        .join("\n")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    });
    if (!this.#order) return rows;
    const { column, descending } = this.#order;
    return rows.sort((a, b) => compare(column.value(a), column.value(b)) * (descending ? -1 : 1));
  }
}

function compare(a: string | number | null, b: string | number | null): number {
  if (typeof a === "string" || typeof b === "string") return collator.compare(String(a ?? ""), String(b ?? ""));
  return (a ?? 0) - (b ?? 0);
}

function classOf<Row>({ numeric, minor }: Column<Row>): string {
  return [numeric && "numeric", minor && "minor"].filter(Boolean).join(" ");
}

function contentOf<Row>({ value, show }: Column<Row>, row: Row): Child {
  const content = show ? show(row) : value(row);
  return typeof content === "number" ? number(content) : content;
}
