import { count } from "../plain.js";
import type { DebtReport } from "../commands/report/model.js";
import type { Burden } from "./burdens.js";
import { html, type Child } from "./dom.js";
import { day, number, sum } from "./format.js";
import { bar } from "./tables.js";

export function masthead({ project, head, files }: DebtReport): HTMLElement {
  const size = [
    count(files.length, "file"),
    count(
      sum(files, ({ lines }) => lines),
      "line",
    ),
  ];
  const facts = head?.commit ? [...size, `on ${head.commit} of ${day(head.time)}`] : size;
  return html(
    "header",
    {},
    html("p", { class: "eyebrow" }, "ratchetlint debt report"),
    html("h1", {}, project),
    html("p", { class: "muted" }, facts.join(" · ")),
  );
}

/** The few figures that say whether the team is winning. */
export function overview(report: DebtReport, indebted: readonly Burden[]): HTMLElement {
  const { debts, files, tools } = report;
  const unfrozen = debts.filter(({ status }) => status === "new" || status === "grew").length;
  const verdict =
    unfrozen > 0
      ? `${number(unfrozen)} new or grown`
      : debts.length > 0
        ? "none new or grown"
        : "everything is within its limit";
  return html(
    "dl",
    { class: "overview" },
    figure("Debts", number(debts.length), html("span", { class: unfrozen > 0 ? "up" : "" }, verdict)),
    progress(report),
    figure(
      "Files with debt",
      number(indebted.length),
      `of ${count(files.length, "file")}`,
      bar(indebted.length / Math.max(1, files.length)),
    ),
    tools &&
      figure(
        "Tools still inline",
        number(tools.inline),
        `of ${count(tools.total, "tool")}`,
        bar(tools.inline / tools.total),
      ),
  );
}

/** Each rule is set against its own first baseline, so that adopting a rule does not look like a loss. */
function progress({ rules }: DebtReport): Child {
  const tracked = rules.filter(({ points }) => points.length > 1);
  if (tracked.length === 0) return false;
  const change = sum(tracked, ({ points }) => (points.at(-1)?.debts ?? 0) - (points[0]?.debts ?? 0));
  const value = html("span", { class: change > 0 ? "up" : change < 0 ? "down" : "" }, number(Math.abs(change)));
  return figure(change > 0 ? "Added" : "Paid off", value, "net, since the first baselines");
}

function figure(title: string, value: Child, ...note: Child[]): HTMLElement {
  return html("div", { class: "card" }, html("dt", {}, title), html("dd", {}, html("strong", {}, value), ...note));
}
