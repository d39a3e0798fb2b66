// The entry point of the report page. It draws the report that is embedded beside it.
import type { DebtReport } from "../commands/report/model.js";
import { burdensOf } from "./burdens.js";
import { burnDownSection } from "./burn-down.js";
import { empty, html, section } from "./dom.js";
import { folderOf } from "./folders.js";
import { masthead, overview } from "./overview.js";
import { acceptedTable, debtTable, priorityTable } from "./tables.js";
import { Treemap } from "./treemap.js";

const WEIGHT = "A debt's weight is its value divided by its limit, or 1 if it has no value.";

function page(report: DebtReport): HTMLElement {
  const burdens = burdensOf(report);
  const indebted = burdens.filter(({ debts }) => debts.length > 0);
  const debts = debtTable(report.debts);
  const reveal = (path: string): void => debts.reveal(`${path}:`);
  const hasHistory = report.history !== "none";
  const ranking = hasHistory
    ? "Debt costs most where people work. Priority is a file's weight times the commits that changed it in the last year."
    : "With no git history to say how often a file changes, priority is its weight alone.";
  return html(
    "main",
    {},
    masthead(report),
    overview(report, indebted),
    ...report.notices.map((notice) => html("p", { class: "remark" }, notice)),
    burnDownSection(report),
    section(
      "map",
      "Where the debt is",
      `Area is lines of code, and colour is debt. ${WEIGHT} Choose a folder to open it.`,
      new Treemap(folderOf(report.project, "", burdens), reveal).element,
    ),
    section(
      "first",
      "What to refactor first",
      ranking,
      indebted.length > 0 ? priorityTable(indebted, hasHistory, reveal).element : empty("Nothing: there is no debt."),
    ),
    section(
      "accepted",
      "Accepted debts",
      'Debt that was taken on with "ratchetlint accept", and the reason given.',
      report.accepted.length > 0 ? acceptedTable(report.accepted).element : empty("No debt has been accepted."),
    ),
    indebted.length > 0 &&
      section(
        "debts",
        "All debts",
        'To see the lines behind a value, run "ratchetlint explain <file>:<line>".',
        debts.element,
      ),
  );
}

document.body.append(page(JSON.parse(document.getElementById("report")?.textContent ?? "") as DebtReport));
