// Runs a program of programs.js, and records all that can be seen of it.

const INPUTS = [0, 1, 2, 3].flatMap((a) => [0, 1, 3].flatMap((b) => [undefined, 2].map((c) => [a, b, c])));

/** One instance of a program, with the functions that are free in it. `wait` is what `later` waits for. */
class Instance {
  events = [];
  kept = [];

  constructor(load, wait) {
    const { log } = this;
    const later = (value) => (value === 3 ? Promise.reject(new Error("refused")) : wait(log("later", value)));
    const risk = (value) => {
      if (value % 2) throw new Error(`odd ${value}`);
    };
    const probe = new Proxy({ one: 1, zero: 0, nested: { deep: 2 } }, { get: (target, key) => target[log(key)] });
    function* rows() {
      try {
        yield* [1, 2];
      } finally {
        log("closed");
      }
    }
    this.run = load(log, later, risk, (closure) => this.kept.push(closure), rows, probe);
  }

  log = (...values) => {
    this.events.push(values);
    return values[0];
  };

  async attempt(work) {
    try {
      const result = work();
      this.log("returned at once");
      this.log("result", result?.next ? [...result] : await result);
    } catch (error) {
      this.log("threw", error.name, error.message);
    }
  }
}

/** One call: its effects in order, when it first pauses, its end, and what its closures see later. */
async function alone(load, input) {
  const instance = new Instance(load, (value) => Promise.resolve(value));
  await instance.attempt(() => instance.run(...input));
  for (const closure of instance.kept.slice(0, 20)) await instance.attempt(closure);
  return JSON.stringify(instance.events);
}

/**
 * Three calls at once, which share the program's state and wait for the same promises. Their effects may interleave in
 * another way, but each must work with the same values.
 */
async function together(load, inputs) {
  let next;
  const nextTurn = () => (next ??= new Promise(setImmediate).then(() => (next = undefined)));
  const instance = new Instance(load, nextTurn);
  await Promise.all(inputs.map((input) => instance.attempt(() => instance.run(...input))));
  return instance.events.map((event) => JSON.stringify(event)).sort();
}

export async function behaviourOf(text) {
  const load = new Function("log", "later", "risk", "keep", "rows", "probe", `${text}\nreturn run;`);
  const records = [];
  for (const input of INPUTS) records.push(await alone(load, input));
  const groups = text.includes("await")
    ? INPUTS.slice(0, 8).map((_, at) => [0, 8, 16].map((to) => INPUTS[at + to]))
    : [];
  for (const inputs of groups) records.push(await together(load, inputs));
  return records;
}
