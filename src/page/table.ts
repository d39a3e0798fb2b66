import { memoize } from "../collections.js";
import { count } from "../plain.js";
import { button, html, type Child } from "./dom.js";
import { number } from "./format.js";

export interface Column<Row> {
  title: string;
  /** What the column sorts by, and shows unless it has `show`. */
  value: (row: Row) => string | number | null;
  show?: (row: Row) => Child;
  numeric?: true;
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

/** A table that sorts by its headers and filters as one types. It spells its roles out, which a narrow layout would lose. */
export class Table<Row> {
  readonly element: HTMLElement;
  readonly #rows: readonly Row[];
  readonly #spec: TableSpec<Row>;
  readonly #headers: Map<Column<Row>, HTMLElement>;
  readonly #search: HTMLInputElement;
  readonly #body = html("tbody", { role: "rowgroup" });
  readonly #tally = html("span", { class: "muted tally", role: "status" });
  readonly #more = button(() => this.#showMore(), { class: "more" });
  readonly #widen = button(() => this.#narrow(undefined), { class: "action", hidden: "" });
  /** The filter searches what a row shows. */
  readonly #textOf = memoize((row: Row) =>
    searchable(
      this.#cellsOf(row)
        .map((cell) => cell.textContent)
        .join("\n"),
    ),
  );
  #order: { column: Column<Row>; descending: boolean } | undefined;
  #keeps: ((row: Row) => boolean) | undefined;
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
        { scope: "col", role: "columnheader", class: classOf(column) },
        button(() => this.#sortBy(column), {}, column.title),
      );
    this.#headers = new Map(columns.map((column) => [column, header(column)]));
    const head = html("thead", { role: "rowgroup" }, html("tr", { role: "row" }, ...this.#headers.values()));
    const table = html("table", { role: "table", "aria-label": `${noun}s` }, head, this.#body);
    const toolbar = html("div", { class: "toolbar" }, this.#search, this.#widen, this.#tally);
    this.element = html("div", {}, toolbar, html("div", { class: "card sheet" }, table, this.#more));
    for (const column of columns) if (column.title === sortedBy) this.#sortBy(column);
  }

  /** Leaves only the rows that `keeps` takes, under a label that undoes it, and takes the reader there. */
  reveal(label: string, keeps: (row: Row) => boolean): void {
    this.#search.value = "";
    this.#widen.textContent = `Only ${label} ✕`;
    this.#narrow(keeps);
    this.element.closest("section")?.scrollIntoView();
  }

  /** The titles, and then every row that the filter keeps, in order and as it is shown. */
  texts(): string[][] {
    const rows = this.#matching().map((row) => this.#cellsOf(row).map((cell) => cell.textContent));
    return [this.#spec.columns.map(({ title }) => title), ...rows];
  }

  #narrow(keeps: ((row: Row) => boolean) | undefined): void {
    this.#keeps = keeps;
    this.#widen.hidden = !keeps;
    this.#show(FIRST_ROWS);
    (keeps ? this.#widen : this.#search).focus({ preventScroll: true });
  }

  #sortBy(column: Column<Row>): void {
    const descending = this.#order?.column === column ? !this.#order.descending : column.numeric === true;
    this.#order = { column, descending };
    for (const [each, header] of this.#headers) {
      header.ariaSort = each !== column ? null : descending ? "descending" : "ascending";
    }
    this.#show(this.#shown);
  }

  /** The reader goes on at the first new row, since the button may be gone. */
  #showMore(): void {
    const first = this.#shown;
    this.#show(first + MORE_ROWS);
    const row = this.#body.rows[first];
    row?.setAttribute("tabindex", "-1");
    row?.focus();
  }

  #show(limit: number): void {
    const rows = this.#matching();
    const left = rows.length - limit;
    this.#shown = limit;
    this.#body.replaceChildren(
      ...rows.slice(0, limit).map((row) => html("tr", { role: "row" }, ...this.#cellsOf(row))),
    );
    const all = count(this.#rows.length, this.#spec.noun);
    this.#tally.textContent = rows.length === this.#rows.length ? all : `${number(rows.length)} of ${all}`;
    this.#more.hidden = left <= 0;
    this.#more.textContent = `Show ${number(Math.min(left, MORE_ROWS))} more`;
  }

  #cellsOf(row: Row): HTMLElement[] {
    return this.#spec.columns.map((column) =>
      html("td", { role: "cell", class: classOf(column), "data-title": column.title }, contentOf(column, row)),
    );
  }

  /** The rows that hold every word of the filter, in order. */
  #matching(): Row[] {
    const words = searchable(this.#search.value).split(/\s+/).filter(Boolean);
    const rows = this.#rows.filter(
      (row) => (this.#keeps?.(row) ?? true) && words.every((word) => this.#textOf(row).includes(word)),
    );
    if (!this.#order) return rows;
    const { column, descending } = this.#order;
    return rows.sort((a, b) => compare(column.value(a), column.value(b)) * (descending ? -1 : 1));
  }
}

/** 1600 and 1,600 are one number. */
const searchable = (text: string): string => text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, "");

function compare(a: string | number | null, b: string | number | null): number {
  if (typeof a === "string" || typeof b === "string") return collator.compare(String(a ?? ""), String(b ?? ""));
  return (a ?? 0) - (b ?? 0);
}

const classOf = <Row>({ numeric }: Column<Row>): string => (numeric ? "numeric" : "");

function contentOf<Row>({ value, show }: Column<Row>, row: Row): Child {
  const content = show ? show(row) : value(row);
  return typeof content === "number" ? number(content) : content;
}
