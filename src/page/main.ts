// The entry point of the report page. It draws the report that is embedded beside it.
import type { DebtReport } from "../commands/report/model.js";
import { acceptedSection, dueOf, dueSection } from "./accepted.js";
import { weighedFilesOf } from "./weights.js";
import { burnDownSection } from "./burn-down.js";
import { empty, html, section } from "./dom.js";
import { folderOf } from "./folders.js";
import { ownerSection, packageSection, type Reveal } from "./groups.js";
import { pageHeader, overview } from "./overview.js";
import { debtTable, priorityTable } from "./tables.js";
import { Treemap } from "./treemap.js";

const WEIGHT = "A debt's weight is its value divided by its limit, or 1 if it has no value.";

function page(report: DebtReport): HTMLElement {
  const weighed = weighedFilesOf(report);
  const indebted = weighed.filter(({ debts }) => debts.length > 0);
  const due = dueOf(report);
  const debts = debtTable(report.debts);
  const reveal: Reveal = (label, files) => {
    const chosen = new Set(files);
    debts.reveal(label, ({ file }) => chosen.has(file));
  };
  const revealFile = (path: string): void => reveal(path, [path]);
  const hasHistory = report.history !== "none";
  const ranking = hasHistory
    ? "Debt costs most where people work. Priority is a file's weight times the commits that changed it in the last year."
    : "With no git history to say how often a file changes, priority is its weight alone.";
  return html(
    "main",
    {},
    pageHeader(report),
    overview(report, indebted, due),
    ...report.notices.map((notice) => html("p", { class: "remark" }, notice)),
    dueSection(due),
    burnDownSection(report),
    section(
      "map",
      "Where the debt is",
      `Area is lines of code, and colour is debt. ${WEIGHT} Choose a folder to open it.`,
      new Treemap(folderOf(report.project, "", weighed), revealFile).element,
    ),
    section(
      "first",
      "What to refactor first",
      ranking,
      indebted.length > 0
        ? priorityTable(indebted, hasHistory, revealFile).element
        : empty("Nothing: there is no debt."),
    ),
    packageSection(weighed, reveal),
    ownerSection(report, weighed, reveal),
    acceptedSection(report),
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
