import { scaleLinear, scaleUtc } from "d3-scale";
import type { Point } from "../commands/report/model.js";
import { day, DAY_SECONDS } from "./format.js";

export interface Axis {
  /** Where each point lies. */
  places: number[];
  ticks: { at: number; label: string }[];
}

type Range = [left: number, right: number];

/** A history shorter than this is spaced by commit, since a calendar would show nothing. */
const BRIEF = 3 * DAY_SECONDS;
/** The pixels between two points that let a pointer choose either. */
const GAP = 6;
const LABEL_WIDTH = 56;

/** The time axis, from the first point to `until`. */
export function axisFor(points: readonly Point[], until: number, range: Range): Axis {
  const from = points[0]?.at ?? until;
  if (until - from < BRIEF) {
    const x = scaleLinear([0, points.length], range);
    return {
      places: points.map((_, index) => x(index)),
      ticks: [{ at: x(points.length / 2), label: `Each change since ${day(from)}` }],
    };
  }
  const x = scaleUtc([from * 1000, until * 1000], range);
  const labelOf = (date: Date): string => {
    const isMonth = date.getUTCDate() === 1 && date.getUTCHours() === 0;
    if (isMonth && date.getUTCMonth() === 0) return String(date.getUTCFullYear());
    return x.tickFormat(0, isMonth ? "%b" : "%b %-d")(date);
  };
  const room = Math.max(3, Math.floor((range[1] - range[0]) / LABEL_WIDTH));
  const days = x.ticks(room).filter((date) => date.getUTCHours() === 0);
  const dates = days.filter((_, index) => index % Math.ceil(days.length / room) === 0);
  return {
    places: apart(
      points.map(({ at }) => x(at * 1000)),
      range,
    ),
    ticks: dates.map((date) => ({ at: x(date), label: labelOf(date) })),
  };
}

/** Moves the commits of one day apart. Where there are many, the gaps shrink to keep half of the axis true to the calendar. */
function apart(places: readonly number[], [left, right]: Range): number[] {
  const gap = Math.min(GAP, (right - left) / 2 / places.length);
  let previous = -Infinity;
  return places.map((place, index) => {
    const latest = right - (places.length - 1 - index) * gap;
    return (previous = Math.min(latest, Math.max(place, previous + gap)));
  });
}
