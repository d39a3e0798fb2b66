import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { EMPTY_FOCUS } from "../../src/syntax/facts.js";
import { factsOfScript } from "../../src/syntax/js/parse.js";
import { showsToolSigns } from "../../src/syntax/js/styles/signs.js";
import { faultsOf, filesIn, registryOf } from "./project.js";
import "../syntax/go/measure.js";
import { fixture } from "../support/project.js";

const FILES = filesIn(join(import.meta.dirname, "../../fixtures/styles"));

/** For each file, its handlers as `thin-execute` names and measures them, and its tools as the catalog does. */
const EXPECTED = {
  "decorated-methods.ts": { handlers: ["Greetings.part 1", "Greetings.sayHello 1"], tools: ["greet 1", "part 1"] },
  "definition-objects.ts": {
    handlers: ["dropZone.handle 1", "listZones.run 2", "recordTools.add_record.perform 1"],
    tools: ["add_record 1", "drop_zone 1", "list_zones 2"],
  },
  "files/flip.ts": { handlers: ["flip 1"], tools: ["flip_coin 1"] },
  "files/src/tools/roll-dice.ts": { handlers: ["roll 1"], tools: ["roll-dice 1"] },
  "go/constructors.go": {
    handlers: ["listPeers 2", "switchTool.Handler(name) 1"],
    tools: ["link_down 1", "link_up 1", "list_peers 2"],
  },
  "go/methods.go": { handlers: ["(PingTool).Call 1"], tools: ["ping_peer 1"] },
  "named-handlers.ts": { handlers: ["table.restart 1"], tools: ["restart 1"] },
  "tool-classes.ts": { handlers: ["FindSymbol.invoke 2"], tools: ["find_symbol 2"] },
  "tool-factories.ts": {
    handlers: ["createTools.tools.get_tides.execute 1", "weatherAt.tool().execute 1"],
    tools: ["get_tides 1", "get_weather 1"],
  },
  "wrappers.ts": {
    handlers: ['forTenant("list_invoices") 2', 'metered("send_invoice") 1'],
    tools: ["list_invoices 2", "send_invoice 1"],
  },
};

function byFile(rows) {
  const files = {};
  for (const [file, row] of rows.sort()) (files[file] ??= []).push(row);
  return files;
}

const expected = (key) => Object.fromEntries(Object.entries(EXPECTED).map(([file, lists]) => [file, lists[key]]));

test("the rules find the handlers of every style, and nothing in the look-alikes", () => {
  const { findings } = fixture("styles")
    .config({ version: 2, rules: { "thin-execute": { max: 0 } } })
    .report();
  expect(byFile(findings.map(({ file, subject, value }) => [file, `${subject} ${value}`]))).toEqual(
    expected("handlers"),
  );
});

describe("the catalog", () => {
  let registry;
  beforeAll(async () => void (registry = await registryOf(FILES, {}, 2)));

  test("lists the same tools, with handlers of the same sizes", () => {
    const rows = registry.tools.map(({ file, name, handlers }) => [file, `${name} ${handlers[0]?.statements}`]);
    expect(byFile(rows)).toEqual(expected("tools"));
    expect(registry.gaps).toEqual([]);
  });

  test("reads the description and the schema wherever the style keeps them", () => {
    const read = (name) => registry.tools.find((tool) => tool.name === name);
    expect(["list_invoices", "send_invoice", "greet", "flip_coin", "drop_zone"].map(read)).toMatchObject([
      { description: "Lists the open invoices.", schema: { keys: ["page"] } },
      { description: "Sends one invoice.", schema: { keys: ["id"] } },
      { description: "Says hello.", schema: { keys: ["who"] } },
      { description: "Flips a coin.", schema: { keys: ["times"] } },
      { description: "Deletes a zone.", schema: { keys: ["zone"] } },
    ]);
  });

  test.each([
    ["replaces", "work();", 2],
    ["wraps", "return base.execute();", 0],
  ])("knows a handler that %s a spread one", async (_, work, statements) => {
    const text = `export const logged = () => ({ ...base, execute() { log(); ${work} } });
      const base = { name: "a", description: "Works.", inputSchema: {}, execute() {} };`;
    const { tools } = await registryOf(text, {}, 2);
    expect(tools).toMatchObject([{ name: "a", handlers: [{ statements }] }]);
  });
});

test.each(["decorated-methods.ts", "definition-objects.ts", "files/flip.ts", "tool-classes.ts", "wrappers.ts"])(
  "%s shows the signs of its style, which version 1 does not see",
  (file) => {
    expect(showsToolSigns(FILES[file], 2)).toBe(true);
    expect(factsOfScript(file, FILES[file], { ...EMPTY_FOCUS, statementsAbove: -1 }).handlers).toBeUndefined();
  },
);

describe("the second major version of the MCP SDK", () => {
  const JSON_SCHEMA = '{ type: "object", properties: { id: { type: "string" } } }';
  const config = (schema) => `{ description: "Works.", inputSchema: ${schema} }`;
  const READS = "({ id }) => load(id)";

  test.each([
    `server.registerTool("a", ${config(`fromJsonSchema(${JSON_SCHEMA})`)}, ${READS});`,
    `server.registerTool("a", ${config("toStandardJsonSchema(v.object({ id: v.string() }))")}, ${READS});`,
    `server.registerTool("a", ${config('type({ "id?": "string", "+": "reject" })')}, ${READS});`,
    `registerAppTool(server, "a", ${config("{ id: z.string() }")}, ${READS});`,
    `server.experimental.tasks.registerToolTask("a", ${config("{ id: z.string() }")}, { createTask: ${READS} });`,
  ])("%s is read whole", async (text) => {
    const { tools, gaps } = await registryOf(text, {}, 2);
    expect(tools).toMatchObject([
      { name: "a", schema: { keys: ["id"], rest: "closed" }, handlers: [{ statements: 1 }] },
    ]);
    expect(gaps).toEqual([]);
  });

  test("a JSON Schema given to server.tool declares no arguments", async () => {
    const text = `server.tool("a", "Works.", ${JSON_SCHEMA}, ${READS});`;
    expect(await faultsOf(text, {}, 2)).toEqual(["schema-parity a reads:id"]);
  });
});
