import { expect, test } from "vitest";
import { factsOf } from "../support/measure.js";

const namesIn = (text) => factsOf(text, {}, "sample.tsx").functions.map(({ name }) => name);

// These names are stored in baselines. Changing one breaks every team that has frozen it.
test.each([
  ["function parseArgs() {}", "parseArgs"],
  ["function outer() { function inner() {} }", "outer.inner"],
  ["class SearchTool { execute() {} }", "SearchTool.execute"],
  ["class A { constructor() {} }", "A.constructor"],
  ["class A { #secret() {} }", "A.#secret"],
  ["class A { static {} }", "A.<static>"],
  ["class A { onClick = () => {}; }", "A.onClick"],
  ["class A { save = debounce(() => {}); }", "A.save"],
  ["class A { [Symbol.iterator]() {} }", "A.[Symbol.iterator]"],
  ["const A = class { run() {} };", "A.run"],
  ["const submit = useCallback(() => {}, []);", "submit"],
  ["const load = (async () => {}) as Loader;", "load"],
  ["const value = await retry(wrap(() => {}));", "value"],
  ["const alias = function real() {};", "real"],
  ["const tool = { schema: { execute() {} } };", "tool.schema.execute"],
  ["const tool = defineTool({ handler: () => {} });", "tool.handler"],
  ["exports.run = function () {};", "exports.run"],
  ["function Old() { this.run = () => {}; }", "Old.run"],
  ["function f(done = () => {}) {}", "f.done"],
  ["function Page() { return <a onClick={() => {}} />; }", "Page.onClick"],
  ['server.registerTool("read_file", {}, () => {});', 'registerTool("read_file")'],
  ['register("read_file", { handler() {} });', 'register("read_file").handler'],
  ["function load() { rows.map(() => {}); }", "load.map()"],
  ['describe("a", () => it("b", () => {}));', 'describe().it("b")'],
  ["function wait() { return new Promise(() => {}); }", "wait.Promise()"],
  [`it("${"é".repeat(39)}😀 and more", () => {});`, `it("${"é".repeat(39)}😀")`],
  ["export default function () {}", "<anonymous>"],
  ["const add = (a) => (b) => a + b;", "add.<anonymous>"],
])("%s is named %s", (text, name) => {
  expect(namesIn(text).at(-1)).toBe(name);
});

test("a name is marked as shared even when its namesake is below the limit", () => {
  const { functions } = factsOf("a.map(() => x && y); b.map(() => 1); function lone() { return x || y; }", {
    complexityAbove: 1,
  });
  expect(functions.map(({ name, namesake }) => [name, namesake])).toEqual([
    ["map()", true],
    ["lone", false],
  ]);
});

test("a function's head is its name, or else its signature, and never more than a line", () => {
  const { functions } = factsOf(
    "class A {\n  async execute() {}\n}\nconst b: Fn = () => {};\nrun(async (\n  x) => {});",
  );
  expect(functions.map(({ head }) => head)).toEqual([
    { line: 2, column: 9, length: 7 },
    { line: 4, column: 7, length: 1 },
    { line: 5, column: 5, length: 7 },
  ]);
});
