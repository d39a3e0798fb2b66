import { memoize } from "../../collections.js";
import type { Settings } from "../../project/config/settings.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { KnownRule } from "../../rules/index.js";
import { difference, isNothing, NOTHING } from "./amounts.js";
import { Causes, limitAt, type HistoryStep } from "./causes.js";
import { inOrder } from "./clock.js";
import type { Amount, Point } from "./model.js";
import type { Snapshot } from "./snapshots.js";

/** Whether an entry's debt is in the code today, outside the baseline. Losing such an entry paid nothing off. */
export type StillOwed = (allowance: Allowance) => boolean;

/** Takes the snapshots of one rule's baseline in order, and gives a point for each that changed anything. */
export class BurnDown {
  readonly #causes: Causes;
  readonly #isStillOwed: StillOwed;
  /** Today's, so that every point is weighed alike. */
  readonly #limitAt: (file: string) => number | undefined;
  readonly #points: Omit<Point, "at">[] = [];
  #last: Omit<HistoryStep, "after"> | undefined;

  constructor(rule: KnownRule, today: Settings, isStillOwed: StillOwed) {
    this.#causes = new Causes(rule);
    this.#isStillOwed = isStillOwed;
    this.#limitAt = memoize((file: string) => limitAt(today, rule, file));
  }

  add(after: Snapshot): void {
    const step = this.#last && { ...this.#last, after };
    const amount = this.#amountOf(after.allowances);
    const causes = step ? this.#causesOf(step) : { byCode: NOTHING, byConfig: null };
    const previous = this.#points.at(-1);
    if (!previous || causes.byConfig || !isNothing(difference(amount, previous))) {
      this.#points.push({ ...after.moment, ...amount, ...causes });
    }
    const isUntouched = step !== undefined && step.before.text === after.text;
    this.#last = { before: after, writtenUnder: isUntouched ? step.writtenUnder : after.settings };
  }

  points(today: number): Point[] {
    const places = inOrder(
      this.#points.map(({ time }) => time),
      today,
    );
    return this.#points.map((point, index) => ({ ...point, at: places[index] ?? point.time }));
  }

  #causesOf(step: HistoryStep): Pick<Point, "byCode" | "byConfig"> {
    const added = without(step.after.allowances, step.before.allowances);
    const removed = without(step.before.allowances, step.after.allowances);
    const changeIn = (counts: (allowance: Allowance) => boolean): Amount =>
      difference(this.#amountOf(added.filter(counts)), this.#amountOf(removed.filter(counts)));
    const byConfig = changeIn((allowance) => this.#causes.isDueToConfig(step, allowance));
    return {
      byCode: changeIn((allowance) => !this.#causes.isDueToConfig(step, allowance) && !this.#isStillOwed(allowance)),
      byConfig: this.#causes.reconfigures(step) || !isNothing(byConfig) ? byConfig : null,
    };
  }

  #amountOf(allowances: readonly Allowance[]): Amount {
    let excess = 0;
    for (const { file, value } of allowances) excess += Math.max(0, (value ?? 1) - (this.#limitAt(file) ?? 0));
    return { debts: allowances.length, excess };
  }
}

function without(allowances: readonly Allowance[], others: readonly Allowance[]): Allowance[] {
  const shared = new Set(others);
  return allowances.filter((allowance) => !shared.has(allowance));
}
