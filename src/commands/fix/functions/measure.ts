import type { Mark, Span } from "../../../syntax/facts.js";
import { countBelow } from "../../../syntax/lines.js";

/** What one rule counts in the subject. The marks are those of the check, so the two cannot disagree. */
export class Measure {
  readonly counts: "branches" | "statements";
  readonly value: number;
  /** The most that a new function may have. */
  readonly limit: number;
  readonly #marks: readonly Mark[];
  readonly #offsets: readonly number[];

  constructor(counts: Measure["counts"], value: number, marks: readonly Mark[], limit: number) {
    this.counts = counts;
    this.value = value;
    this.limit = limit;
    this.#marks = marks.toSorted((a, b) => a.at - b.at);
    this.#offsets = this.#marks.map(({ at }) => at);
  }

  get weighsNesting(): boolean {
    return this.#marks.some(({ nesting }) => nesting !== undefined);
  }

  hasMarksIn([start, end]: Span): boolean {
    return countBelow(this.#offsets, start) < countBelow(this.#offsets, end);
  }

  /** What the text adds to the subject, or to a function that is made of the text `within`. */
  shareOf(span: Span, within?: Span): number {
    const lifted = within ? this.#nestingOf(within) : 0;
    return this.#marksIn(span).reduce((sum, { nesting = lifted }) => sum + 1 + nesting - lifted, 0);
  }

  /** What one `if` would add in place of the text. */
  branchAt(span: Span, within?: Span): number {
    return 1 + Math.max(0, this.#nestingOf(span) - (within ? this.#nestingOf(within) : 0));
  }

  /** The value of a function that is made of the text. */
  alone(span: Span): number {
    const base = this.value - this.shareOf([0, Infinity]);
    return base + this.shareOf(span, span);
  }

  /** Only marks nest, so the shallowest of them stands as deep as the text does. */
  #nestingOf(span: Span): number {
    const depths = this.#marksIn(span).flatMap(({ nesting }) => nesting ?? []);
    return depths.length > 0 ? Math.min(...depths) : 0;
  }

  #marksIn([start, end]: Span): readonly Mark[] {
    return this.#marks.slice(countBelow(this.#offsets, start), countBelow(this.#offsets, end));
  }
}
