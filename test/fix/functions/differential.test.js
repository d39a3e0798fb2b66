// Cuts random functions, and runs both versions. For a long run: FUNCTIONS_RUNS=5000, and FUNCTIONS_SEED for the first seed.
import { expect, test } from "vitest";
import { Trial } from "./cut.js";
import { programFrom } from "./programs.js";

const RUNS = Number(process.env.FUNCTIONS_RUNS ?? 40);
const FIRST_SEED = Number(process.env.FUNCTIONS_SEED ?? 1);
const RULES = [{}, {}, { rule: "cognitive-complexity" }, { rule: "thin-execute", handlers: ["run"] }];
const INPUTS = [0, 1, 2, 3].flatMap((a) => [0, 1, 3].flatMap((b) => [undefined, 2].map((c) => [a, b, c])));

/** Everything that can be seen of one call: its effects in order, when it first pauses, its end, and what its closures see later. */
async function behaviourOf(load, input) {
  const events = [];
  const kept = [];
  const log = (...values) => {
    events.push(values);
    return values[0];
  };
  const risk = (value) => {
    if (value % 2) throw new Error(`odd ${value}`);
  };
  const later = (value) => (value === 3 ? Promise.reject(new Error("refused")) : Promise.resolve(log("later", value)));
  const probe = new Proxy({ one: 1, zero: 0, nested: { deep: 2 } }, { get: (target, key) => target[log(key)] });
  const attempt = async (work) => {
    try {
      const result = work();
      log("returned at once");
      log("result", result?.next ? [...result] : await result);
    } catch (error) {
      log("threw", error.name, error.message);
    }
  };
  await attempt(() => load(log, later, risk, (closure) => kept.push(closure), probe)(...input));
  for (const closure of kept.slice(0, 20)) await attempt(closure);
  return JSON.stringify(events);
}

const compiled = (text) => new Function("log", "later", "risk", "keep", "probe", `${text}\nreturn run;`);

test(
  "a function that was cut gives the same results, throws and effects, in the same order",
  { timeout: 3_600_000 },
  async () => {
    let cut = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
      const text = programFrom(seed);
      const before = compiled(text);
      const expected = [];
      for (const input of INPUTS) expected.push(await behaviourOf(before, input));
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
          const after = compiled(result.text);
          for (const [index, input] of INPUTS.entries()) {
            expect(await behaviourOf(after, input), message).toBe(expected[index]);
          }
        }
      }
    }
    if (process.env.FUNCTIONS_RUNS) console.log(`${cut} plans for ${RUNS} programs`);
    expect(cut).toBeGreaterThan(RUNS / 3);
  },
);
