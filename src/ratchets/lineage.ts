import { append, groupBy, memoize } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import type { Allowance, Key } from "./entry.js";

/** Says which allowances a debt comes from. */
export interface Lineage {
  /** Whether the debt comes from the allowance that has its name. Undefined where that cannot be told. */
  continues(debt: Debt, allowance: Allowance): boolean | undefined;
  /** The allowances of which the debt is an unchanged relocation. */
  twins(debt: Debt): readonly Allowance[];
  /** The allowance that the debt most resembles, among those that it descends from and that are `eligible`. */
  ancestor(debt: Debt, eligible: (allowance: Allowance) => boolean): Allowance | undefined;
}

export interface Texts {
  ofDebt(debt: Debt): string;
  /** The frozen code, in every version that could be found. */
  ofAllowance(allowance: Allowance): readonly string[];
  /** The distinct token sequences of a text as ascending hashes: all, or a sample that is alike for any two texts. */
  sequences(text: string, sample: boolean): Int32Array;
  /** What is left of a function's text without its own names. Absent for files, whose names are all that they say. */
  shape: ((text: string) => string) | undefined;
}

/**
 * A debt descends from an older text when this share of its token sequences occurs there.
 * In real refactors, extracted code shares 0.6 or more with its origin, and unrelated or rewritten code 0.35 at most.
 */
const DESCENT = 0.55;
/** With this many samples their share is as good as that of all sequences. With too few they cannot even nominate. */
const [ENOUGH_SAMPLES, TOO_FEW_SAMPLES] = [256, 8];
/** Bounds on each look-up, which keep matching linear: samples asked, votes counted, and texts compared. */
const [BALLOT, VOTES, SHORTLIST] = [128, 1000, 8];

export function lineageByName(allowances: readonly Allowance[]): Lineage {
  const nameOf = ({ subject, detail }: Key): string => `${subject ?? ""}\0${detail ?? ""}`;
  const byName = groupBy(allowances, nameOf);
  const twins = (debt: Debt): readonly Allowance[] => byName.get(nameOf(debt)) ?? [];
  return { continues: () => undefined, twins, ancestor: (debt, eligible) => twins(debt).find(eligible) };
}

export function lineageByText(allowances: readonly Allowance[], texts: Texts): Lineage {
  const textOf = memoize((debt: Debt) => texts.ofDebt(debt));
  const versionsOf = memoize((allowance: Allowance) => texts.ofAllowance(allowance));
  const hashing = (sample: boolean): ((holder: Debt | Allowance) => Int32Array[]) =>
    memoize((holder) =>
      ("help" in holder ? [textOf(holder)] : versionsOf(holder)).map((text) => texts.sequences(text, sample)),
    );
  const [allOf, samplesOf] = [hashing(false), hashing(true)];
  const sampleOf = (debt: Debt): Int32Array => samplesOf(debt)[0] as Int32Array;
  const resemblance = (debt: Debt, allowance: Allowance): number => {
    const sequencesOf = sampleOf(debt).length >= ENOUGH_SAMPLES ? samplesOf : allOf;
    const [own] = sequencesOf(debt) as [Int32Array];
    return Math.max(0, ...sequencesOf(allowance).map((old) => shareIn(own, old)));
  };
  const byText = indexBy(allowances, (allowance) => versionsOf(allowance).map(digestOf));
  const twins = (debt: Debt): Allowance[] =>
    (byText.get(digestOf(textOf(debt))) ?? []).filter((allowance) => versionsOf(allowance).includes(textOf(debt)));
  let bySample: Map<number, Allowance[]> | undefined;
  const index = (): Map<number, Allowance[]> =>
    (bySample ??= indexBy(allowances, (allowance) => samplesOf(allowance).flatMap((hashes) => Array.from(hashes))));
  const reworded = rewordings(allowances, { ...texts, ofDebt: textOf, ofAllowance: versionsOf });

  return {
    twins,
    continues(debt, allowance) {
      if (versionsOf(allowance).length === 0) return undefined;
      if (versionsOf(allowance).includes(textOf(debt))) return true;
      return twins(debt).length === 0 && resemblance(debt, allowance) >= DESCENT;
    },
    ancestor(debt, eligible) {
      const samples = Array.from(sampleOf(debt).subarray(0, BALLOT));
      const candidates =
        samples.length < TOO_FEW_SAMPLES
          ? allowances.filter(eligible)
          : byVotes(debt, samples, index(), eligible).slice(0, SHORTLIST);
      const scored = candidates.map((allowance) => ({ allowance, score: resemblance(debt, allowance) }));
      const [best] = scored.filter(({ score }) => score >= DESCENT).sort((a, b) => b.score - a.score);
      return best?.allowance ?? reworded(debt).find(eligible);
    },
  };
}

/** Finds the frozen code that differs from a debt only in the names of its variables, which spoil most sequences. */
function rewordings(allowances: readonly Allowance[], texts: Texts): (debt: Debt) => readonly Allowance[] {
  const { shape } = texts;
  if (!shape) return () => [];
  let byShape: Map<string, Allowance[]> | undefined;
  return memoize((debt: Debt) => {
    byShape ??= indexBy(allowances, (allowance) => texts.ofAllowance(allowance).map(shape));
    return byShape.get(shape(texts.ofDebt(debt))) ?? [];
  });
}

/** A short key for a text. V8 hashes a long string by its length alone, which would put all such keys in one bucket. */
function digestOf(text: string): string {
  const middle = text.length >> 1;
  return `${text.length}${text.slice(0, 200)}${text.slice(middle, middle + 200)}${text.slice(-200)}`;
}

function indexBy<K>(allowances: readonly Allowance[], keysOf: (allowance: Allowance) => K[]): Map<K, Allowance[]> {
  const index = new Map<K, Allowance[]>();
  for (const allowance of allowances) {
    for (const key of keysOf(allowance)) if (index.get(key)?.at(-1) !== allowance) append(index, key, allowance);
  }
  return index;
}

function byVotes(
  debt: Debt,
  samples: readonly number[],
  index: ReadonlyMap<number, Allowance[]>,
  eligible: (allowance: Allowance) => boolean,
): Allowance[] {
  // The rarest samples tell texts apart, and the common ones would make each look-up as long as the project.
  const holders = samples.map((sample) => index.get(sample) ?? []).sort((a, b) => a.length - b.length);
  const votes = new Map<Allowance, number>();
  let budget = VOTES;
  for (const list of holders) {
    for (const allowance of list) votes.set(allowance, (votes.get(allowance) ?? 0) + 1);
    if ((budget -= list.length) < 0) break;
  }
  const ranked = [...votes].filter(([allowance]) => eligible(allowance));
  return ranked.sort((a, b) => b[1] - a[1] || kinship(debt, b[0]) - kinship(debt, a[0])).map(([first]) => first);
}

/** Breaks ties between equal texts: a debt that kept its name, or its file's name, most likely came from there. */
export function kinship(debt: Key, allowance: Key): number {
  const fileName = debt.file.slice(debt.file.lastIndexOf("/") + 1);
  return Number(debt.subject === allowance.subject) * 2 + Number(allowance.file.endsWith(fileName));
}

export const descends = (own: Int32Array, old: Int32Array): boolean => shareIn(own, old) >= DESCENT;

/** The share of `own` that is also in `old`. Both ascend. */
function shareIn(own: Int32Array, old: Int32Array): number {
  let shared = 0;
  let at = 0;
  for (const hash of own) {
    while (at < old.length && (old[at] ?? hash) < hash) at++;
    if (old[at] === hash) shared++;
  }
  return own.length === 0 ? 0 : shared / own.length;
}
