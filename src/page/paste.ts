import { codeSpan } from "../plain.js";
import { button, html } from "./dom.js";
import type { Table } from "./table.js";

/** A table with a button that copies it as Markdown, filtered and sorted as it is. */
export function withCopyButton<Row>(table: Table<Row>): HTMLElement {
  const outcome = html("span", { class: "muted", role: "status" });
  const text = html("textarea", { readonly: "", hidden: "", rows: 8, "aria-label": "The table as Markdown" });
  const copy = async (): Promise<void> => {
    text.value = markdownOf(table.texts());
    try {
      await navigator.clipboard.writeText(text.value);
      outcome.textContent = "Copied.";
    } catch {
      // A page that is served over plain HTTP, or in a frame, may not write to the clipboard.
      text.hidden = false;
      text.select();
      outcome.textContent = "Copy it from here.";
    }
  };
  const action = button(() => void copy(), { class: "action" }, "Copy as Markdown");
  return html("div", {}, table.element, html("p", { class: "actions" }, action, outcome), text);
}

function markdownOf([titles = [], ...rows]: readonly string[][]): string {
  const lines = [titles, titles.map(() => "---"), ...rows.map((cells) => cells.map(cellOf))];
  return lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

/** Anything but words and numbers is set as code, so that it makes no markup and mentions nobody. */
function cellOf(text: string): string {
  const line = text.replaceAll("\n", " ");
  return /^[\p{L}\p{N} ,.()-]*$/u.test(line) ? line : codeSpan(line);
}
