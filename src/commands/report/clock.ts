/**
 * The times of consecutive commits, with those that a wrong clock made replaced by a neighbour's.
 * It trusts the longest series that runs forwards and does not pass `today`, so one wrong time moves no other.
 */
export function inOrder(times: readonly number[], today: number): number[] {
  const trusted = longestForwardSeries(times, today);
  let latest = times.find((_, index) => trusted.has(index)) ?? today;
  return times.map((time, index) => (latest = trusted.has(index) ? time : latest));
}

interface Link {
  index: number;
  time: number;
  previous: Link | undefined;
}

function longestForwardSeries(times: readonly number[], today: number): Set<number> {
  // For each length, the series of that length that ends earliest.
  const ends: Link[] = [];
  for (const [index, time] of times.entries()) {
    if (time > today) continue;
    const length = ends.findLastIndex((end) => end.time <= time) + 1;
    ends[length] = { index, time, previous: ends[length - 1] };
  }
  const series = new Set<number>();
  for (let link = ends.at(-1); link; link = link.previous) series.add(link.index);
  return series;
}
