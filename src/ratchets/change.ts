import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { isWorse, standingOf, type Match } from "./compare.js";
import { keyOf, sameKey, type Allowance } from "./entry.js";
import type { Finding } from "./finding.js";
import { crossesHardCap } from "./tighten.js";
import { describe, findingOf, growth, sentence, severityOf, type Judgement, type Policy } from "./verdicts.js";

export const CONSENT_HELP = "If a reviewer agrees to it, run the check with --allow-loosening.";

/** Three comparisons of one rule's debts, which together tell what a change did. */
export interface Comparisons {
  /** Today's debts against today's baseline. */
  againstBaseline: readonly Match[];
  /** Today's debts against those at the base, both measured with today's config. */
  againstBase: readonly Match[];
  /** The base's debts against its own baseline, under its own config. */
  withinBase: readonly Match[];
  /** Whether the file's debts at the base are unknown, because it did not parse there. */
  unknownAtBase(file: string): boolean;
}

/** Judges what the change did, and nothing that it found already there. */
export function judgeChange(change: Comparisons, policy: Policy, allowLoosening: boolean): Judgement[] {
  const judge = new Judge(change, policy, allowLoosening);
  return change.againstBaseline.flatMap((match) => judge.findingsFor(match).map((finding) => ({ match, finding })));
}

class Judge {
  readonly #change: Comparisons;
  readonly #policy: Policy;
  readonly #allowLoosening: boolean;
  readonly #againstBase: Map<Debt | undefined, Match>;
  readonly #againstBaseline: Map<string, Match[]>;
  readonly #withinBase: Map<string, Match[]>;

  constructor(change: Comparisons, policy: Policy, allowLoosening: boolean) {
    this.#change = change;
    this.#policy = policy;
    this.#allowLoosening = allowLoosening;
    this.#againstBase = new Map(change.againstBase.map((match) => [match.debt, match]));
    const byKey = (match: Match): string => keyOf(match.allowance ?? match.debt);
    this.#againstBaseline = groupBy(change.againstBaseline, byKey);
    this.#withinBase = groupBy(change.withinBase, byKey);
  }

  findingsFor(match: Match): Finding[] {
    const { debt } = match;
    const since = debt && !this.#change.unknownAtBase(debt.file) ? this.#againstBase.get(debt) : undefined;
    if (!debt || !since) return [this.#byBaseline(match)];
    if (isWorse(since)) return this.#worsened(match, debt, since);
    return [
      this.#isInherited(match, debt, since.allowance as Allowance)
        ? this.#inherited(since, debt)
        : this.#byBaseline(match),
    ];
  }

  #worsened(match: Match, debt: Debt, since: Match): Finding[] {
    if (isWorse(match)) return [findingOf(match.allowance ? match : since, this.#policy)];
    const loosened = this.#loosened(debt, since, match.allowance?.reason ?? null);
    return standingOf(match) === "frozen" ? [loosened] : [loosened, this.#byBaseline(match)];
  }

  #loosened(debt: Debt, since: Match, reason: string | null): Finding {
    const crosses = crossesHardCap(debt, since.allowance);
    const severity = this.#allowLoosening && !crosses ? "note" : severityOf("loosened", debt.file, this.#policy);
    const before = since.allowance ? `${growth(debt, since.allowance)} at the base` : "new since the base";
    const message = `${sentence(debt, before)} The baseline allows it${reason === null ? "." : `: ${reason}`}`;
    const help = `${debt.help} ${crosses ? `Nothing takes a file across the hard cap of ${debt.hardCap ?? 0}.` : CONSENT_HELP}`;
    return { ...describe(since, this.#policy.rule, { status: "loosened", severity, message, help }), reason };
  }

  /** The base was over its baseline already, and this change has not taken away what cover there was. */
  #isInherited(match: Match, debt: Debt, atBase: Allowance): boolean {
    const unmoved = sameKey(debt, atBase);
    if (!isWorse(match) && !(standingOf(match) === "moved" && unmoved)) return false;
    const uncovered = this.#withinBase.get(keyOf(atBase))?.filter(isWorse) ?? [];
    const coverNow = match.allowance?.value ?? 0;
    return uncovered.some(({ allowance }) => !unmoved || (allowance?.value ?? 0) <= coverNow);
  }

  #inherited(since: Match, debt: Debt): Finding {
    const message = `${sentence(debt)} It was no better at the base.`;
    return describe(since, this.#policy.rule, { status: "inherited", severity: "note", message, help: null });
  }

  #byBaseline(match: Match): Finding {
    const finding = findingOf(match, this.#policy);
    if (!match.allowance || finding.status !== "stale") return finding;
    if (this.#wasRaised(match.allowance)) {
      const message = `${finding.message} This change set the entry above the real value.`;
      return { ...finding, message, severity: severityOf("grew", finding.file, this.#policy) };
    }
    return this.#wasStale(match, match.allowance) ? { ...finding, severity: "note" } : finding;
  }

  #wasRaised(allowance: Allowance): boolean {
    const asHigh = (matches: Map<string, Match[]>): number => {
      const all = (matches.get(keyOf(allowance)) ?? []).flatMap((match) => match.allowance ?? []);
      return new Set(all.filter(({ value }) => (value ?? 0) >= (allowance.value ?? 0))).size;
    };
    return asHigh(this.#againstBaseline) > asHigh(this.#withinBase);
  }

  /** The entry was stale at the base, and this change has gained nothing on top. */
  #wasStale(match: Match, allowance: Allowance): boolean {
    const stale = this.#withinBase.get(keyOf(allowance))?.filter((then) => standingOf(then) === "stale") ?? [];
    return stale.some((then) => (then.debt?.value ?? 0) <= (match.debt?.value ?? 0));
  }
}
