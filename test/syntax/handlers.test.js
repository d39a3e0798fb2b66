import { describe, expect, test } from "vitest";
import { factsOf } from "../support/measure.js";

const handlersIn = (text, focus) =>
  Object.fromEntries((factsOf(text, focus).handlers ?? []).map(({ name, value }) => [name, value]));
const BODY = "{ a(); b(); c(); d(); }";

test.each([
  [`class A extends BaseTool { execute() ${BODY} }`, "A.execute"],
  [`class A implements ToolInvocation<P> { execute() ${BODY} }`, "A.execute"],
  [`class GrepTool { execute = async () => ${BODY}; }`, "GrepTool.execute"],
  [`class A extends lc.StructuredTool { _call() ${BODY} }`, "A._call"],
  [`class A { description = "d"; schema = s; handler() ${BODY} }`, "A.handler"],
  [`class A { Execute() ${BODY} }`, "A.Execute"],
  [`const t = { description, inputSchema, execute: withRoot(async () => ${BODY}, () => 1) };`, "t.execute"],
  [`const t = new DynamicTool({ func: () => ${BODY} });`, "t.func"],
  [`const t = defineTool((args) => ({ handler() ${BODY} }));`, "t.handler"],
  [`const t = { execute() ${BODY} }; server.addTool(t);`, "t.execute"],
  [`function work() ${BODY} const t = createTool({ execute: work });`, "work"],
  [`server.tool("a", schema, async () => ${BODY});`, 'tool("a")'],
  [`const t = tool(async () => ${BODY}, { name: "a" });`, "t"],
  [`class S { add() { s.registerTool("a", {}, this.read.bind(this)); } read() ${BODY} }`, "S.read"],
  [
    `const more = { b: () => ${BODY} }; const handlers = { ...more }; export const pack = { definitions, handlers };`,
    "more.b",
  ],
  [`function executeTool(name) { switch (name) { case "a": case "b": ${BODY} } }`, "a"],
])("%s has the handler %s", (text, name) => {
  expect(handlersIn(text)).toEqual({ [name]: 4 });
});

test.each([
  `const command = { name: "help", description: "d", execute() ${BODY} };`,
  `class Migration extends Command { execute() ${BODY} }`,
  `class A extends BaseTool { run() ${BODY} }`,
  `yargs.command({ command: "x", describe: "d", handler() ${BODY} });`,
  `const emitter = { handlers: { close() ${BODY} } };`,
  `findTool(() => ${BODY});`,
  "const a = b, b = a; server.tool('x', a);",
])("%s has none", (text) => {
  expect(handlersIn(text)).toEqual({});
});

test("the config can name more handlers", () => {
  const text = `class A extends BaseTool { run() ${BODY} } class Job { run() ${BODY} } function run() ${BODY}`;
  expect(handlersIn(text, { handlers: ["run"] })).toEqual({ "A.run": 4, run: 4 });
});

test.each([
  ["() => a()", 1],
  ["() => { ; {} type T = 1; interface I {} }", 0],
  ["() => { for (let i = 0; ; ) if (a) break; else continue; }", 4],
  ["() => { try { a(); } catch { b(); } }", 3],
  ["() => { return rows.map((row) => { a(); return b(() => { c(); }); }); }", 4],
])("%s counts %i statements", (handler, statements) => {
  expect(handlersIn(`const t = tool(${handler});`)).toEqual({ t: statements });
});

describe("forwarding", () => {
  const tool = (body) =>
    `class T extends Tool { async execute(x) { ${body} } a() ${BODY} b() { return this.c(); } c() ${BODY} }`;

  test("each function that a short handler returns is measured, through further forwarders too", () => {
    expect(handlersIn(tool("if (x) return this.a(); return await this.b();"))).toEqual({
      "T.execute": 3,
      "T.a": 4,
      "T.b": 1,
      "T.c": 4,
    });
  });

  test("the finding stands at the handler and names it", () => {
    const [handler, target] = factsOf(tool("return this.a();")).handlers;
    expect(target).toMatchObject({ name: "T.a", forwarder: "T.execute", head: handler.head });
  });

  test("the steps of a handler that parses, works and presents are helpers", () => {
    expect(handlersIn(tool("const p = parse(x); const r = await this.c(p); return this.a(r);"))).toEqual({
      "T.execute": 3,
    });
  });

  test("a handler that calls itself ends the search", () => {
    expect(handlersIn(tool("return this.execute();"))).toEqual({ "T.execute": 1 });
  });
});
