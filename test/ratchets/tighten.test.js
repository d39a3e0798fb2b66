import fc from "fast-check";
import { expect, test } from "vitest";
import { allowanceFor, allowancesOf } from "../../src/ratchets/allowances.js";
import { carry, splitUnsettled } from "../../src/ratchets/carry.js";
import { compare, standingOf } from "../../src/ratchets/compare.js";
import { keyOf } from "../../src/ratchets/entry.js";
import { TextLineage } from "../../src/ratchets/text-lineage.js";
import { crossesHardCap, tighten } from "../../src/ratchets/tighten.js";
import { tokenSequences } from "../../src/syntax/tokens.js";
import { branches } from "../support/code.js";

const debt = fc.record({
  file: fc.constantFrom("a.ts", "b.ts"),
  subject: fc.constantFrom("f", "g", "map()"),
  detail: fc.constant(null),
  value: fc.integer({ min: 16, max: 45 }),
  word: fc.constantFrom("red", "green", "blue"),
  limit: fc.constant(15),
});
const edits = fc.array(
  fc.record({ debts: fc.array(debt, { maxLength: 6 }), only: fc.option(fc.constantFrom("a.ts", "b.ts")) }),
  { maxLength: 6 },
);
const freeze = (debts) => debts.map((each) => allowanceFor(each));
const selecting = (only) => (file) => only === null || file === only;
const valuesAt = (allowances, key) =>
  allowances
    .filter((each) => keyOf(each) === key)
    .map(({ value }) => value)
    .sort((a, b) => b - a);

test("without moves, no sequence of edits and updates raises or adds an entry", () => {
  const neverRises = (start, steps) => {
    let allowances = freeze(start);
    for (const { debts, only } of steps) {
      const next = tighten(compare(debts, allowances), selecting(only));
      for (const key of new Set(next.map(keyOf))) {
        const before = valuesAt(allowances, key);
        for (const [at, value] of valuesAt(next, key).entries()) expect(value).toBeLessThanOrEqual(before[at] ?? 0);
      }
      allowances = next;
    }
  };
  fc.assert(fc.property(fc.array(debt, { maxLength: 6 }), edits, neverRises), { seed: 8, numRuns: 400 });
});

test("with moves, no sequence of edits and updates raises the highest entry or the total", () => {
  const textOf = ({ word, value }) => branches(word, value);
  // Each piece of a split has room for itself, so that room is not part of the total.
  const total = (allowances) => allowances.reduce((sum, { value }) => sum + value - 3, 0);
  const highest = (allowances) => Math.max(0, ...allowances.map(({ value }) => value));
  let moves = 0;
  const neverRises = (start, steps) => {
    let [allowances, earlier] = [freeze(start), start];
    for (const { debts, only } of steps) {
      const [unsettled, settled] = splitUnsettled(compare(debts, allowances), false);
      const ofAllowance = (allowance) => earlier.filter((old) => keyOf(old) === keyOf(allowance)).map(textOf);
      const open = unsettled.flatMap(({ allowance }) => allowance ?? []);
      const lineage = new TextLineage(open, { ofDebt: textOf, ofAllowance, sequences: tokenSequences });
      const matches = [...settled, ...carry(unsettled, lineage, { room: 3, distrustNamesakes: false })];
      expect(matches.filter((match) => match.debt)).toHaveLength(debts.length);
      moves += matches.filter((match) => standingOf(match) === "moved").length;
      const next = tighten(matches, selecting(only));
      expect(total(next)).toBeLessThanOrEqual(total(allowances));
      expect(highest(next)).toBeLessThanOrEqual(highest(allowances));
      [allowances, earlier] = [next, debts];
    }
  };
  fc.assert(fc.property(fc.array(debt, { maxLength: 6 }), edits, neverRises), { seed: 9, numRuns: 300 });
  expect(moves).toBeGreaterThan(50);
});

test("namesakes pair by equal values first, and then largest to largest", () => {
  const named = (values) => values.map((value) => ({ file: "a.ts", subject: "map()", detail: null, value }));
  const pairs = compare(named([20, 28, 17]), named([30, 20, 18, 16])).map((match) => [
    match.allowance.value,
    match.debt?.value,
  ]);
  expect(pairs).toEqual([
    [20, 20],
    [30, 28],
    [18, 17],
    [16, undefined],
  ]);
});

test("only a file that was not above the hard cap can cross it", () => {
  const crosses = (before) => crossesHardCap({ value: 1500, hardCap: 1000 }, before && { value: before });
  expect([undefined, 1000, 1001].map(crosses)).toEqual([true, true, false]);
});

test("of duplicate entries without a debt the accepted one is kept, since the debt may have moved", () => {
  const entry = (value, reason) => ({ file: "a.ts", subject: "f", detail: null, values: [value], reason });
  const entries = [entry(17, null), entry(19, "hotfix")];
  expect(allowancesOf(entries, [])).toMatchObject([{ value: 19, reason: "hotfix" }]);
  expect(allowancesOf(entries, [{ ...entries[0], value: 17 }])).toMatchObject([{ value: 17, reason: null }]);
});
