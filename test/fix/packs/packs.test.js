import { expect, it } from "vitest";
import { definition, listOf, Server } from "./move.js";

const switchOf = (tools, body = (tool) => `return await Promise.resolve("${tool}" + String(args.id));`) => `
export async function executeTool(name: string, args: Record<string, unknown>): Promise<string> {
  switch (name) {
${tools.map((tool) => (tool.startsWith("//") ? `    ${tool}\n` : `    case "${tool}":\n      ${body(tool)}\n`)).join("")}    default:
      return "unknown";
  }
}
`;
const packsOf = (server) => server.files.flatMap((file) => /^packs\/(.*)\.ts$/.exec(file)?.[1] ?? []);

it("keeps the order of the list, by the registry where it can and else by names", async () => {
  const tools = ["open_issue", "add_label", "close_issue", "login"];
  const server = new Server({ "server.ts": `export const TOOLS = ${listOf(...tools)};\n${switchOf(tools)}` }, tools);
  await server.move(["open_issue"], "packs/issues.ts");
  expect(server.read("server.ts")).toContain(`[\n  ...registry.definitions,\n  ${definition("add_label")},`);
  await server.move(["close_issue"]);
  expect(server.read("server.ts")).toContain(
    `inListOrder(registry.definitions, [\n  "open_issue",\n  ${definition("add_label")},\n  "close_issue",\n`,
  );
  await server.move();
  expect(packsOf(server)).toEqual(["general", "issues"]);
  expect(server.read("server.ts")).not.toContain("description");
});

it("takes definitions from a file that only the dispatcher imports", async () => {
  const tools = ["open_issue", "close_issue"];
  const files = {
    "server.ts": `import { LIST } from "./list.js";\nimport "./late.js";\n\nexport const TOOLS = LIST;\n${switchOf(tools)}`,
    "list.ts": `export const LIST = ${listOf(...tools)};\n`,
    "late.ts": `log("late");\n`,
  };
  const alone = await new Server(files, tools).move();
  expect(alone.read("list.ts")).toBe(
    `import { registry } from "./registry.js";\n\nexport const LIST = registry.definitions;\n`,
  );
  const shared = await new Server(
    { ...files, "docs.ts": `import { LIST } from "./list.js";\nlog(LIST);\n` },
    tools,
  ).move();
  expect(shared.read("list.ts")).toBe(files["list.ts"]);
  expect(shared.hints[0]).toMatch(/^Some definitions stay in .*list\.ts/);
  const { folder } = shared;
  expect(shared.hints[1]).toContain(
    `[{ "files": ["${folder}/**"], "packs": ["${folder}/packs/**"], "register": "${folder}/registry.ts#registry" }]`,
  );
});

it("leaves in the list a definition that depends on when it is built", async () => {
  const text = `const kinds = ["bug"];
kinds.push("idea");

export const TOOLS = [
  { name: "open_issue", description: "Opens one.", inputSchema: { kinds: [...kinds] } },
  ${definition("close_issue")},
];
${switchOf(["open_issue", "close_issue"])}`;
  const server = await new Server({ "server.ts": text }, ["open_issue"]).move();
  expect(server.read("server.ts")).toContain("[...kinds] } },\n  ...registry.definitions,");
});

it("copies grants from the configured table", async () => {
  const tools = ["open_issue", "close_issue"];
  const files = {
    "server.ts": switchOf(tools),
    "grants.ts": `export const GRANTS = { open_issue: ["write"], close_issue: [] };\n`,
  };
  const config = (folder) => ({ registries: [{ grants: `${folder}/grants.ts#GRANTS` }] });
  const server = await new Server(files, tools, config).move(["open_issue"]);
  await server.move();
  expect(server.read("packs/issues.ts")).toContain(`grants: {\n    open_issue: ["write"],\n    close_issue: [],\n  },`);
});

it.each([
  [
    ["gh_open_issue", "gh_list_issues", "gh_get_merge_request", "gh_list_merge_requests", "gh_ping"],
    ["issues", "merge-requests", "ping"],
  ],
  [
    ["// ── Reading tools ──", "get", "list", "// Note: logout has been removed.", "// Admin tools", "login", "delete"],
    ["admin", "reading"],
  ],
])("groups %j", async (tools, packs) => {
  const server = await new Server({ "server.ts": switchOf(tools) }, tools).move();
  expect(packsOf(server)).toEqual(packs);
});

it("starts no file over the size limit", async () => {
  const tools = ["get_issue_note", "add_issue_note", "get_issue_link", "add_issue_link", "get_issue", "huge_issue"];
  const lines = (count) => Array.from({ length: count }, (_, index) => `log(args, ${index});\n      `).join("");
  const text = switchOf(
    tools,
    (tool) => `${lines(tool === "huge_issue" ? 70 : 15)}return await Promise.resolve("${tool}");`,
  );
  const server = new Server({ "server.ts": text }, tools, { rules: { "module-size": { max: 60 } } });
  await server.move(["*"], "packs/issues.ts");
  expect(packsOf(server)).toEqual(["issue-links", "issue-notes", "issues"]);
  expect(server.skipped).toEqual({ huge_issue: expect.stringContaining("would have more than 60 lines") });
  expect(server.hints[0]).toContain("would be over the size limit");
});

const OWN_SHAPE = {
  "mcp/pack.ts": `import type { Reply } from "../server.js";

export interface Spec {
  name: string;
  description: string;
  inputSchema: object;
}

export type Run = (params: Record<string, unknown>, userId: string) => Promise<Reply>;

export interface Bundle {
  id: string;
  definitions: Spec[];
  handlers: Record<string, Run>;
}

export function compose(bundles: Bundle[]) {
  const handlers = new Map(bundles.flatMap((bundle) => Object.entries(bundle.handlers)));
  return { definitions: bundles.flatMap((bundle) => bundle.definitions), find: (name: string) => handlers.get(name) };
}
`,
  "mcp/labels-pack.ts": `import type { Bundle } from "./pack.js";

export const labels = {
  id: "labels",
  definitions: [${definition("add_label")}, ${definition("get_label")}],
  handlers: { add_label: async () => ({ text: "added" }) },
} satisfies Bundle;
`,
  "server.ts": `import { labels } from "./mcp/labels-pack.js";
import { compose } from "./mcp/pack.js";

export type Reply = { text: string };

const PACKS = compose([labels]);
const INLINE = ${listOf("open_issue", "close_issue")};
export const TOOLS = [...INLINE, ...PACKS.definitions];

export async function executeTool(name: string, input: Record<string, unknown>, userId: string): Promise<Reply> {
  const started = String(input.at);
  const run = PACKS.find(name);
  if (run) return run(input, userId);
  switch (name) {
    case "open_issue":
      return { text: \`\${userId} \${started}\` };
    case "close_issue":
      return { text: await Promise.resolve(String(input.id)) };
    case "get_label":
      return { text: "label" };
    default:
      return { text: "unknown" };
  }
}
`,
};

it("gives a project that has packs its own shape", async () => {
  const server = new Server(OWN_SHAPE, [["open_issue", { at: 1 }, "ann"], "close_issue", "add_label", "get_label"]);
  await server.move();
  expect(server.inline).toEqual([]);
  expect(server.files.map((file) => `// ${file}\n${server.read(file)}`).join("\n")).toMatchSnapshot();
});

it("moves nothing where a handler's answer is treated otherwise than a case's", async () => {
  const text = OWN_SHAPE["server.ts"].replace("return run(input, userId)", "return { ...(await run(input, userId)) }");
  const server = await new Server({ ...OWN_SHAPE, "server.ts": text }, []).move(["open_issue"]);
  expect(server.skipped.open_issue).toMatch(/^The dispatcher treats a handler's answer differently/);
});

it.each([
  ["server.ts", "cannot be a pack"],
  ["packs/issues.js", "must be a .ts file"],
])("refuses %s as a pack", async (to, reason) => {
  const server = await new Server({ "server.ts": switchOf(["open_issue"]) }, []).move(["*"], to);
  expect(server.skipped.open_issue).toContain(reason);
});
