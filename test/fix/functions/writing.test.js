import { expect, test } from "vitest";
import { workspaceOf } from "../workspace.js";
import { cut, cutBody, REST, SUM, TIED, Trial } from "./cut.js";

test("a new method does not take a name that a subclass in another file has", () => {
  const files = {
    "main.ts": `export class Till {\n rate = 1;\n bill(prices: number[]): number {\n${SUM.replace("+= price", "+= price * this.rate")}${REST}}\n}\n`,
  };
  expect(cut(files, { max: 4 }).names).toEqual(["sumPrices"]);
  files["sub.ts"] = 'import { Till } from "./main.js";\nexport class Sub extends Till {\n  sumPrices() {}\n}\n';
  expect(cut(files, { max: 4 }).names).toEqual([expect.not.stringMatching(/^sumPrices$/)]);
});

test("a method that is passed without its `this` gets no new method", () => {
  const body = SUM.replace("+= price", "+= price * this.rate");
  const source = `export class Till {\n bill(prices) {\n${body}${REST}}\n}\n`;
  expect(cut({ "main.js": source }, { max: 4 }).text).toContain("this.sumPrices(prices)");
  const { text } = cut({ "main.js": `${source}[[1]].map(new Till().bill);\n` }, { max: 4 });
  expect(text).toContain("sumPrices.call(this, prices)");
});

test("type parameters go along, and a type from another file is imported", () => {
  const files = {
    "main.ts": `import { load } from "./store.js";

export function bill<Item extends { price: number }>(items: Item[]): number {
  const store = load();

${SUM.replace("price of prices", "{ price } of items").replace("+= price", "+= price * store.rate")}${REST.replace("return 1", "return store.rate")}}
`,
    "store.ts": "export interface Store { rate: number }\nexport const load = (): Store => ({ rate: 1 });\n",
  };
  const { text, errors } = cut(files, { max: 4 });
  expect(text).toContain("function sumPrices<Item extends { price: number }>(");
  expect(text).toContain('import type { Store } from "./store.js";');
  expect(errors()).toEqual([]);
});

test("checked JavaScript gets its types in a comment", () => {
  const source = `// @ts-check\n\n/**\n * @param {number[]} prices\n * @returns {number}\n */\nexport function bill(prices) {\n${SUM}${REST}}\n`;
  const { text, errors } = cut({ "main.js": source }, { max: 4 });
  expect(text).toContain("/**\n * @param {number[]} prices\n * @returns {number}\n */\nfunction sumPrices(prices) {");
  expect(errors()).toEqual([]);
});

test("inside a wrapper that stands for the module, a piece is no global", () => {
  const { text } = cut({ "main.js": `(function () {\nfunction bill(prices) {\n${SUM}${REST}}\n})();\n` }, { max: 4 });
  expect(text).toMatch(/^\(function \(\) \{\n[^]*function sumPrices[^]*\}\)\(\);\n$/);
});

test("the same code in two places becomes one function", () => {
  const check = "    if (!user.name || !user.mail || user.isBanned) throw new Error();\n";
  const source = `export function save(user, isNew) {\n  if (isNew) {\n${check}\n    add(user);\n  } else {\n${check}\n    put(user);\n  }\n}\n`;
  const { text, names } = cut({ "main.js": source }, { max: 4 });
  expect(names).toHaveLength(1);
  expect(text.split(`${names[0]}(user)`)).toHaveLength(4);
});

test("a rejected plan is followed by one without the piece to blame", () => {
  const trial = new Trial({ "main.js": `export function bill(prices) {\n${SUM}${REST}}\n` }, { max: 5 });
  const plans = trial.plans(trial.debts[0]);
  const namesOf = ({ value }) => value.fixes[0].created.map(({ name }) => name);
  const first = plans.next();
  const start = trial.workspace.with(first.value.changes).read("main.js").indexOf("total += price");
  expect(namesOf(first)).toEqual(["sumPrices"]);
  expect(namesOf(plans.next({ reason: "", diagnostics: [{ file: "main.js", start }] }))).not.toContain("sumPrices");
});

test("a switch is not split, and a row of small tests is not shredded", () => {
  const cases = Array.from({ length: 20 }, (_, index) => `    case ${index}: return "${index}";\n`).join("");
  const { reason } = cut(
    { "main.js": `export function name(code) {\n  switch (code) {\n${cases}  }\n}\n` },
    { max: 15 },
  );
  expect(reason).toBe("No cuts reach 15: a `switch` has 20 cases, which belong together (line 2).");
  const steps = Array.from({ length: 8 }, (_, index) => `  yield a.b${index} && a.c && a.d ? 1 : 0;\n`).join("");
  expect(cut({ "main.js": `export function* list(a) {\n${steps}}\n` }, { max: 15 }).reason).toContain("`yield`");
});

test("a piece that either refuses or yields a result says which by a key", () => {
  const source = `export function search(args: { query?: string; limit?: number }): string {
  // Parse the arguments
  if (!args.query) return fail("no query");
  const limit = args.limit ?? 10;
  if (limit < 1 || limit > 50) return fail("bad limit");

  if (limit > arguments.length) return "few";
  if (limit < arguments.length) return "many";
  if (limit === arguments.length) return "all";
  return "done";
}

const fail = (text: string): string => text;
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 5 });
  expect(text).toMatch(/if \("error" in (\w+)\) return \1\.error;\n {2}const { limit } = \1;/);
  expect(text).toContain('return { error: fail("no query") };');
  expect(errors()).toEqual([]);
});

test("a `let` that only the piece sets goes with it, and its assignments become returns", () => {
  const source = `export function bill(count: number): number {
  let total: number;
  // Pick the rate
  if (count > 99 && count < 999) {
    total = 3;
  } else if (count > 9) {
    total = 2;
  } else {
    total = 1;
  }
${REST}}
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 4 });
  expect(text).toMatch(/const total(: number)? = pickRate\(count\);/);
  expect(text).toContain("    return 3;");
  expect(text).not.toContain("let total");
  expect(errors()).toEqual([]);
});

test("code that changes too many variables to hand back becomes a closure", () => {
  const source = `export function tally(prices) {
  let low = 0, high = 0, odd = 0, free = 0;
  for (const price of prices) {
    if (price === undefined || price === null) continue;

    // Count the price
    if (price < 9) low += odd + free;
    if (price > 99) high += low + odd;
    if (price % 2) odd += high + free;
    if (price === 0) free += low + high;
  }
  return low > high || odd > free ? low : high;
}
`;
  const { text } = cut({ "main.js": source }, { max: 6 });
  expect(text).toMatch(/\n {2}(function countPrice\(price\)|const countPrice = \(price\) =>) {\n/);
});

test("the variable that keeps a piece's answer is not named as the piece is", () => {
  const source = `export function bill(prices, priceResult) {
  // Check the price result
  if (prices.length > 9 && prices.length < 99) return "many";
  if (prices.includes(0) || prices.includes(1)) return "cheap";

  const result = arguments.length;
  if (result > 1 || result < -1) return "odd";
  return result > 5 ? "big" : "small";
}
`;
  const { text, errors } = cut({ "main.js": source }, { max: 5 });
  expect(text).toContain("const outcome = checkPriceResult(prices);");
  expect(errors()).toEqual([]);
});

test("where a first private method would break an importer, the next plan has a function", () => {
  const body = SUM.replace("+= price", "+= price * this.rate");
  const source = `export class Till {\n rate = 1;\n bill(prices: number[]): number {\n${body}${REST}}\n}\n`;
  const trial = new Trial({ "main.ts": source }, { max: 4 });
  const plans = trial.plans(trial.debts[0]);
  const textOf = ({ value }) => trial.workspace.with(value.changes).read("main.ts");
  expect(textOf(plans.next())).toContain("private sumPrices(");
  const rejection = { reason: "", diagnostics: [{ file: "other.ts", start: 0 }] };
  expect(textOf(plans.next(rejection))).toContain("function sumPrices(this: Till, prices: number[])");
});

test("a variable does not move into a piece where its `Map` would be another", () => {
  const source = (opening) => `export function bill(prices) {
  ${opening}
  const seen = new Map();
  console.log(arguments);

  // Record the prices
  for (const price of prices) {
    if (price > 9 && price < 99) seen.set(price, 1);
  }

  const total = seen.size + arguments.length;${REST}}
`;
  const textOf = (opening) => cut({ "main.js": source(opening) }, { max: 4 }).text;
  expect(textOf("")).toContain("const seen = recordPrices(prices);");
  expect(textOf("const { Map } = Immutable;")).toContain("recordPrices(prices, seen);");
});

test("what a function returns is not trusted where it is declared twice", () => {
  const source = (twin) => `function refuse(why) { return { why }; }
${twin}
exports.bill = function (prices) {
  // Check the prices
  if (prices.length > 9 && prices.length < 99) return refuse("many");
  if (prices.includes(0) || prices.includes(1)) return refuse("cheap");

  return arguments[1] || arguments[2] ? 1 : 0;
};
`;
  const textOf = (twin) => cut({ "main.cjs": source(twin) }, { max: 5 }).text;
  expect(textOf("")).toMatch(/if \((\w+)\) return \1;/);
  expect(textOf("function refuse() {}")).toMatch(/if \((\w+)\) return \1\.\w+;/);
});

test("an async piece hands back in an object what a callback gave, since that may be a promise", () => {
  const source = `interface Job { id?: string }
export async function upload(size: Promise<number>, start: (name: string) => Job) {
  // Start the job
  let job: Job | undefined;
  if ((await size) > 9 && (await size) < 99) job = start("big");
  else if ((await size) > 5) job = start("small");

  await arguments[2];
  return arguments[3] || arguments[4] ? job : undefined;
}
`;
  expect(cut({ "main.ts": source }, { max: 4 }).text).toContain("const { job } = await startJob(size, start);");
});

test("a method that a base class's constructor calls gets no `#` method, which would not exist yet", () => {
  const body = SUM.replace("+= price", "+= price * this.rate");
  const source = (base) => `class Base { constructor() { ${base} } }
export class Till extends Base {
  #round() {}
  bill(prices) {\n${body}\n  if (prices.isLate) this.#round();${REST}}
}
`;
  expect(cut({ "main.js": source("") }, { max: 5 }).names).toEqual(["#sumPrices"]);
  expect(cut({ "main.js": source("this.bill([]);") }, { max: 5 }).names).toEqual(["sumPrices"]);
});

test("a type of another package is not imported by a path into that package", () => {
  const files = (manifests) => ({
    "app/main.ts": `import { load } from "../store/index.js";

export function bill(prices: number[]): number {
  const store = load();

${SUM.replace("+= price", "+= price * store.rate")}${REST.replace("return 1", "return store.rate")}}
`,
    "store/index.ts": 'import type { Store } from "./types.js";\nexport const load = (): Store => ({ rate: 1 });\n',
    "store/types.ts": "export interface Store { rate: number }\n",
    ...manifests,
  });
  expect(cut(files({}), { max: 4 }).text).toContain('from "../store/types.js"');
  const { text, errors } = cut(files({ "store/package.json": '{ "type": "module" }' }), { max: 4 });
  expect(text).toContain("store: ReturnType<typeof load>");
  expect(errors()).toEqual([]);
});

test("a member of a union is not picked by a tag that it may lack", () => {
  const source = `type Bill = { kind?: "list"; prices: number[] } | { kind: "flat"; fee: number };

export function bill(order: Bill): number {
  if ("fee" in order) return order.fee;

${SUM.replace("of prices", "of order.prices")}${REST}}
`;
  const tsconfig = JSON.stringify({ compilerOptions: { strict: false, lib: ["es2019"], types: [] } });
  const trial = new Trial({ "main.ts": source }, { max: 5 });
  trial.workspace = workspaceOf({ "main.ts": source, "tsconfig.json": tsconfig });
  const { text, errors } = trial.cut();
  expect(text).not.toContain("Extract<");
  expect(errors()).toEqual([]);
});

test("a declaration that goes with a piece takes its type parameter along", () => {
  const source = `export function pick<Item>(items: unknown[], total: number): number {
  const kept: Item[] = [];
  if (total > 1 || total < -1) return 1;

  // Count the numbers
  for (const item of items) {
    if (typeof item === "number" && item > 9 && item < 99) kept.push(item as never);
  }
  const count = kept.length;

  return total > 5 ? count : 0;
}
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 5 });
  expect(text).toContain("function countNumbers<Item>(");
  expect(errors()).toEqual([]);
});

test.each([
  ["private _a() {}", "_sumPrices"],
  ["private _a() {}\n private b() {}\n private c() {}", "sumPrices"],
])("a new method has an underscore only if most private ones have: %s", (methods, name) => {
  const source = `export class Till {\n rate = 1;\n ${methods}\n bill(prices: number[]): number {\n${SUM.replace("+= price", "+= price * this.rate")}${REST}}\n}\n`;
  expect(cut({ "main.ts": source }, { max: 4 }).names).toEqual([name]);
});

test("a handler is not left to forward to a function that is still too long", () => {
  const steps = Array.from({ length: 7 }, (_, index) => `  bytes.push(input.at(${index}));\n`).join("");
  const source = `export function runTool(input) {
  const bytes = [];
  note("${"a long line ".repeat(20)}");

  // Read the bytes\n${steps}  return bytes;
}
`;
  const trial = new Trial({ "main.js": source }, { rule: "thin-execute", max: 4, handlers: ["runTool"] });
  expect(trial.debtsIn(trial.cut().text)).toEqual([]);
});

test.each([
  ["", "  const rate: number = prices.length"],
  ["    if (prices[1] === 0) rate = 0;\n", "  let rate: number = prices.length"],
])("a result is declared where the piece first sets it", (more, line) => {
  const source = `export function bill(prices: number[]): number {
  let rate = 1;
  if (arguments[1]) {
    rate = prices.length > 9 ? 2 : 3;
${more}    for (const [index, price] of prices.entries()) if (price > 9 && price < 99) prices[index] = price * rate;
  }
  return arguments[2] || arguments[3] || arguments[4] || arguments[5] ? rate : 0;
}
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 6 });
  expect(text).toContain(`): number {\n${line}`);
  expect(errors()).toEqual([]);
});

test.each([
  ["Array<string | number>", "Array<{ cents: number }>"],
  ["(string | number)[]", "{ cents: number }[]"],
])("a file that has %s gets %s", (own, type) => {
  const source = `export function bill(tags: ${own}): number {
  const prices = tags.map((tag) => ({ cents: Number(tag) }));

${SUM.replace("price of", "{ cents: price } of")}${REST.replace("return 1", "return prices.length")}}
`;
  expect(cut({ "main.ts": source }, { max: 4 }).text).toContain(`function sumPrices(prices: ${type})`);
});

test("a closure that only gives markup has no block", () => {
  const source = `export function Row({ a, b, c, d, e, f, g }) {
  if (!a || !b) return null;
  return (
    <tr title={a.title} className={b.className} onClick={g}>
      {/* Totals */}
      <td>
        {a.sum && <b>{b.sum}</b>}
        {c.sum && <i>{d.sum}</i>}
        {e.sum && <u>{f.sum}</u>}
      </td>
      <td className="a cell that is there for the row to be longer than the piece that is cut out of it" />
    </tr>
  );
}
`;
  expect(cut({ "main.jsx": source }, { max: 4 }).text).toContain("  const renderTotals = () => (\n    <td>\n");
});

test.each([
  [
    "size > 9 && size < 99\n      ? parcel.lightRate\n      : parcel.heavyRate",
    "  return size > 9 && size < 99\n    ? parcel.lightRate\n    : parcel.heavyRate;\n",
  ],
  [
    "parcel.rates[size] ??\n    parcel.lightRate ??\n    parcel.heavyRate",
    "  return (\n    parcel.rates[size] ??\n    parcel.lightRate ??\n    parcel.heavyRate\n  );\n",
  ],
])("a last value that begins below its `=` is returned as it is: %j", (value, returned) => {
  const body = `  const size = parcel.grams || parcel.litres;\n  const rate =\n    ${value};\n\n${TIED}  return rate * 2;\n`;
  expect(cutBody("parcel", body, 6).text).toContain(returned);
});

test("a piece that gives up on an error answers whether it went well", () => {
  const body = `  // Download the archive
  try {
    for (const part of archive.parts) if (!part.isCached && part.size > 0) archive.fetch(part);
  } catch (error) {
    console.error(error);
    return 1;
  }

${TIED}  return 0;
`;
  expect(cutBody("archive", body, 7).text).toContain("  if (!downloadArchive(archive)) return 1;\n");
});

test("a piece that skips its work answers whether it did it", () => {
  const body = `${TIED}  for (const message of arguments[1]) {
    // Convert the message
    const text = message.text ?? message.title;
    if (!text || message.isHidden) continue;
    turns.push({ role: message.role, text });

    arguments[2](message);
  }
`;
  expect(cutBody("turns", body, 7).text).toContain("    if (!convertMessage(message, turns)) continue;\n");
});

test("parameters begin with what a piece goes through, and its switches come later", () => {
  const source = `export function bill(isExact: boolean, limit: number, prices: number[]): number {
${SUM.replace("price > 9 && price < 99", "isExact || price < limit")}${REST}}\n`;
  expect(cut({ "main.ts": source }, { max: 4 }).text).toContain("sumPrices(prices, limit, isExact);");
});

test.each([
  ["const bill = (prices) => {", "};", "  const sumPrices = (prices) => {\n"],
  ["function bill(prices) {", "}", "  function sumPrices(prices) {\n"],
])("a local function is written like its neighbour: %s", (head, end, definition) => {
  const body = `${SUM.replace("+= price", "+= price * rate")}${REST}`.replace(/^ {2}/gm, "    ");
  const source = `export function till() {\n  let rate = 1;\n  ${head}\n${body}  ${end}\n  return { bill, raise: () => rate++ };\n}\n`;
  expect(cut({ "main.js": source }, { max: 4 }).text).toContain(definition);
});

test("a value that leaves a class for sloppy code stays strict", () => {
  const source = `function make(a, b, c, d, e, f) {
  class Store {
    drop(item) {
      if (arguments[3] || arguments[4] || arguments[5]) return arguments[6];
      const removed = a && b && c && d && e && f && delete item.x;
      return [removed, arguments.length];
    }
  }
  return new Store();
}
`;
  const make = new Function(`${cut({ "main.cjs": source }, { max: 7 }).text}; return make;`)();
  expect(() => make(1, 1, 1, 1, 1, 1).drop(Object.freeze({ x: 1 }))).toThrow(TypeError);
});
