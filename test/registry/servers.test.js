import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";

import { expect, it, onTestFinished } from "vitest";
import { createServer as createLegacy } from "../../fixtures/legacy-server/src/server.js";
import { labelsPack } from "../../fixtures/packs-server/src/packs/labels.js";
import { LEAN, READ_ONLY } from "../../fixtures/packs-server/src/profiles.js";
import { createServer as createPacks } from "../../fixtures/packs-server/src/server.js";
import { composeToolPacks } from "../../fixtures/packs-server/src/tool-pack.js";
import { debtsOf, faultsOf, filesIn, registryOf } from "./project.js";

const SESSION = [
  ["create_issue", { title: " Crash ", body: "On start", priority: "high", assignee: "ada", labels: ["bug", "bug"] }],
  ["create_issue", { title: "Crash" }],
  ["create_issue", { title: " " }],
  ["create_issue", { title: "A", priority: "urgent" }],
  ["create_issue", { title: "A", assignee: "nobody" }],
  ["create_issue", { title: "A", labels: ["ui"] }],
  ["create_label", { label: "ui" }],
  ["create_issue", { title: "Dark mode", labels: ["ui"] }],
  ["list_labels", {}],
  ["comment_on_issue", { id: 1, text: "Seen it." }],
  ["close_issue", { id: 1 }],
  ["close_issue", { id: 1 }],
  ["search_issues", { text: "START", state: "closed" }],
  ["search_issues", { label: "ui" }],
  ["get_issue", { id: 1 }],
  ["delete_issue", { id: 1 }],
  ["delete_issue", { id: 1 }],
  ["get_issue", { id: 1 }],
  ["reopen_issue", { id: 2 }],
];

async function connect(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1.0.0" });
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

async function namesOf(server) {
  const { tools } = await (await connect(server)).listTools();
  return tools.map(({ name }) => name);
}

it("gives the same tools and answers from the switch and from the packs", async () => {
  const [legacy, packs] = await Promise.all([connect(createLegacy()), connect(createPacks())]);
  expect(await packs.listTools()).toEqual(await legacy.listTools());
  const refused = [];
  for (const [name, args] of SESSION) {
    const answer = await legacy.callTool({ name, arguments: args });
    expect(await packs.callTool({ name, arguments: args })).toEqual(answer);
    if (answer.isError) refused.push(name);
  }
  expect(refused).toHaveLength(9);
});

it.each([
  ["legacy-server", createLegacy],
  ["packs-server", createPacks],
])("reads from the source of %s what it answers to tools/list", async (fixture, create) => {
  const { tools: listed } = await (await connect(create())).listTools();
  const { tools } = await registryOf(filesIn(`fixtures/${fixture}`));
  expect(tools.map(({ name, description, schema }) => [name, description, schema?.keys])).toEqual(
    listed.map(({ name, description, inputSchema }) => [name, description, Object.keys(inputSchema.properties ?? {})]),
  );
});

it("finds no fault in either", async () => {
  const packs = filesIn("fixtures/packs-server");
  expect(await debtsOf(packs, JSON.parse(packs["ratchetlint.config.json"]))).toEqual([]);
  expect(await faultsOf(filesIn("fixtures/legacy-server"))).toEqual([]);
});

it("offers only what a profile and the grants allow", async () => {
  expect(await namesOf(createPacks({ profile: LEAN }))).toEqual([...LEAN]);
  expect(await namesOf(createPacks({ grants: [] }))).toEqual(["list_labels"]);
  const reader = await connect(createPacks({ profile: READ_ONLY }));
  expect(await reader.callTool({ name: "create_label", arguments: { label: "ui" } })).toHaveProperty("isError", true);
});

it("throws on a name in two packs", () => {
  expect(() => composeToolPacks([labelsPack, { ...labelsPack, packId: "copy" }])).toThrow("list_labels is in both");
});
