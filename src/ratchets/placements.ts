import { append, groupBy, memoize } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import type { Match } from "./compare.js";
import type { Allowance, Key } from "./entry.js";
import type { Choose, Family } from "./lineage.js";

/** Members of a family, of which those before `next` are in use. */
interface Queue {
  members: Family;
  next: number;
}

/** How far from the first free member a queue is searched. Members have the same code, so more would not help. */
const REACH = 8;

const fileNameOf = ({ file }: Key): string => file.slice(file.lastIndexOf("/") + 1);

/** What a debt may have in common with an allowance, from the most telling to nothing at all. */
const KINSHIPS: readonly ((key: Key) => string)[] = [
  (key) => `${key.subject ?? ""}\0${fileNameOf(key)}`,
  (key) => key.subject ?? "",
  fileNameOf,
  () => "",
];

/** Which debts answer to which allowance. */
export class Placements {
  readonly #debts = new Map<Allowance, Debt[]>();
  readonly #room: number;

  readonly #queuesOf = memoize((family: Family) =>
    KINSHIPS.map((kinship) => {
      const queues = [...groupBy(family, kinship)].map(([key, members]): [string, Queue] => [
        key,
        { members, next: 0 },
      ]);
      return { kinship, queues: new Map(queues) };
    }),
  );

  /** `room` is what each piece of a split after the first counts less. */
  constructor(room: number) {
    this.#room = room;
  }

  readonly isFree = (allowance: Allowance): boolean => !this.#debts.has(allowance);

  debtsIn(allowance: Allowance): readonly Debt[] {
    return this.#debts.get(allowance) ?? [];
  }

  /** Whether the allowance covers this debt beside those that it has. */
  fits(debt: Debt, allowance: Allowance): boolean {
    if (debt.value === null || allowance.value === null) return this.isFree(allowance);
    // With more room than the limit, each split would add to what is above the limit.
    const room = Math.min(this.#room, debt.limit ?? 0);
    const used = this.debtsIn(allowance).reduce((sum, { value }) => sum + (value ?? 0) - room, 0);
    return used + debt.value <= allowance.value;
  }

  place(debt: Debt, allowance: Allowance): void {
    append(this.#debts, allowance, debt);
  }

  /** Among allowances for the same code, a debt that kept its name, or its file's, most likely came from there. */
  chooser(debt: Debt, isEligible: (allowance: Allowance) => boolean): Choose {
    return (family) => {
      if (family.length <= 1) return family.find(isEligible);
      for (const { kinship, queues } of this.#queuesOf(family)) {
        const queue = queues.get(kinship(debt));
        const chosen = queue && this.#nearFirstFree(queue).find(isEligible);
        if (chosen) return chosen;
      }
      return undefined;
    };
  }

  #nearFirstFree(queue: Queue): Allowance[] {
    const { members } = queue;
    while (queue.next < members.length && !this.isFree(members[queue.next] as Allowance)) queue.next++;
    const { next } = queue;
    return [...members.slice(next, next + REACH), ...members.slice(Math.max(0, next - REACH), next)];
  }

  matches(): Match[] {
    return [...this.#debts].flatMap(([allowance, debts]) => debts.map((debt) => ({ debt, allowance })));
  }
}
