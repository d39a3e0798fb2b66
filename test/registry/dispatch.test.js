import { expect, it } from "vitest";
import { definition, faultsOf, modelOf, pack } from "./project.js";

const TOOLS = `const TOOLS = [${definition('"read"', "path")}, ${definition('"write"', "path text")}];`;
const onCall = (body) =>
  `server.setRequestHandler(CallToolRequestSchema, async (request) => { const { name, arguments: args } = request.params; ${body} });`;
const READ = 'case "read": return await load(args.path);';
const WRITE = 'case "write": return await save(args.path, args.text);';

it.each(
  Object.entries({
    "a switch": onCall(`switch (name) { ${READ} ${WRITE} default: return refuse(name); }`),
    "arms that share a body": onCall(
      'switch (name) { case "read": case "write": return io(args.path, name === "write" && args.text); }',
    ),
    "early returns": onCall(
      'if (name === "read") return load(args.path); if (request.params.name === "write") return save(args.path, args.text);',
    ),
    "a chain": onCall(
      'let r; if ("read" === name) r = load(args.path); else if (name === "write") r = save(args.path, args.text); return r;',
    ),
    "arguments read before the switch": onCall(
      'const { path } = args; switch (name) { case "read": return load(path); case "write": return save(path, args.text); }',
    ),
    "a named function": `async function executeTool(toolName, raw) { const args = sanitize(toolName, raw); switch (toolName) { ${READ} ${WRITE} } }`,
    "a map": `const run = { read: ({ path }) => path, write: ({ path, text }) => path + text }; ${onCall("const found = run[name]; return found(args);")}`,
    "a Map": `const run = new Map([["read", (a) => a.path]]); run.set("write", (a) => a.path + a.text); ${onCall("return run.get(name)?.(args);")}`,
    "a map that is named for it":
      "export const toolHandlers = { read: ({ path }) => path, write: ({ path, text }) => path + text };",
    "a class's map": "class Files { handlers = { read: ({ path }) => path, write: ({ path, text }) => path + text }; }",
    "a class's method": `class App { start() { this.server.setRequestHandler(CallToolRequestSchema, this.onCall.bind(this)); }
      async onCall({ params: { name, arguments: args } }) { switch (name) { ${READ} ${WRITE} } } }`,
    "a switch beside a map of formatters": `const formatHandlers = { read: (result) => result.text, other: () => 1 }; ${onCall(`switch (name) { ${READ} ${WRITE} }`)}`,
    "labels in a catch or an arm":
      onCall(`try { switch (name) { ${READ} case "write": switch (args.text) { case "x": return args.path; } } }
      catch (error) { if (error.name === "AbortError") return null; }`),
  }),
)("finds the handlers in %s", async (_, dispatcher) => {
  expect(await faultsOf(`${TOOLS}\n${dispatcher}`)).toEqual([]);
});

it.each(
  Object.entries({
    "a function of any name": `async function route(name, args) { switch (name) { ${READ} ${WRITE} } }`,
    "a second dispatcher": `${onCall(`switch (name) { ${READ} default: return rest(name, args); }`)}
      function rest(name, args) { if (name === "write") return save(args.path, args.text); }`,
  }),
)("reads %s where the rule does, and until then calls no handler missing", async (_, dispatcher) => {
  expect(await faultsOf(`${TOOLS}\n${dispatcher}`, {}, 2)).toEqual([]);
  expect(await faultsOf(`${TOOLS}\n${dispatcher}`, {}, 1)).toEqual([expect.stringMatching(/^unresolved /)]);
});

it("takes the rest of a function for the arm of its only tool", async () => {
  const text = `const TOOL = ${definition('"read"', "path")}; ${onCall('if (name !== TOOL.name) throw new Error("no"); return load(args.file);')}`;
  expect(await faultsOf(text, {}, 2)).toEqual(["schema-parity read reads:file", "schema-parity read unread:path"]);
});

it("reports drift on both sides of a switch, whatever is logged around it", async () => {
  const dispatcher = onCall(
    'log(name, args); switch (name) { case "read": return load(); case "old": return 1; default: return refuse(name); }',
  );
  expect(await faultsOf(TOOLS + dispatcher)).toEqual([
    "handler-parity write no-handler",
    "handler-parity old no-definition",
    "schema-parity read unread:path",
  ]);
});

it.each([
  `switch (name) { ${READ} default: return plugin.call(name, args); }`,
  `switch (name) { ${READ} case nameOf(plugin): return 1; }`,
  `if (name.startsWith("wr")) return saveAny(args); switch (name) { ${READ} }`,
  `const run = loadAll().get(name); if (run) return run(args); switch (name) { ${READ} }`,
])("does not call a handler missing in %s", async (body) => {
  expect(await faultsOf(TOOLS + onCall(body))).toEqual([expect.stringMatching(/^unresolved \S+ handlers$/)]);
});

it("says so when nothing runs the tools, and takes a configured dispatcher", async () => {
  const files = { "a.ts": `${TOOLS} async function go(op, args) { switch (op) { ${READ} ${WRITE} } }` };
  expect(await faultsOf(files)).toEqual(["unresolved read dispatch"]);
  const { registries } = await modelOf(files, { registries: [{}] }, ["a.ts#go"]);
  expect(registries[0]?.handlers).toMatchObject([{ name: "read", form: "case", statements: 1 }, { name: "write" }]);
});

it("still misses a case in a dispatcher that asks the packs first", async () => {
  const asks = `const found = registry.handlerOf(name); if (found) return found(args); switch (name) { ${READ} }`;
  const text = `${TOOLS} ${pack("moved", "list")} const registry = compose([moved]); ${onCall(asks)}`;
  expect(await faultsOf(text)).toEqual(["handler-parity write no-handler"]);
});
