import type { Anatomy, Facts, Mark, Measured, NamedFunction, OutlinedFunction, Span } from "./facts.js";
import type { Locate } from "./lines.js";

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

export function valueOf(marks: readonly Mark[]): number {
  return marks.reduce((sum, { nesting = 0 }) => sum + 1 + nesting, 0);
}

/** Keeps what is above `floor`, and marks the names that more than one of `all` carries. */
export function measuredAbove(all: readonly Counted[], floor: number, locate: Locate): Measured[] {
  const kept = all.filter(({ value }) => value > floor);
  if (kept.length === 0) return [];
  const shared = sharedNames(all);
  return kept.map((counted) => ({
    name: counted.name,
    namesake: shared.has(counted.name),
    value: counted.value,
    head: locate(counted.head()),
    spans: counted.spans(),
    ...(counted.forwarder !== undefined && { forwarder: counted.forwarder }),
    ...(counted.anatomy && { anatomy: counted.anatomy() }),
  }));
}

/** A function as a front end knows it, by offsets alone. */
export interface Located extends Omit<OutlinedFunction, "namesake" | "named" | "head" | "lines"> {
  head: Span;
}

/** The last part of a name such as `run.map()`, `tool("search")` or `run.<anonymous>`. */
const UNNAMED = /(\)|<anonymous>|<static>)$/;

export function outlined(all: readonly Located[], locate: Locate): OutlinedFunction[] {
  const shared = sharedNames(all);
  const lineAt = (offset: number): number => locate([offset, offset]).line;
  return all
    .toSorted((a, b) => a.extent[0] - b.extent[0])
    .map((located) => ({
      ...located,
      namesake: shared.has(located.name),
      named: !UNNAMED.test(located.name),
      head: locate(located.head),
      lines: [lineAt(located.extent[0]), lineAt(located.extent[1] - 1)],
    }));
}

export function namedAmong(all: readonly NamedFunction[]): NamedFunction[] {
  const named = all.filter(({ name }) => !UNNAMED.test(name)).map(({ name, extent }) => ({ name, extent }));
  return named.sort((a, b) => a.extent[0] - b.extent[0]);
}

function sharedNames(all: readonly { name: string }[]): Set<string> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const { name } of all) (seen.has(name) ? shared : seen).add(name);
  return shared;
}

export const byStart = (a: Span, b: Span): number => a[0] - b[0];

/** What is left of `span` once `holes` are cut out of it. */
export function spansAround([start, end]: Span, holes: readonly Span[]): Span[] {
  const spans: Span[] = [];
  let from = start;
  for (const hole of holes.toSorted(byStart)) {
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
