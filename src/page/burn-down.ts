import { count } from "../plain.js";
import type { Amount, DebtReport, Point, RuleTrend } from "../commands/report/model.js";
import { chart } from "./chart.js";
import { button, empty, html, section, type Child } from "./dom.js";
import { day, number, sum } from "./format.js";

type Measure = keyof Amount;

const MEASURES: [Measure, string][] = [
  ["debts", "Number of debts"],
  ["excess", "Amount over the limit"],
];
const LEADS = {
  whole:
    "What each rule's baseline held, commit by commit. Only what work on the code changed counts as a gain or a loss.",
  shallow: 'This clone is shallow, so the history is cut short. Run "git fetch --unshallow" for all of it.',
  none: "There is no git history yet. Once the baselines are committed, each change to them shows here.",
};

export function burnDownSection(report: DebtReport): HTMLElement {
  const owing = report.rules.filter(({ debts, points }) => debts > 0 || points.some((point) => point.debts > 0));
  const clean = report.rules.filter((rule) => !rule.off && !owing.includes(rule));
  const cards = html("div", { class: "cards" });
  const choices = MEASURES.map(([measure, label]) => button(() => show(measure), { value: measure }, label));
  const show = (measure: Measure): void => {
    for (const choice of choices) choice.ariaPressed = String(choice.value === measure);
    cards.replaceChildren(...owing.map((rule) => card(rule, rule.valued ? measure : "debts", report.made)));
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

function card(rule: RuleTrend, measure: Measure, until: number): HTMLElement {
  const { name, summary, debts, points } = rule;
  const last = points.at(-1);
  const series = { label: `The baseline of ${name} over time`, points, measure, until, describe: describe(measure) };
  const total = last ? last[measure] : debts;
  const unit = last && measure === "excess" ? "over the limit" : total === 1 ? "debt" : "debts";
  return html(
    "article",
    { class: "card" },
    html("h3", {}, name),
    html("p", { class: "muted" }, summary.replace(/\.$/, "")),
    html("p", { class: "figure" }, html("strong", {}, number(total)), ` ${unit} `, change(points, measure)),
    points.some(({ commit }) => commit !== null) && chart(series),
    configRemark(points),
    ...remarksOn(rule).map((remark) => html("p", { class: "remark" }, remark)),
  );
}

function change(points: readonly Point[], measure: Measure): Child {
  const [first] = points;
  if (!first) return false;
  if (first.commit === null) return html("span", { class: "change" }, "not committed yet");
  const by = sum(points, ({ byCode }) => byCode[measure]);
  const since = `since ${day(first.time)}`;
  if (by === 0) return html("span", { class: "change" }, `no gain ${since}`);
  return html(
    "span",
    { class: `change ${by < 0 ? "down" : "up"}` },
    `${by < 0 ? "↓" : "↑"} ${number(Math.abs(by))} ${since}`,
  );
}

function configRemark(points: readonly Point[]): Child {
  const changes = points.flatMap(({ byConfig }) => byConfig ?? []);
  if (changes.length === 0) return false;
  const by = sum(changes, ({ debts }) => debts);
  const effect =
    by < 0 ? `That took ${count(-by, "debt")} off the baseline` : `That put ${count(by, "debt")} on the baseline`;
  return html("p", { class: "remark config" }, "The config changed.", by !== 0 && ` ${effect}, which is not counted.`);
}

function remarksOn({ off, debts, points, unreadable }: RuleTrend): string[] {
  const frozen = points.at(-1)?.debts;
  const remarks = [
    off && "The rule is off.",
    frozen === undefined && `It has no baseline. Run "ratchetlint init" to freeze today's debts.`,
    frozen !== undefined &&
      frozen !== debts &&
      `The code has ${count(debts, "debt")} today. Run "ratchetlint" to see what differs.`,
    unreadable > 0 && `Left out: ${count(unreadable, "version")} of the baseline that could not be read.`,
  ];
  return remarks.filter((remark) => remark !== false);
}

function describe(measure: Measure): (point: Point) => string {
  return ({ commit, time, debts, excess, byConfig }) => {
    const moment = commit === null ? ["Not committed yet"] : [day(time), commit];
    const amount = measure === "debts" ? count(debts, "debt") : `${number(excess)} over the limit`;
    return [...moment, ...(byConfig ? ["the config changed"] : []), amount].join(" · ");
  };
}
