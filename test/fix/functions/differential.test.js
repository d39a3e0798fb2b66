// Cuts random functions, and runs both versions. For a long run: FUNCTIONS_RUNS=5000, and FUNCTIONS_SEED for the first seed.
import { expect, test } from "vitest";
import { behaviourOf } from "./behaviour.js";
import { Trial } from "./cut.js";
import { programFrom } from "./programs.js";

const RUNS = Number(process.env.FUNCTIONS_RUNS ?? 40);
const FIRST_SEED = Number(process.env.FUNCTIONS_SEED ?? 1);
const RULES = [{}, {}, { rule: "cognitive-complexity" }, { rule: "thin-execute", handlers: ["run"] }];

test(
  "a function that was cut gives the same results, throws and effects, in the same order",
  { timeout: 3_600_000 },
  async () => {
    let cut = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
      const text = programFrom(seed);
      const expected = await behaviourOf(text);
      const trial = new Trial({ "main.cjs": text }, { ...RULES[seed % RULES.length], max: 6 + (seed % 7) });
      for (const debt of trial.debts) {
        // Both ways of choosing: down to the limit, and just a little.
        for (const goal of new Set([debt.limit, Math.max(debt.limit, debt.value - 1 - (seed % 5))])) {
          const result = trial.cut(debt, goal);
          if (result.reason) continue;
          cut++;
          const message = `seed ${seed}\n${text}\nbecame\n\n${result.text}`;
          const left = trial
            .debtsIn(result.text)
            .filter(({ value, subject }) => value > goal && [debt.subject, ...result.names].includes(subject));
          expect(debt.namesake ? [] : left, message).toEqual([]);
          const actual = await behaviourOf(result.text);
          for (const [index, record] of expected.entries()) expect(actual[index], message).toEqual(record);
        }
      }
    }
    if (process.env.FUNCTIONS_RUNS) console.log(`${cut} plans for ${RUNS} programs`);
    expect(cut).toBeGreaterThan(RUNS / 3);
  },
);
