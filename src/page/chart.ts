import { scaleLinear } from "d3-scale";
import { area, curveStepAfter } from "d3-shape";
import type { Amount, Point } from "../commands/report/model.js";
import { axisFor } from "./axis.js";
import { button, html, onMouseLeave, onWidth, stepFor, svg } from "./dom.js";
import { number } from "./format.js";

export interface Series {
  label: string;
  /** At least one. */
  points: readonly Point[];
  measure: keyof Amount;
  /** Where the time axis ends, at or after the last point. */
  until: number;
  describe: (point: Point) => string;
}

type Spot = [x: number, y: number];

const HEIGHT = 170;
const MARGIN = { top: 10, right: 16, bottom: 24, left: 48 };

/** A step chart. A pointer, two buttons or the arrow keys pick a point, which is then spelled out below it. */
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
  let spots: Spot[] = [];
  let picked = points.length - 1;
  const pick = (index: number): void => {
    const point = points[index];
    const spot = spots[index];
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
  const pickAt = ({ clientX }: MouseEvent): void => pick(nearest(spots, clientX - plot.getBoundingClientRect().left));
  plot.addEventListener("pointerdown", pickAt);
  plot.addEventListener("pointermove", pickAt);
  plot.addEventListener("keydown", (event) => {
    const next = stepFor(event.key, picked, points.length);
    if (next === undefined) return;
    event.preventDefault();
    pick(next);
  });
  const earlier = button(() => pick(picked - 1), { class: "action", "aria-label": `${label}: earlier` }, "‹");
  const later = button(() => pick(picked + 1), { class: "action", "aria-label": `${label}: later` }, "›");
  const element = html("div", {}, plot, html("div", { class: "steps" }, readout, earlier, later));
  onMouseLeave(element, () => pick(points.length - 1));
  return element;
}

function nearest(spots: readonly Spot[], x: number): number {
  const distances = spots.map(([at]) => Math.abs(at - x));
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity));
}

function draw(series: Series, width: number): { picture: SVGElement; spots: Spot[] } {
  const values = series.points.map((point) => point[series.measure]);
  const right = width - MARGIN.right;
  const bottom = HEIGHT - MARGIN.bottom;
  const y = scaleLinear([0, values.reduce((a, b) => Math.max(a, b), 1)], [bottom, MARGIN.top]).nice(4);
  const { places, ticks } = axisFor(series.points, series.until, [MARGIN.left, right]);
  const spots = values.map((value, index): Spot => [places[index] ?? right, y(value)]);
  const outline: Spot[] = [...spots, [right, y(values.at(-1) ?? 0)]];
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
  const configMarks = places
    .filter((_, index) => series.points[index]?.byConfig)
    .map((x) => svg("path", { class: "config", d: `M${x} ${bottom}V${MARGIN.top}m0 -4l4 4l-4 4l-4 -4z` }));
  const picture = svg(
    "svg",
    { width, height: HEIGHT, "aria-hidden": "true" },
    ...grid,
    ...ticks.map(({ at, label }) =>
      svg("text", { x: at, y: HEIGHT - 6, "text-anchor": at > right - 24 ? "end" : "middle" }, label),
    ),
    svg("path", { class: "area", d: shape(outline) ?? "" }),
    svg("path", { class: "line", d: shape.lineY1()(outline) ?? "" }),
    ...configMarks,
  );
  return { picture, spots };
}
