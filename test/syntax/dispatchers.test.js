import { expect, test } from "vitest";
import { factsOf } from "../support/measure.js";

const casesIn = (text, focus) => (factsOf(text, focus).cases ?? []).map(({ name }) => name).join(" ");
const onCall = (body) => `server.setRequestHandler(CallToolRequestSchema, async (request) => { ${body} });`;
const AWAITING = 'switch (name) { case "a": return await x(); case "b": return await y(); case "c": return 1; }';

test.each([
  [onCall('switch (request.params.name) { case "a": case "b": return 1; default: throw 1; }'), "a b"],
  [onCall('const { name: asked } = request.params; switch (asked) { case "a": }'), "a"],
  [onCall('const { params: { name: asked } } = request; switch (asked) { case "a": }'), "a"],
  [onCall('const asked = request.params.name; if (asked === "a") return 1;'), "a"],
  [onCall('if (request.params.name === "a") { return 1; }'), "a"],
  [onCall('if ("a" == name || name === `b`) r = 1; else if (name === "c") r = 2;'), "a b c"],
  [
    onCall('switch (name as Names) { case "a": switch (name) { case "inner": } default: switch (name) { case "b": } }'),
    "a b",
  ],
  [
    'server.setRequestHandler(CallToolRequestSchema, logged(serve)); function serve({ name }) { switch (name) { case "a": } }',
    "a",
  ],
  ['function rpc(m) { switch (m.method) { case "tools/call": switch (m.params.name) { case "a": } } }', "a"],
  ['function handleToolCall(tool) { return retry(() => { switch (tool) { case "a": } }); }', "a"],
  ['class S { async runTool(tool_name) { if (tool_name === "a") return await x(); } }', "a"],
  [`async function route(name) { ${AWAITING} }`, "a b c"],
  [
    `const A = "a"; enum N { B = "b" } const O = { c: "c" } as const; ${onCall("switch (name) { case A: case N.B: case O.c: case Far.D: }")}`,
    "a b c Far.D",
  ],
  [onCall('switch (name) { case "a": } switch (name) { case "a": }'), "a"],
])("%s handles %s inline", (text, names) => {
  expect(casesIn(text)).toBe(names);
});

test.each([
  `server.setRequestHandler(GetPromptRequestSchema, async ({ name }) => { ${AWAITING} });`,
  'function formatToolCall(toolName) { switch (toolName) { case "a": return "A"; } }',
  'function executeTool(kind) { switch (kind) { case "a": } }',
  'function executeTool(name) { if (name === "a") return 1; }',
  onCall(
    'if (name === "a") log(); if (name === "b" && ok) return 1; if (name !== "c") return 2; if (tool.name === name) return 3;',
  ),
  onCall('const { name: city } = request.params.arguments; switch (city) { case "Oslo": }'),
  onCall("return handlers[request.params.name](request);"),
  `class ATool { async execute(name) { ${AWAITING} } }`,
  'function onKey(key) { if (key.name === "q") return 1; if (key.name === "r" || key.name === "R") { later(async () => await x()); return 2; } }',
])("%s handles none", (text) => {
  expect(casesIn(text)).toBe("");
});

test("a configured dispatcher may test any value, and one that is missing is named", () => {
  const text = 'class S { route(op) { if (mode === "dry") return; switch (op) { case "a": } } }';
  expect(casesIn(text)).toBe("");
  expect(casesIn(text, { dispatchers: ["route"] })).toBe("a");
  expect(factsOf(text, { dispatchers: ["S.route", "gone"] }).missingDispatchers).toEqual(["gone"]);
});

const WORKING = 'case "a": result = await x(args); break; case "b": result = await y(args); break;';
const defined = (name) => `{ name: "${name}", description: "Works.", parameters: { type: "object" } }`;

test.each([
  [`async function step(call) { switch (call.function.name) { ${WORKING} } }`, "a b"],
  [`async function step(functionName) { switch (functionName) { ${WORKING} } }`, "a b"],
  ['function handleFunctionCall(fnName) { switch (fnName) { case "a": return 1; } }', "a"],
  [
    'async function go(name, args) { switch (name) { case "a": return x(args); case "b": case "c": return y(args); } }',
    "a b c",
  ],
  [
    `const T = [${defined("a")}, ${defined("b")}]; function getAnswer(fName) { switch (fName) { case "a": case "b": } }`,
    "a b",
  ],
  [
    `${onCall("return rest(request.params.name, request);")} function rest(name) { if (name === "a") return x(); }`,
    "a",
  ],
  [onCall('if (request.params.name !== "a") throw new Error("no"); return work(request);'), "a"],
])("from version 2 on, %s handles %s inline", (text, names) => {
  expect([casesIn(text, { version: 1 }), casesIn(text, { version: 2 })]).toEqual(["", names]);
});

test.each([
  onCall('try { return await go(); } catch (error) { if (error.name === "AbortError") return null; }'),
  'function summarizeToolCall(name) { switch (name) { case "a": return "A"; } }',
  'function runTool(name) { switch (name) { case "a": return import("./a.js"); } }',
])("from version 2 on, %s handles none", (text) => {
  expect(casesIn(text, { version: 1 })).not.toBe("");
  expect(casesIn(text, { version: 2 })).toBe("");
});

test("labels in a pack's handler are no sign of a lost dispatcher, and those in any other are", () => {
  const body = '(name) { if (name === "a") return 1; }';
  expect(factsOf(`const pack = { definitions, handlers: { a${body} } };`).otherLabels).toBeUndefined();
  expect(factsOf(`class ATool { execute${body} }`).otherLabels).toEqual(["a"]);
});
