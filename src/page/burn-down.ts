import { count } from "../plain.js";
import type { Amount, DebtReport, Point, RuleTrend } from "../commands/report/model.js";
import { chart } from "./chart.js";
import { button, empty, html, section } from "./dom.js";
import { day, number } from "./format.js";

type Measure = keyof Amount;

const MEASURES: [Measure, string][] = [
  ["debts", "Number of debts"],
  ["excess", "Amount over the limit"],
];
const LEADS = {
  whole: "What each rule's baseline held, commit by commit.",
  shallow: 'This clone is shallow, so the history is cut short. Run "git fetch --unshallow" for all of it.',
  none: "There is no git history yet. Once the baselines are committed, each change to them shows here.",
};

export function burnDownSection(report: DebtReport): HTMLElement {
  const owing = report.rules.filter(({ debts, points }) => debts > 0 || points.some((point) => point.debts > 0));
  const clean = report.rules.filter((rule) => !owing.includes(rule));
  const until = Math.max(report.head?.time ?? 0, ...owing.map(({ points }) => points.at(-1)?.time ?? 0));
  const cards = html("div", { class: "cards" });
  const choices = MEASURES.map(([measure, label]) => button(() => show(measure), { value: measure }, label));
  const show = (measure: Measure): void => {
    for (const choice of choices) choice.ariaPressed = String(choice.value === measure);
    cards.replaceChildren(...owing.map((rule) => card(rule, rule.valued ? measure : "debts", until)));
  };
  show("debts");
  return section(
    "burn-down",
    "Burn-down",
    LEADS[report.history],
    owing.some(({ valued, points }) => valued && points.length > 0) &&
      html("div", { class: "choices", role: "group", "aria-label": "Measure" }, ...choices),
    owing.length > 0 ? cards : empty("No baseline holds a debt, and none did before."),
    clean.length > 0 &&
      html(
        "p",
        { class: "chips" },
        "At zero:",
        ...clean.map(({ name, summary }) => html("span", { title: summary }, name)),
      ),
  );
}

function card({ name, summary, debts, points, unreadable }: RuleTrend, measure: Measure, until: number): HTMLElement {
  const [first, last] = [points[0], points.at(-1)];
  const series = { label: `The baseline of ${name} over time`, points, measure, until, describe: describe(measure) };
  const remarks = [
    !last && `It has no baseline. Run "ratchetlint init" to freeze today's debts.`,
    last &&
      last.debts !== debts &&
      `The code has ${count(debts, "debt")} today. Run "ratchetlint" to see what differs.`,
    unreadable > 0 && `Left out: ${count(unreadable, "version")} of the baseline that could not be read.`,
  ];
  const total = last ? last[measure] : debts;
  const unit = last && measure === "excess" ? "over the limit" : total === 1 ? "debt" : "debts";
  return html(
    "article",
    { class: "card" },
    html("h3", {}, name),
    html("p", { class: "muted" }, summary.replace(/\.$/, "")),
    html(
      "p",
      { class: "figure" },
      html("strong", {}, number(total)),
      ` ${unit} `,
      first && change(first, total - first[measure]),
    ),
    points.length > 1 && chart(series),
    ...remarks.map((remark) => remark && html("p", { class: "remark" }, remark)),
  );
}

function change({ commit, time }: Point, by: number): HTMLElement {
  if (commit === null) return html("span", { class: "change" }, "not committed yet");
  const [direction, words] =
    by === 0 ? ["", "no change"] : by < 0 ? ["down", `↓ ${number(-by)}`] : ["up", `↑ ${number(by)}`];
  return html("span", { class: `change ${direction}` }, `${words} since ${day(time)}`);
}

function describe(measure: Measure): (point: Point) => string {
  return ({ commit, time, debts, excess }) => {
    const amount = measure === "debts" ? count(debts, "debt") : `${number(excess)} over the limit`;
    return `${commit === null ? "Not committed yet" : `${day(time)} · ${commit}`} · ${amount}`;
  };
}
