import { append, groupBy, memoize } from "../collections.js";
import type { Debt } from "../rules/rule.js";
import type { Sequences } from "../syntax/tokens.js";
import type { Allowance } from "./entry.js";
import type { Choose, Family, Lineage } from "./lineage.js";
import { DESCENT, joined, shareIn, without } from "./sequences.js";

export interface Texts {
  ofDebt(debt: Debt): string;
  /** The frozen code, in every version that could be found. */
  ofAllowance(allowance: Allowance): readonly string[];
  sequences(text: string, which: Sequences): Int32Array;
  /** What is left of a function's text without its own names. Absent for files, whose names are all that they say. */
  shape: ((text: string) => string) | undefined;
}

/** A piece keeps this much of its likeness to the old text once the other pieces have claimed theirs. A copy cannot. */
const OWN_PART = 2 / 3;

/** With this many samples their share is as good as that of all sequences. */
const ENOUGH_SAMPLES = 256;
/** With fewer, they cannot even nominate. */
const FEWEST_SAMPLES = 8;

// Bounds on each look-up, which keep matching linear.
const SAMPLES_ASKED = 128;
const VOTES_COUNTED = 1000;
const TEXTS_COMPARED = 8;

/** One distinct text, whoever has it. Its hashes are worked out on first need. */
interface Code {
  text: string;
  sequences: (which: Sequences) => Int32Array;
}

/** Follows code by the token sequences that it shares with the frozen text. */
export class TextLineage implements Lineage {
  readonly #texts: Texts;
  readonly #codes = new Map<string, Code[]>();
  /** Each frozen text, with the allowances that were made for it. */
  readonly #families = new Map<Code, Allowance[]>();
  #bySample: Map<number, Code[]> | undefined;
  #byShape: Map<string, Code[]> | undefined;

  readonly #codeOfDebt = memoize((debt: Debt) => this.#codeOf(this.#texts.ofDebt(debt)));
  readonly #versionsOf = memoize((allowance: Allowance) =>
    this.#texts.ofAllowance(allowance).map((text) => this.#codeOf(text)),
  );

  constructor(allowances: readonly Allowance[], texts: Texts) {
    this.#texts = texts;
    for (const allowance of allowances) {
      for (const code of new Set(this.#versionsOf(allowance))) append(this.#families, code, allowance);
    }
  }

  continues(debt: Debt, allowance: Allowance): boolean | undefined {
    const code = this.#codeOfDebt(debt);
    const versions = this.#versionsOf(allowance);
    if (versions.length === 0) return undefined;
    if (versions.includes(code)) return true;
    return !this.#families.has(code) && versions.some((old) => resemblance(code, old) >= DESCENT);
  }

  twin(debt: Debt, choose: Choose): Allowance | undefined {
    return choose(this.#familyOf(this.#codeOfDebt(debt)));
  }

  ancestor(debt: Debt, choose: Choose): Allowance | undefined {
    const code = this.#codeOfDebt(debt);
    const scored: { allowance: Allowance; score: number }[] = [];
    for (const old of this.#nominees(code)) {
      const allowance = choose(this.#familyOf(old));
      if (allowance && scored.push({ allowance, score: resemblance(code, old) }) === TEXTS_COMPARED) break;
    }
    const isNamesake = ({ allowance }: (typeof scored)[number]): number => Number(allowance.subject === debt.subject);
    const [best] = scored.sort((a, b) => b.score - a.score || isNamesake(b) - isNamesake(a));
    if (best && best.score >= DESCENT) return best.allowance;
    return this.#reworded(code).flatMap((old) => choose(this.#familyOf(old)) ?? [])[0];
  }

  isPiece(debt: Debt, allowance: Allowance, others: readonly Debt[]): boolean {
    const own = this.#codeOfDebt(debt).sequences("every");
    const claimed = joined(others.map((other) => this.#codeOfDebt(other).sequences("every")));
    return this.#versionsOf(allowance).some((version) => {
      const old = version.sequences("every");
      const likeness = shareIn(own, old);
      return likeness > 0 && shareIn(own, without(old, claimed)) >= OWN_PART * likeness;
    });
  }

  contains(debt: Debt, allowance: Allowance, others: readonly Allowance[]): boolean {
    const claimed = others.flatMap((other) => this.#versionsOf(other)[0]?.sequences("every") ?? []);
    const rest = without(this.#codeOfDebt(debt).sequences("every"), joined(claimed));
    return this.#versionsOf(allowance).some((old) => shareIn(old.sequences("every"), rest) >= OWN_PART);
  }

  #codeOf(text: string): Code {
    const digest = digestOf(text);
    const known = this.#codes.get(digest)?.find((code) => code.text === text);
    if (known) return known;
    const code = { text, sequences: memoize((which: Sequences) => this.#texts.sequences(text, which)) };
    append(this.#codes, digest, code);
    return code;
  }

  #familyOf(code: Code): Family {
    return this.#families.get(code) ?? [];
  }

  /** The frozen texts that share samples with some code, those with the most first. */
  #nominees(code: Code): Iterable<Code> {
    const samples = code.sequences("sample").subarray(0, SAMPLES_ASKED);
    if (samples.length < FEWEST_SAMPLES) return this.#resembling(code);
    const index = (this.#bySample ??= indexBySample([...this.#families.keys()]));
    // The rarest samples tell texts apart, and the common ones would make each look-up as long as the project.
    const holders = Array.from(samples, (sample) => index.get(sample) ?? []).sort((a, b) => a.length - b.length);
    const votes = new Map<Code, number>();
    let budget = VOTES_COUNTED;
    for (const list of holders) {
      for (const old of list) votes.set(old, (votes.get(old) ?? 0) + 1);
      if ((budget -= list.length) < 0) break;
    }
    return [...votes].sort((a, b) => b[1] - a[1]).map(([old]) => old);
  }

  /** Code this short is cheap to compare with everything. */
  #resembling(code: Code): Code[] {
    return [...this.#families.keys()].filter((old) => resemblance(code, old) >= DESCENT);
  }

  /** The frozen texts that differ from some code only in the names of its variables, which spoil most sequences. */
  readonly #reworded = memoize((code: Code): Code[] => {
    const { shape } = this.#texts;
    if (!shape) return [];
    this.#byShape ??= groupBy(this.#families.keys(), ({ text }) => shape(text));
    return this.#byShape.get(shape(code.text)) ?? [];
  });
}

function resemblance(code: Code, old: Code): number {
  const which = code.sequences("sample").length >= ENOUGH_SAMPLES ? "sample" : "distinct";
  return shareIn(code.sequences(which), old.sequences(which));
}

function indexBySample(codes: readonly Code[]): Map<number, Code[]> {
  const index = new Map<number, Code[]>();
  for (const code of codes) for (const sample of code.sequences("sample")) append(index, sample, code);
  return index;
}

/** A short key for a text. V8 hashes a long string by its length alone, which would put all such keys in one bucket. */
function digestOf(text: string): string {
  const middle = text.length >> 1;
  return `${text.length}${text.slice(0, 200)}${text.slice(middle, middle + 200)}${text.slice(-200)}`;
}
