import { describe, expect, it } from "vitest";
import { definition, faultsOf, registryOf } from "./project.js";

const SHAPE = "{ path: z.string() }";
const OBJECT = `z.object(${SHAPE})`;
const RUN = "async ({ path }) => load(path)";

describe("one tool, however it is written", () => {
  it.each(
    Object.entries({
      registerTool: `server.registerTool("read", { description: "Reads.", inputSchema: ${SHAPE} }, ${RUN});`,
      "registerTool with constants": `const name = "read"; const S = ${OBJECT}; const config = { description: "Reads.", inputSchema: S.shape } as const;
        async function run(args) { return load(S.parse(args).path); }
        export const add = (server) => { server.registerTool(name, config, run); };`,
      "tool with a shape": `server.tool("read", "Reads.", ${SHAPE}, ${RUN});`,
      "tool with a shape and hints": `server.tool("read", "Reads.", ${SHAPE}, { readOnlyHint: true }, ${RUN});`,
      "a task": `server.tasks.registerToolTask("read", { description: "Reads.", inputSchema: ${SHAPE} }, { createTask: ${RUN} });`,
      fastmcp: `server.addTool({ name: "read", description: "Reads.", parameters: ${OBJECT}, execute: ${RUN} });`,
      "defineTool with a request": `export const read = defineTool({ name: "read", description: "Reads.", schema: ${SHAPE},
        handler: async (request) => load(request.page, request.params.path) });`,
      "a defineTool of the project's": `function defineTool(tool) { return { ...tool, wrapped: true }; }
        export const read = defineTool({ name: "read", description: "Reads.", schema: ${SHAPE}, handler: ${RUN} });`,
      Mastra: `createTool({ id: "read", description: "Reads.", inputSchema: ${OBJECT}, execute: ({ context }) => load(context.path) });`,
      "AI SDK, by key": `export const tools = { read: tool({ description: "Reads.", inputSchema: ${OBJECT}, execute: ${RUN} }) };`,
      "AI SDK, by a later key": `const readTool = tool({ description: "Reads.", parameters: ${OBJECT}, execute: ${RUN} });
        generate({ tools: { read: readTool } });`,
      "LangChain's function": `const t = tool(${RUN}, { name: "read", description: "Reads.", schema: ${OBJECT} });`,
      "LangChain's object": `const t = new DynamicStructuredTool({ name: "read", description: "Reads.", schema: ${OBJECT}, func: ${RUN} });`,
      "LangChain's class": `class Read extends StructuredTool { name = "read"; description = "Reads."; schema = ${OBJECT};
        async _call({ path }) { return load(path); } }`,
      "a class with getters": `class Read implements Tool { get name() { return "read"; } get description() { return "Reads."; }
        get inputSchema() { return zodToJsonSchema(${OBJECT}); } execute(args) { return this.#run(args); } #run({ path }) { load(path); } }`,
      "a class that assigns": `class ReadTool { constructor() { this.name = "read"; this.description = "Reads."; this.schema = ${OBJECT}; }
        execute({ path }) { load(path); } }`,
      "positional super arguments": `abstract class Root { constructor(readonly name, readonly title, readonly description, readonly parameterSchema) {} }
        abstract class BaseTool extends Root {}
        class Run { constructor(readonly params) {} execute() { load(this.params.path); } }
        class Read extends BaseTool { static readonly Name = "read";
          constructor() { super(Read.Name, "Read", "Reads.", { type: "object", properties: { path: {} } }); }
          createInvocation(params) { return new Run(params); } }`,
      "an options object for super": `class Read extends BaseTool { constructor() { super({ name: "read", description: "Reads.", schema: ${OBJECT} }); }
        execute({ path }) { load(path); } }`,
      "a class that is told its name": `class FileTool { description = "Reads."; schema = ${OBJECT}; constructor(readonly name) {} execute({ path }) { load(path); } }
        new FileTool("read");`,
      "a factory": `const make = (name, text) => ({ name, description: text, inputSchema: ${OBJECT}, execute: ${RUN} });
        export const tools = [make("read", "Reads.")];`,
      "a registering function of the project's": `function addTool(name, description, shape, run) { server.tool(name, description, shape, run); }
        addTool("read", "Reads.", ${SHAPE}, ${RUN});`,
      "a loop over specs": `const SPECS = [{ id: "read", text: "Reads.", run: ${RUN} }];
        for (const { id, text, run } of SPECS) server.tool(id, text, ${SHAPE}, run);`,
      "a loop over entries": `const SPECS = { read: { text: "Reads." } };
        Object.entries(SPECS).forEach(([id, spec]) => server.tool(id, spec.text, ${SHAPE}, ${RUN}));`,
      "a definition that is passed on": `const TOOLS = [{ name: "read", description: "Reads.", schema: ${OBJECT}, handler: ${RUN} }];
        for (const t of TOOLS) server.registerTool(t.name, { description: t.description, inputSchema: t.schema }, t.handler);
        const listed = TOOLS.map((t) => ({ name: t.name, description: t.description, inputSchema: t.schema }));`,
      "a definition that is spread": `const base = { name: "read", description: "Reads.", inputSchema: ${OBJECT} };
        export const read = { ...base, handler: ${RUN} } satisfies Tool;`,
      "a pack from a factory": `export function filePack(deps) { const definitions = [{ name: "read", description: "Reads.", inputSchema: ${OBJECT} }];
        return { packId: "files", definitions, handlers: { async read({ path }) { deps.load(path); } } }; }`,
      "a chat completion function": `const TOOLS = [{ type: "function", function: { name: "read", description: "Reads.", parameters: { type: "object", properties: { path: {} } } } }];
        async function runTool(name, input) { if (name === "read") return await load(input.path); }`,
    }),
  )("%s", async (_, text) => {
    const { tools } = await registryOf(text);
    expect(tools).toMatchObject([{ name: "read", description: "Reads.", schema: { keys: ["path"] } }]);
    expect(tools[0]?.handlers.flatMap(({ reads }) => reads.map(({ name }) => name))).toEqual(["path"]);
    expect(await faultsOf(text)).toEqual([]);
  });

  it("takes the overloads of tool() that leave something out", async () => {
    const { tools } = await registryOf(`
      server.tool("bare", (extra) => extra.signal);
      server.tool("described", "Text.", (extra) => extra.signal);
      server.tool("shaped", { description: z.string() }, ({ description }) => description);
      server.tool("hinted", "Text.", { readOnlyHint: true }, () => 1);`);
    expect(tools.map(({ name, description, schema, tags }) => [name, description, schema?.keys, tags])).toEqual([
      ["bare", "", [], {}],
      ["described", "Text.", [], {}],
      ["shaped", "", ["description"], {}],
      ["hinted", "Text.", [], { "annotations.readOnlyHint": [true] }],
    ]);
  });
});

it.each(
  Object.entries({
    "a slash command": `const command = { name: "help", description: "Helps.", action() {} };`,
    "a server to spawn": `const server = { name: "git", description: "Git.", args: ["--stdio"], handler() {} };`,
    "a response format": `const format = { name: "answer", description: "An answer.", schema: z.object({}) };`,
    "the schema of a definition": `const Tool = z.object({ name: z.string(), description: z.string(), inputSchema: z.any() });`,
    "a call of a tool": `client.callTool({ name: "other", arguments: {} }); executeTool("other", {}, () => 1);`,
    "a projection": `export const forClient = (tools) => tools.map((t) => ({ name: t.name, description: t.description, input_schema: t.inputSchema }));`,
    "a compose function": `function compose(packs) { const definitions = []; const handlers = {};
      for (const p of packs) { definitions.push(...p.definitions); Object.assign(handlers, p.handlers); } return { definitions, handlers }; }`,
    "a base class": `class BaseTool { name = ""; description = ""; execute() {} } abstract class Next extends BaseTool {}`,
    "a switch for labels": `function label(name) { switch (name) { case "real": return "Real"; case "other": return "Other"; } }`,
  }),
)("does not take %s for a tool", async (_, text) => {
  const source = `${text}\nconst real = ${definition('"real"', "", "execute() {}")};`;
  expect((await registryOf(source)).tools.map(({ name }) => name)).toEqual(["real"]);
  expect(await faultsOf(source)).toEqual([]);
});

it("leaves out stubs that restate a tool, but not a tool that runs tests", async () => {
  const { tools } = await registryOf({
    "tools.ts": `export const read = ${definition('"read"')};`,
    "run-tests.ts": `export const run = ${definition('"run_tests"')};`,
    "golden-tests.ts": `export const stubs = [${definition('"read"')}, ${definition('"pretend"')}];`,
  });
  expect(tools.map(({ file }) => file)).toEqual(["run-tests.ts", "tools.ts"]);
});

it.each([
  ["z.object({ a: z.string() }).extend({ b: z.string() }).strict()", ["a", "b"], "closed"],
  [
    "z.object({ a: 1, b: 1, c: 1 }).omit({ c: true }).pick({ a: true }).merge(z.object({ d: 1 }))",
    ["a", "d"],
    "closed",
  ],
  ["z.toJSONSchema(z.object({ a: z.string() }).passthrough())", ["a"], "open"],
  ["Type.Object({ type: Type.String(), properties: Type.Any() })", ["type", "properties"], "closed"],
  ['{ type: "object", properties: { a: {} }, additionalProperties: true }', ["a"], "open"],
  ['{ type: "object", oneOf: [{ properties: { a: {} } }, { properties: { b: {} } }] }', ["a", "b"], "closed"],
  ['{ type: "object", properties: { a: {}, ...more() } }', ["a"], "partial"],
  ["schemaFor(user)", [], "partial"],
])("reads the schema %s", async (schema, keys, rest) => {
  const { tools } = await registryOf(`const tool = { name: "t", inputSchema: ${schema} };`);
  expect(tools[0]?.schema).toEqual({ keys, rest });
});
