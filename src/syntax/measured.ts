import type { Anatomy, Facts, Measured, Place, Span } from "./facts.js";

/** A handler of at most this many statements may be a mere forwarder. */
export const FORWARDER_SIZE = 3;

/** Something that a front end has counted. Its head and text are worked out only if it turns out to matter. */
export interface Counted {
  name: string;
  value: number;
  head: () => Span;
  spans: () => Span[];
  forwarder?: string;
  /** Given only with `Focus.explain`. */
  anatomy?: (() => Anatomy) | undefined;
}

/** Keeps what is above `floor`, and marks the names that more than one of `all` carries. */
export function measuredAbove(all: readonly Counted[], floor: number, locate: (span: Span) => Place): Measured[] {
  const kept = all.filter(({ value }) => value > floor);
  if (kept.length === 0) return [];
  const uses = new Map<string, number>();
  for (const { name } of all) uses.set(name, (uses.get(name) ?? 0) + 1);
  return kept.map((counted) => ({
    name: counted.name,
    namesake: uses.get(counted.name) !== 1,
    value: counted.value,
    head: locate(counted.head()),
    spans: counted.spans(),
    ...(counted.forwarder !== undefined && { forwarder: counted.forwarder }),
    ...(counted.anatomy && { anatomy: counted.anatomy() }),
  }));
}

/** What is left of `span` once `holes` are cut out of it. */
export function spansAround([start, end]: Span, holes: readonly Span[]): Span[] {
  const spans: Span[] = [];
  let from = start;
  for (const hole of holes.toSorted((a, b) => a[0] - b[0])) {
    if (hole[0] > from) spans.push([from, hole[0]]);
    from = Math.max(from, hole[1]);
  }
  return from < end ? [...spans, [from, end]] : spans;
}

export function withoutEmptyLists(facts: Facts): Facts {
  const kept: Record<string, unknown> = {};
  for (const key of Object.keys(facts) as (keyof Facts)[]) {
    const value = facts[key];
    if (!Array.isArray(value) || value.length > 0) kept[key] = value;
  }
  return kept;
}
