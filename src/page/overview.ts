import { count } from "../plain.js";
import type { DebtReport } from "../commands/report/model.js";
import { NOTICE_DAYS, type Due } from "./accepted.js";
import { isWorse, type WeighedFile } from "./weights.js";
import { bar } from "./columns.js";
import { html, type Child } from "./dom.js";
import { day, number, sum } from "./format.js";

export function pageHeader({ project, made, head, files }: DebtReport): HTMLElement {
  const size = [
    count(files.length, "file"),
    count(
      sum(files, ({ lines }) => lines),
      "line",
    ),
  ];
  const facts = [...size, ...(head?.commit ? [`on ${head.commit} of ${day(head.time)}`] : []), `made ${day(made)}`];
  return html(
    "header",
    {},
    html("p", { class: "eyebrow" }, "ratchetlint debt report"),
    html("h1", {}, project),
    html("p", { class: "muted" }, facts.join(" · ")),
  );
}

/** The few figures that say whether the team is winning. */
export function overview(report: DebtReport, indebted: readonly WeighedFile[], due: readonly Due[]): HTMLElement {
  const { files, tools } = report;
  return html(
    "dl",
    { class: "overview" },
    standing(report),
    progress(report),
    comingDue(due),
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

function standing({ debts }: DebtReport): HTMLElement {
  const worse = debts.filter(isWorse).length;
  const unmeasured = debts.filter(({ status }) => status === "unmeasured").length;
  const ifNoneIsWorse = debts.length > 0 ? "none new or grown" : "everything is within its limit";
  return figure(
    "Debts",
    number(debts.length),
    worse > 0 ? html("span", { class: "up" }, `${number(worse)} new or grown`) : ifNoneIsWorse,
    unmeasured > 0 && `, ${number(unmeasured)} not measured`,
  );
}

/** Only work on the code counts. To adopt a rule is no loss, and to relax one is no gain. */
function progress({ rules }: DebtReport): Child {
  if (!rules.some(({ points }) => points.length > 1)) return false;
  const points = rules.flatMap((rule) => rule.points);
  const change = sum(points, ({ byCode }) => byCode.debts);
  const value = html("span", { class: change > 0 ? "up" : change < 0 ? "down" : "" }, number(Math.abs(change)));
  return figure(
    change > 0 ? "Added" : change < 0 ? "Paid off" : "Net change",
    value,
    change === 0 ? "since the first baselines" : "net, since the first baselines",
    points.some(({ byConfig }) => byConfig) &&
      html("span", { class: "config" }, "The config changed, which is not counted"),
  );
}

function comingDue(due: readonly Due[]): Child {
  const expired = due.filter(({ daysLeft }) => daysLeft < 0).length;
  const note = expired > 0 && html("span", { class: "up" }, `, ${number(expired)} expired`);
  return due.length > 0 && figure("Coming due", number(due.length), `within ${NOTICE_DAYS} days`, note);
}

function figure(title: string, value: Child, ...note: Child[]): HTMLElement {
  return html("div", { class: "card" }, html("dt", {}, title), html("dd", {}, html("strong", {}, value), ...note));
}
