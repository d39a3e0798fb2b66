// Arithmetic on the hashes of token sequences. Each list ascends, and may repeat a hash.

/**
 * A text descends from an older one when this share of its token sequences occurs there.
 * In real refactors, extracted code shares 0.6 or more with its origin, and unrelated or rewritten code 0.35 at most.
 */
export const DESCENT = 0.55;

export const descends = (own: Int32Array, old: Int32Array): boolean => shareIn(own, old) >= DESCENT;

/** The share of `own` that is also in `other`. */
export function shareIn(own: Int32Array, other: Int32Array): number {
  return own.length === 0 ? 0 : 1 - without(own, other).length / own.length;
}

/** What is left of `own` once each hash of `other` has cancelled one of its kind. */
export function without(own: Int32Array, other: Int32Array): Int32Array {
  const left = new Int32Array(own.length);
  let count = 0;
  let at = 0;
  for (const hash of own) {
    while (at < other.length && (other[at] ?? hash) < hash) at++;
    if (other[at] === hash) at++;
    else left[count++] = hash;
  }
  return left.subarray(0, count);
}

export function joined(lists: readonly Int32Array[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all.sort();
}
