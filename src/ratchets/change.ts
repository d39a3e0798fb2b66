import { groupBy } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import { isWorse, standingOf, type Match } from "./compare.js";
import { keyOf, sameKey, type Allowance } from "./entry.js";
import type { Finding } from "./finding.js";
import { reasonAt, termsOf } from "./terms.js";
import { crossesHardCap } from "./tighten.js";
import { acceptanceOf, describe, dueDateOf, errorAt, findingOf, growth, isTolerated, sentence } from "./verdicts.js";
import type { Judgement, Policy } from "./verdicts.js";

export const CONSENT_HELP = "If a reviewer agrees to it, run the check with --allow-loosening.";

/** Three comparisons of one rule's debts, which together tell what a change did. */
export interface Comparisons {
  /** Today's debts against today's baseline. */
  againstBaseline: readonly Match[];
  /** Today's debts against those at the base, both measured with today's config. */
  againstBase: readonly Match[];
  /** The base's debts against its own baseline, under its own config. */
  withinBase: readonly Match[];
  /** Whether nothing says what the file's debts were at the base. */
  unknownAtBase(file: string): boolean;
  /** Whether the change has edited the file. */
  touches(file: string): boolean;
}

/** One debt in all three comparisons. */
interface Story {
  debt: Debt;
  againstBaseline: Match;
  againstBase: Match;
  /** What it descends from, against the base's baseline. */
  withinBase: Match | undefined;
}

/** Judges what the change did, and nothing that it found already there. */
export function judgeChange(comparisons: Comparisons, policy: Policy, allowLoosening: boolean): Judgement[] {
  const judge = new Judge(comparisons, policy, allowLoosening);
  return comparisons.againstBaseline.flatMap((match) =>
    judge.findingsFor(match).map((finding) => ({ match, finding })),
  );
}

/** A finding that needs a reviewer's consent. */
export function loosened(
  match: Match,
  policy: Policy,
  { message, help, consent }: { message: string; help: string; consent: boolean },
): Finding {
  const severity = consent ? "note" : errorAt((match.debt ?? match.allowance).file, policy);
  return describe(match, policy, { status: "loosened", severity, message, help });
}

class Judge {
  readonly #comparisons: Comparisons;
  readonly #policy: Policy;
  readonly #allowLoosening: boolean;
  readonly #againstBase: Map<Debt | undefined, Match>;
  readonly #againstBaseline: Map<string, Match[]>;
  readonly #withinBase: Map<string, Match[]>;

  constructor(comparisons: Comparisons, policy: Policy, allowLoosening: boolean) {
    const byKey = (match: Match): string => keyOf(match.allowance ?? match.debt);
    this.#comparisons = comparisons;
    this.#policy = policy;
    this.#allowLoosening = allowLoosening;
    this.#againstBase = new Map(comparisons.againstBase.map((match) => [match.debt, match]));
    this.#againstBaseline = groupBy(comparisons.againstBaseline, byKey);
    this.#withinBase = groupBy(comparisons.withinBase, byKey);
  }

  findingsFor(match: Match): Finding[] {
    const story = this.#storyOf(match);
    if (!story) return [this.#byBaseline(match)];
    if (isWorse(story.againstBase)) return this.#worsened(story);
    if (this.#isInherited(story)) return [this.#inherited(story)];
    return [this.#postponed(story) ?? this.#absorbed(story) ?? this.#byBaseline(match)];
  }

  #storyOf(againstBaseline: Match): Story | undefined {
    const { debt } = againstBaseline;
    const againstBase = debt && !this.#comparisons.unknownAtBase(debt.file) ? this.#againstBase.get(debt) : undefined;
    if (!debt || !againstBase) return undefined;
    const origin = againstBase.allowance;
    const namesakes = (origin && this.#withinBase.get(keyOf(origin))) ?? [];
    const withinBase = namesakes.find((each) => each.debt?.value === origin?.value) ?? namesakes[0];
    return { debt, againstBaseline, againstBase, withinBase };
  }

  #worsened(story: Story): Finding[] {
    const { againstBaseline, againstBase } = story;
    const isOver = isWorse(againstBaseline);
    if (this.#isWithinHeadroom(story)) return [findingOf(isOver ? againstBaseline : againstBase, this.#policy)];
    if (isOver && !isTolerated(againstBaseline, this.#policy)) {
      // Headroom is counted from an entry. Counted from the last value, it would add up.
      return [
        findingOf(againstBaseline.allowance ? againstBaseline : againstBase, { ...this.#policy, headroomAt: () => 0 }),
      ];
    }
    const finding = this.#covered(story);
    return isOver || standingOf(againstBaseline) === "frozen"
      ? [finding]
      : [finding, this.#byBaseline(againstBaseline)];
  }

  /** Counted from the base's entry, or from the base's value where that was lower, so that slack cannot be spent. */
  #isWithinHeadroom({ debt, againstBaseline, againstBase, withinBase }: Story): boolean {
    const entry = withinBase?.allowance;
    if (!entry || (againstBaseline.allowance?.value ?? Infinity) > (entry.value ?? 0)) return false;
    const value = Math.min(entry.value ?? 0, againstBase.allowance?.value ?? 0);
    return isTolerated({ debt, allowance: { ...entry, value } }, this.#policy);
  }

  /** It is worse than at the base, and the baseline lets it pass. */
  #covered({ debt, againstBaseline, againstBase }: Story): Finding {
    const crosses = crossesHardCap(debt, againstBase.allowance);
    const acceptance = acceptanceOf(againstBaseline.allowance);
    const before = againstBase.allowance ? `${growth(debt, againstBase.allowance)} at the base` : "new since the base";
    const why = acceptance.reason === null ? "." : `: ${acceptance.reason}`;
    const finding = loosened(againstBase, this.#policy, {
      message: `${sentence(debt, before)} The baseline allows it${why}`,
      help: `${debt.help} ${crosses ? `Nothing takes a file across the hard cap of ${debt.hardCap ?? 0}.` : CONSENT_HELP}`,
      consent: this.#allowLoosening && !crosses,
    });
    return { ...finding, ...acceptance };
  }

  /** Its entry had a date at the base, and now has a later one, or none. */
  #postponed({ debt, againstBaseline, withinBase }: Story): Finding | undefined {
    if (!againstBaseline.allowance || !withinBase?.allowance) return undefined;
    const due = termsOf(reasonAt(debt.value, withinBase.allowance)).until;
    const until = dueDateOf(againstBaseline);
    if (due === null || (until !== null && until <= due)) return undefined;
    const change = until === null ? "now has no date" : `now until ${until}`;
    return this.#needsConsent(againstBaseline, `${sentence(debt)} It was accepted until ${due}, and ${change}.`);
  }

  /** It was within its headroom at the base, and its entry was raised, which would give it that headroom again. */
  #absorbed({ debt, againstBaseline, againstBase, withinBase }: Story): Finding | undefined {
    if (!withinBase || againstBase.reshaped || !isTolerated(withinBase, this.#policy)) return undefined;
    const before = withinBase.allowance?.value ?? 0;
    const after = againstBaseline.allowance?.value ?? 0;
    if (after <= before || againstBase.allowance?.parts) return undefined;
    return this.#needsConsent(againstBaseline, `${sentence(debt)} Its entry was raised from ${before} to ${after}.`);
  }

  #needsConsent(match: Match, message: string): Finding {
    return loosened(match, this.#policy, {
      message,
      help: `Undo that. ${CONSENT_HELP}`,
      consent: this.#allowLoosening,
    });
  }

  /** The base was over its baseline already, and this change has not taken away what cover there was. */
  #isInherited({ debt, againstBaseline, againstBase: { allowance: origin, reshaped } }: Story): boolean {
    // With no baseline at all there is nothing to record a reshaped file in, and nothing is worse.
    if (!origin) return reshaped !== undefined && standingOf(againstBaseline) === "new";
    if (isTolerated(againstBaseline, this.#policy)) return false;
    const unmoved = sameKey(debt, origin);
    if (!isWorse(againstBaseline) && !(standingOf(againstBaseline) === "moved" && unmoved)) return false;
    const uncovered = this.#withinBase.get(keyOf(origin))?.filter(isWorse) ?? [];
    const cover = againstBaseline.allowance?.value ?? 0;
    return uncovered.some(({ allowance }) => !unmoved || (allowance?.value ?? 0) <= cover);
  }

  #inherited({ debt, againstBase }: Story): Finding {
    const message = `${sentence(debt)} It was no better at the base.`;
    return describe(againstBase, this.#policy, { status: "inherited", severity: "note", message, help: null });
  }

  #byBaseline(match: Match): Finding {
    const finding = findingOf(match, this.#policy);
    if (finding.status === "expired" && !this.#comparisons.touches(finding.file))
      return { ...finding, severity: "note" };
    if (!match.allowance || finding.status !== "stale") return finding;
    if (this.#wasRaised(match.allowance)) {
      const message = `${finding.message} This change set the entry above the real value.`;
      return { ...finding, message, severity: errorAt(finding.file, this.#policy) };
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
    const stale = this.#withinBase.get(keyOf(allowance))?.filter((each) => standingOf(each) === "stale") ?? [];
    return stale.some(({ debt }) => (debt?.value ?? 0) <= (match.debt?.value ?? 0));
  }
}
