// Random functions made of the constructs that make cutting unsafe. Each is `run(a, b, c)`, and reports through `log`.

/** Mulberry32. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const again = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
}

const indented = (lines) => lines.map((line) => (line === "" || line.startsWith("\0") ? line : `  ${line}`));
const block = (head, lines, tail = "}") => [`${head}{`, ...indented(lines), tail];

class Writer {
  #count = 0;

  constructor(seed) {
    this.random = randomFrom(seed);
    this.form = this.pick([
      "function",
      "function",
      "async",
      "async",
      "generator",
      "method",
      "async method",
      "prototype",
      "closure",
    ]);
    this.end = this.chance(0.25) ? "" : ";";
    // With every hazard in every function hardly any could be cut, so each gets some of them.
    this.hazards = new Set(Object.keys(HAZARDS).filter(() => this.chance(0.25)));
  }

  chance = (odds) => this.random() < odds;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  number = () => Math.floor(this.random() * 4);
  name = (stem) => `${stem}${"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[this.#count % 26]}${Math.floor(this.#count++ / 26) || ""}`;

  /** One statement on one line. Without semicolons, one that opens with a bracket needs one before it. */
  line = (text) => [`${this.end === "" && /^[([`]/.test(text) ? ";" : ""}${text}${this.end}`];

  value(scope, depth = 2) {
    const next = () => this.value(scope, depth - 1);
    const leaves = [() => this.pick(scope.readable), () => this.pick(scope.readable), () => String(this.number())];
    if (depth === 0) return this.pick(leaves)();
    return this.pick([
      ...leaves,
      () => `(${next()} + ${next()}) % 5`,
      () => `(${this.test(scope, depth - 1)} ? ${next()} : ${next()})`,
      () => `(${next()} ${this.pick(["||", "&&", "??"])} ${next()})`,
      () => `probe.${this.pick(["one", "zero", "nested?.deep", "missing?.deep"])}`,
      () => `log(${next()})`,
      () => (scope.callable.length > 0 ? `${this.pick(scope.callable)}()` : next()),
      () => (/method|prototype/.test(this.form) && !scope.isRebound ? "this.field" : next()),
    ])();
  }

  test(scope, depth = 1) {
    const one = () => `${this.value(scope, depth)} ${this.pick(["<", ">", "===", "!=="])} ${this.number()}`;
    return this.chance(0.3) ? `${one()} ${this.pick(["&&", "||"])} ${one()}` : one();
  }

  statements(outer, depth, most = 3) {
    const scope = {
      ...outer,
      readable: [...outer.readable],
      writable: [...outer.writable],
      callable: [...outer.callable],
    };
    const hazards = [...this.hazards].map((name) => HAZARDS[name]);
    const kinds = [...SIMPLE, ...(depth > 0 ? [...COMPOUND, ...PARAGRAPHS] : []), ...hazards];
    return Array.from({ length: 1 + Math.floor(this.random() * most) + (most > 3 ? 3 : 0) }, () => {
      const gap = this.chance(0.3) ? ["", ...(this.chance(0.4) ? [`// Update the ${this.name("tally")}`] : [])] : [];
      return [...gap, ...this.pick(kinds)(this, scope, Math.max(0, depth - 1))];
    }).flat();
  }

  declare(scope, keyword, value) {
    const name = this.name("amount");
    scope.readable.push(name);
    if (keyword !== "const") scope.writable.push(name);
    if (keyword === "var") scope.vars.push(name);
    return this.line(`${keyword} ${name}${value === undefined ? "" : ` = ${value}`}`);
  }

  jump(scope) {
    const returns = ["return", "return true", `return ${this.value(scope)}`, `return [${this.value(scope)}]`];
    return this.pick([...returns, ...scope.jumps, ...scope.jumps, ...scope.jumps]);
  }
}

const SIMPLE = [
  (w, scope) => w.line(`log(${w.value(scope)})`),
  (w, scope) => w.declare(scope, w.pick(["const", "let"]), w.value(scope)),
  (w, scope) => w.declare(scope, "let"),
  (w, scope) => w.line(`${w.pick(scope.writable)} ${w.pick(["=", "=", "+=", "||="])} ${w.value(scope)}`),
  (w, scope) => w.line(`if (${w.test(scope)}) ${w.pick(scope.writable)} = ${w.value(scope)}`),
  (w, scope) => w.line(`if (${w.test(scope)}) ${w.jump(scope)}`),
  (w, scope) => {
    if (w.form === "generator" && !scope.isInner) return w.line(`log(yield ${w.value(scope)})`);
    if (!w.form.startsWith("async") || scope.isInner) return w.line(`log(${w.value(scope)})`);
    return w.line(
      w.pick([
        `await later(${w.value(scope)})`,
        `${w.pick(scope.writable)} = await later(${w.value(scope)})`,
        `if (${w.test(scope)}) await null`,
        `if (${w.test(scope)}) return later(${w.value(scope)})`,
      ]),
    );
  },
];

const inLoop = (scope, counter, label) => ({
  ...scope,
  readable: [...scope.readable, counter],
  jumps: [
    ...scope.jumps.filter((jump) => jump.includes(" ")),
    "break",
    "continue",
    ...(label ? [`break ${label}`, `continue ${label}`] : []),
  ],
});

const ending = (w, scope, depth) => [...w.statements(scope, depth), ...(w.chance(0.25) ? w.line(w.jump(scope)) : [])];

const COMPOUND = [
  (w, scope, depth) => block(`if (${w.test(scope)}) `, ending(w, scope, depth)),
  (w, scope, depth) => [
    ...block(`if (${w.test(scope)}) `, ending(w, scope, depth), "").slice(0, -1),
    ...block(w.chance(0.5) ? "} else " : `} else if (${w.test(scope)}) `, ending(w, scope, depth)),
  ],
  (w, scope, depth) => {
    const counter = w.name("index");
    const label = w.chance(0.3) && w.name("rows");
    const head = w.pick([
      `for (let ${counter} = 0; ${counter} < 3; ${counter}++) `,
      `for (const ${counter} of [2, 0, 1]) `,
      `for (var ${counter} = 0; ${counter} < 2; ${counter}++) `,
    ]);
    return block(`${label ? `${label}: ` : ""}${head}`, w.statements(inLoop(scope, counter, label), depth, 4));
  },
  (w, scope, depth) => {
    const inner = { ...scope, jumps: [...scope.jumps, "break"] };
    const clause = (head) => block(head, [...w.statements(inner, depth), ...(w.chance(0.75) ? w.line("break") : [])]);
    return block(`switch (${w.value(scope)}) `, [
      ...clause("case 0: "),
      ...clause("case 1: "),
      ...(w.chance(0.6) ? clause("default: ") : []),
    ]);
  },
];

/** Paragraphs as people write them, each of which works out one variable. */
const PARAGRAPHS = [
  function choice(w, scope) {
    const before = { ...scope, readable: [...scope.readable] };
    const declaration = w.declare(scope, "let", w.pick([undefined, 0]));
    const name = scope.readable.at(-1);
    const set = () => w.line(`${name} = ${w.value(before)}`);
    const clause = (head) => [head, ...indented([...set(), ...(w.chance(0.8) ? w.line("break") : [])])];
    const body = w.pick([
      () => [`if (${w.test(before)}) ${set()}`, `else if (${w.test(before)}) ${set()}`],
      () => block(`switch (${w.value(before)}) `, ["case 0:", "case 1:", "default:"].flatMap(clause)),
      () => ["try {", ...indented([...w.line(`risk(${w.value(before)})`), ...set()]), ...block("} catch ", set())],
    ])();
    return [...declaration, ...(w.chance(0.3) ? w.line("log(a)") : []), "", ...body, "", ...w.line(`log(${name})`)];
  },
  function gathered(w, scope) {
    const name = w.name("notes");
    const [first, add] = w.pick([
      [w.pick(['"a"', '"a"', '"a" + a', "a", "undefined"]), () => `${name} += ${w.value(scope)}`],
      [w.pick(["false", "a"]), () => `${name} = true`],
    ]);
    const change = () => w.line(`if (${w.test(scope)}) ${w.chance(0.85) ? add() : `risk(${w.value(scope)})`}`);
    const reset = w.chance(0.2) ? w.line(`if (${w.test(scope)}) ${name} = ${w.value(scope)}`) : [];
    const opening = [...w.line(`let ${name} = ${first}`), ...reset, ...w.line(`log(${name})`)];
    return [...opening, "", ...change(), ...change(), ...change(), "", ...w.line(`log(${name})`)];
  },
  function guarded(w, scope) {
    const declaration = w.declare(scope, "let", w.value(scope));
    const name = scope.readable.at(-1);
    const guard = w.line(`if (${w.test(scope)}) ${w.pick(["return false", ...scope.jumps])}`);
    const change = w.line(`if (${w.test(scope)}) ${name} = ${w.value(scope)}`);
    return ["", ...declaration, ...guard, ...change, "", ...w.line(`log(${name})`)];
  },
  function loaded(w, scope) {
    const wait = w.form.startsWith("async") && !scope.isInner ? "await later" : "log";
    const declaration = w.declare(scope, "let", `${wait}(${w.value(scope)})`);
    const name = scope.readable.at(-1);
    const change = () => w.line(`if (${w.test(scope)}) ${name} = ${w.pick([wait, "log"])}(${w.value(scope)})`);
    const use = w.pick([`log(${name})`, `log(shared += ${name})`, `log(${name}, shared)`]);
    return ["", ...declaration, ...change(), ...change(), "", ...w.line(use)];
  },
];

const HAZARDS = {
  thrown: (w, scope) => w.line(`if (${w.test(scope)}) throw new Error(${w.value(scope)})`),
  caught: (w, scope, depth) => [
    ...block("try ", [
      ...w.statements(scope, depth),
      ...w.line(`risk(${w.value(scope)})`),
      ...w.statements(scope, 0, 1),
    ]).slice(0, -1),
    ...block(w.pick(["} catch ", "} finally "]), [
      ...w.line(`log(${scope.writable.join(", ")})`),
      ...w.statements(scope, 0, 1),
    ]),
  ],
  cleanUp: (w, scope) => [
    ...block("try ", w.line(`if (${w.test(scope)}) ${w.jump(scope)}`)).slice(0, -1),
    ...block("} finally ", w.line(`${w.pick(scope.writable)} += 1`)),
  ],
  iterator: (w, scope, depth) => {
    const item = w.name("item");
    return block(`for (const ${item} of rows()) `, ending(w, inLoop(scope, item), depth));
  },
  vars: (w, scope) =>
    w.chance(0.6) || scope.vars.length === 0
      ? w.declare(scope, "var", w.value(scope))
      : w.line(w.pick([`log(${w.pick(scope.vars)})`, `var ${w.pick(scope.vars)}`])),
  kept: (w, scope) => w.line(`keep(() => ${w.value({ ...scope, callable: [] }, 1)})`),
  closure: (w, scope) => {
    const name = w.name("peek");
    const body = w.chance(0.5) ? `${w.pick(scope.writable)}++` : w.value(scope, 1);
    scope.callable.push(name);
    return w.line(`const ${name} = () => ${body}`);
  },
  callback: (w, scope, depth) =>
    block(
      "[1, 2].forEach(() => ",
      w.statements({ ...scope, jumps: [], vars: [], isInner: true }, Math.min(depth, 1), 1),
      `})${w.end}`,
    ).map((line, index) => (index === 0 && !w.end ? `;${line}` : line)),
  hoisted: (w, scope) => {
    const name = w.name("peek");
    const body = w.chance(0.5) ? `${w.pick(scope.writable)}++` : w.pick(scope.readable);
    const between = w.declare(scope, "let", w.value(scope));
    return [...w.line(`log(${name}())`), ...between, `function ${name}() { return ${body} }`];
  },
  early: (w, scope) => {
    const name = w.name("late");
    return [
      ...w.line(`if (${w.test(scope)} && a > 2) log(${name})`),
      ...w.line(`keep(() => ${name})`),
      ...w.statements(scope, 0, 1),
      ...w.line(`const ${name} = ${w.value(scope)}`),
    ];
  },
  arguments: (w) => w.line(w.pick(["log(arguments[0], arguments.length)", "arguments[1] = 3", "log(new.target)"])),
  pattern: (w, scope) =>
    w.line(
      w.pick([
        `[${w.pick(scope.writable)}, ${w.pick(scope.writable)} = 1] = [${w.value(scope)}]`,
        `({ one: ${w.pick(scope.writable)} } = probe)`,
      ]),
    ),
  shadow: (w, scope, depth) =>
    block("", [...w.line(`let ${w.pick(["a", "b", "total"])} = ${w.number()}`), ...ending(w, scope, depth)]),
  template: (w, scope) => ["log(`first", `\0    \${${w.value(scope)}} second`, `\0\`)${w.end}`],
  strictness: (w, scope) => w.line(`if (${w.test(scope)}) Object.freeze({ size: 1 }).size = 2`),
  fields: (w, scope) =>
    w.line(/method|prototype/.test(w.form) ? `this.field = ${w.value(scope)}` : `shared = ${w.value(scope)}`),
};

const FORMS = {
  function: (body) => block("function run(a, b, c) ", body),
  async: (body) => block("async function run(a, b, c) ", body),
  generator: (body) => block("function* run(a, b, c) ", body),
  method: (body, keyword = "") => [
    ...block("class Meter ", ["field = 1;", ...block(`${keyword}measure(a, b, c) `, body)]),
    "const meter = new Meter();",
    "const run = (...values) => meter.measure(...values);",
  ],
  "async method": (body) => FORMS.method(body, "async "),
  prototype: (body) => [
    ...block("const meter = { field: 1, measure: function (a, b, c) ", body, "} };"),
    "const run = (...values) => ({ ...meter }).measure(...values);",
  ],
  closure: (body) =>
    block("function run(a, b) ", [
      "let c = a;",
      "keep(() => c);",
      ...block("const measure = () => ", body, "};"),
      "c = b;",
      "return [measure(), c++, measure()];",
    ]),
};

/** A script, in which `log`, `later`, `risk`, `keep`, `rows` and `probe` are free. */
export function programFrom(seed) {
  const writer = new Writer(seed);
  const scope = {
    readable: ["a", "b", "c", "total", "shared"],
    writable: ["b", "c", "total", "total"],
    callable: [],
    vars: [],
    jumps: [],
  };
  const body = [
    ...writer.line("let total = 0"),
    ...writer.statements(scope, 2, 5),
    ...(writer.chance(0.7) ? writer.line("return [total, b]") : []),
  ];
  const head = [...(writer.chance(0.3) ? ['"use strict";'] : []), `${writer.pick(["let", "let", "var"])} shared = 0;`];
  return `${[...head, ...FORMS[writer.form](body)].join("\n").replaceAll("\0", "")}\n`;
}
