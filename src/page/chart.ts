import { scaleLinear, scaleUtc } from "d3-scale";
import { area, curveStepAfter } from "d3-shape";
import type { Amount, Point } from "../commands/report/model.js";
import { html, onWidth, stepFor, svg } from "./dom.js";
import { day, number } from "./format.js";

export interface Series {
  label: string;
  /** At least one. */
  points: readonly Point[];
  measure: keyof Amount;
  /** Where the time axis ends, at or after the last point. */
  until: number;
  describe: (point: Point) => string;
}

interface Axis {
  /** Where each point lies. */
  places: number[];
  ticks: { at: number; label: string }[];
}

const HEIGHT = 170;
const MARGIN = { top: 10, right: 16, bottom: 24, left: 48 };
/** A history shorter than this many seconds is spaced by commit, since a calendar would show nothing. */
const BRIEF = 3 * 24 * 60 * 60;

/** A step chart. The pointer or the arrow keys pick a point, which is then spelled out below it. */
export function chart(series: Series): HTMLElement {
  const { label, points, describe } = series;
  const plot = html("div", {
    class: "plot",
    tabindex: 0,
    role: "slider",
    "aria-label": label,
    "aria-valuemin": 0,
    "aria-valuemax": points.length - 1,
  });
  const readout = html("p", { class: "readout" });
  const cursor = svg("circle", { class: "cursor", r: 4 });
  let spots: [x: number, y: number][] = [];
  let picked = points.length - 1;
  const pick = (index: number): void => {
    const [point, spot] = [points[index], spots[index]];
    if (!point || !spot) return;
    picked = index;
    cursor.setAttribute("transform", `translate(${spot.join(" ")})`);
    plot.ariaValueNow = String(index);
    plot.ariaValueText = readout.textContent = describe(point);
  };
  onWidth(plot, () => {
    const drawn = draw(series, plot.clientWidth);
    spots = drawn.spots;
    drawn.picture.append(cursor);
    plot.replaceChildren(drawn.picture);
    pick(picked);
  });
  plot.addEventListener("pointermove", ({ clientX }) => {
    const x = clientX - plot.getBoundingClientRect().left;
    pick(
      Math.max(
        0,
        spots.findLastIndex(([at]) => at <= x + 2),
      ),
    );
  });
  plot.addEventListener("pointerleave", () => pick(points.length - 1));
  plot.addEventListener("keydown", (event) => {
    const next = stepFor(event.key, picked, points.length);
    if (next === undefined) return;
    event.preventDefault();
    pick(next);
  });
  return html("div", {}, plot, readout);
}

function draw(series: Series, width: number): { picture: SVGElement; spots: [number, number][] } {
  const values = series.points.map((point) => point[series.measure]);
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const y = scaleLinear([0, values.reduce((a, b) => Math.max(a, b), 1)], [bottom, MARGIN.top]).nice(4);
  const { places, ticks } = axisFor(series, [MARGIN.left, right]);
  const spots = values.map((value, index): [number, number] => [places[index] ?? right, y(value)]);
  const outline: [number, number][] = [...spots, [right, y(values.at(-1) ?? 0)]];
  const shape = area()
    .y0(bottom)
    .y1((spot) => spot[1])
    .curve(curveStepAfter);
  const grid = y
    .ticks(4)
    .filter(Number.isInteger)
    .flatMap((value) => [
      svg("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: MARGIN.left - 8, y: y(value), dy: "0.32em", "text-anchor": "end" }, number(value)),
    ]);
  const picture = svg(
    "svg",
    { width, height: HEIGHT, "aria-hidden": "true" },
    ...grid,
    ...ticks.map(({ at, label }) =>
      svg("text", { x: at, y: HEIGHT - 6, "text-anchor": at > right - 24 ? "end" : "middle" }, label),
    ),
    svg("path", { class: "area", d: shape(outline) ?? "" }),
    svg("path", { class: "line", d: shape.lineY1()(outline) ?? "" }),
  );
  return { picture, spots };
}

function axisFor({ points, until }: Series, range: [number, number]): Axis {
  const [from, to] = [points[0]?.time ?? until, until];
  if (to - from < BRIEF) {
    const x = scaleLinear([0, points.length], range);
    return {
      places: points.map((_, index) => x(index)),
      ticks: [{ at: x(points.length / 2), label: `Each change since ${day(from)}` }],
    };
  }
  const x = scaleUtc([from * 1000, to * 1000], range);
  const labelOf = (date: Date): string => {
    const isMonth = date.getUTCDate() === 1 && date.getUTCHours() === 0;
    if (isMonth && date.getUTCMonth() === 0) return String(date.getUTCFullYear());
    return x.tickFormat(0, isMonth ? "%b" : "%b %-d")(date);
  };
  const dates = x.ticks(Math.max(4, Math.floor((range[1] - range[0]) / 80))).filter((date) => date.getUTCHours() === 0);
  return {
    places: points.map(({ time }) => x(time * 1000)),
    ticks: dates.map((date) => ({ at: x(date), label: labelOf(date) })),
  };
}
