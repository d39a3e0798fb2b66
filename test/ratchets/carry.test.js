import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allowanceFor } from "../../src/ratchets/allowances.js";
import { carry, splitUnsettled } from "../../src/ratchets/carry.js";
import { judgeChange } from "../../src/ratchets/change.js";
import { compare, standingOf } from "../../src/ratchets/compare.js";
import { keyOf } from "../../src/ratchets/entry.js";
import { TextLineage } from "../../src/ratchets/text-lineage.js";
import { tighten } from "../../src/ratchets/tighten.js";
import { tokenSequences } from "../../src/syntax/tokens.js";

// Here a function is a list of steps, each of which is one branch with a text of its own.

const ROOM = 3;
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const textOf = (steps) => steps.map((step) => `if (a${step} < b${step}) c${step}(d${step});`).join("\n");

function debt(subject, steps, { file = "a.ts", limit = 15 } = {}) {
  return { file, subject, detail: null, value: steps.length + 1, limit, steps, message: "", help: "" };
}

/** Sets `debts` against `allowances`, whose code is that of `earlier`. */
function followed(debts, allowances, earlier, { distrustNamesakes = false, onHash = () => undefined } = {}) {
  const [unsettled, settled] = splitUnsettled(compare(debts, allowances), distrustNamesakes);
  const frozen = new Map(earlier.map((old) => [keyOf(old), textOf(old.steps)]));
  const lineage = new TextLineage(
    unsettled.flatMap(({ allowance }) => allowance ?? []),
    {
      ofDebt: ({ steps }) => textOf(steps),
      ofAllowance: (allowance) => [frozen.get(keyOf(allowance)) ?? []].flat(),
      sequences: (text, which) => (onHash(), tokenSequences(text, which)),
    },
  );
  return [...settled, ...carry(unsettled, lineage, { room: ROOM, merges: false, distrustNamesakes })];
}

function standings(earlier, debts, options) {
  const matches = followed(
    debts,
    earlier.map((old) => allowanceFor(old)),
    earlier,
    options,
  );
  return debts.map((each) => standingOf(matches.find((match) => match.debt === each)));
}

describe("descent", () => {
  const old = [debt("f", range(0, 40))];
  const sharing = (count) => [debt("g", [...range(0, count), ...range(100, 130 - count)])];

  test("holds for code of which most is old", () => expect(standings(old, sharing(18))).toEqual(["moved"]));

  test("does not for code of which half is", () => expect(standings(old, sharing(15))).toEqual(["new"]));

  test("is from the closest text", () => {
    const earlier = [debt("far", [...range(0, 20), ...range(50, 60)]), debt("near", range(0, 30))];
    const matches = followed(
      [debt("g", range(0, 29))],
      earlier.map((each) => allowanceFor(each)),
      earlier,
    );
    expect(matches.find((match) => match.debt).allowance.subject).toBe("near");
  });
});

describe("a further piece of a split", () => {
  const split = (extra, limit) => [
    debt("f", range(0, 20), { limit }),
    debt("g", [...range(20, 40), ...range(100, 100 + extra)], { limit }),
  ];
  const whole = [debt("f", range(0, 40))];

  test("has room for itself", () => {
    expect(standings(whole, split(2))).toEqual(["stale", "moved"]);
    expect(standings(whole, split(3))).toEqual(["stale", "new"]);
  });

  test("never has more room than the limit, so that it does not come for free", () => {
    expect(standings(whole, split(0, 1))).toEqual(["stale", "moved"]);
    expect(standings(whole, split(1, 1))).toEqual(["stale", "new"]);
  });
});

test("any number of identical functions pair up, each with its own file, and their text is hashed once", () => {
  const twins = (folder, steps) => range(0, 3000).map((at) => debt("f", steps, { file: `${folder}/${at}.ts` }));
  const earlier = twins("old", range(0, 20));
  let hashed = 0;
  const matches = followed(
    twins("new", range(0, 19)),
    earlier.map((old) => allowanceFor(old)),
    earlier,
    { onHash: () => hashed++ },
  );
  expect(matches.filter((match) => match.debt?.file.slice(3) === match.allowance?.file.slice(3))).toHaveLength(3000);
  expect(hashed).toBeLessThan(10);
});

test("no sequence of edits and updates that passes --base raises the total above the limits", () => {
  const LIMIT = 4;
  const policy = { staleLevel: "error", ruleOf: () => "", levelAt: () => "error", headroomAt: () => 0 };
  const debtsOf = (functions) =>
    functions.map(([name, steps]) => debt(name, steps, { limit: LIMIT })).filter(({ value }) => value > LIMIT);
  const excess = (debts) => debts.reduce((sum, { value }) => sum + value - LIMIT, 0);
  let serial = 1000;
  const fresh = (count) => range(serial, (serial += count));
  const EDITS = {
    grow: ([name, steps], size) => [[name, [...steps, ...fresh(size)]]],
    shrink: ([name, steps], size) => [[name, steps.slice(size)]],
    rename: ([, steps], size) => [[`f${serial++}`, [...steps, ...fresh(size % 2)]]],
    split: ([name, steps], size) => [
      [name, steps.slice(size * 2)],
      [`f${serial++}`, [...steps.slice(0, size * 2), ...fresh(size % 4)]],
    ],
    copy: ([name, steps], size) => [
      [name, steps.slice(size)],
      [`f${serial++}`, steps.slice(size, size * 3)],
    ],
  };
  const edit = fc.record({ kind: fc.constantFrom(...Object.keys(EDITS)), at: fc.nat(), size: fc.nat(8) });
  const seen = { passed: 0, failed: 0, pieces: 0 };

  const neverRises = (changes) => {
    let functions = [
      ["f", range(0, 60)],
      ["g", range(100, 130)],
    ];
    let baseline = debtsOf(functions).map((each) => allowanceFor(each));
    for (const edits of changes) {
      const edited = [...functions];
      for (const { kind, at, size } of edits)
        edited.splice(at % edited.length, 1, ...EDITS[kind](edited[at % edited.length], size));
      const before = debtsOf(functions);
      const after = debtsOf(edited);
      const updated = tighten(followed(after, baseline, before), () => true);
      const comparisons = {
        againstBaseline: compare(after, updated),
        againstBase: followed(
          after,
          before.map((each) => allowanceFor(each)),
          before,
          { distrustNamesakes: true },
        ),
        withinBase: compare(before, baseline),
        unknownAtBase: () => false,
        touches: () => true,
      };
      const passes = judgeChange(comparisons, policy, false).every(({ finding }) => finding.severity !== "error");
      seen[passes ? "passed" : "failed"]++;
      if (!passes) continue;
      expect(excess(after)).toBeLessThanOrEqual(excess(before));
      if (after.length > before.length) seen.pieces++;
      functions = edited;
      baseline = updated;
    }
  };
  fc.assert(fc.property(fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 8 }), neverRises), {
    seed: 12,
    numRuns: 60,
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(30);
});
