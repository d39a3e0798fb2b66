import { describe, expect, it } from "vitest";
import { adopted, project } from "../support/project.js";
import { definition, filesIn } from "./project.js";

const LEGACY = filesIn("fixtures/legacy-server");
const PACKS = filesIn("fixtures/packs-server");
const catalog = (server, flags = "") => JSON.parse(server.succeeds(`catalog --format json ${flags}`));
const names = (server, flags) => catalog(server, flags).tools.map(({ name }) => name);
const replace = (from, to) => (text) => text.replace(from, to);

describe("catalog", () => {
  it("lists a switch's tools with no config", () => {
    const server = project(LEGACY);
    expect(catalog(server).tools).toHaveLength(8);
    expect(server.succeeds("catalog")).toMatch(/^list_labels +inline case, 1 statement +src\/server.ts:\d+$/m);
  });

  it("gives each tool's pack, tags, grants, lists and handler", () => {
    expect(catalog(project(PACKS)).tools.find(({ name }) => name === "close_issue")).toEqual({
      name: "close_issue",
      description: "Closes an open issue.",
      file: "src/packs/issues.ts",
      line: expect.any(Number),
      pack: "issuesPack",
      arguments: ["id"],
      tags: { kind: "Edit" },
      mutating: true,
      grants: ["issues:write"],
      lists: ["LEAN"],
      handler: { file: "src/packs/issues.ts", line: expect.any(Number), inline: false, statements: 5 },
    });
  });

  it("filters by list, tag and path", () => {
    const server = project(PACKS);
    expect(names(server, "--list READ_ONLY --tag read")).toEqual(["get_issue", "list_labels"]);
    expect(names(server, "--tag kind=Edit src/packs/labels.ts")).toEqual(["create_label"]);
    expect(server.refusal("catalog --list LEEN")).toContain("LEAN");
  });

  it("prints a hostile name as text, and says what it could not read", () => {
    const server = project({
      "a.ts": `export const tools = [${definition('"a\\u001b[2J\\nb"')}, ${definition("pick()")}];`,
    });
    const text = server.succeeds("catalog");
    expect(text).toContain("a\\u001b[2J\\u000ab");
    expect(text).toContain("a.ts:1 may define more at run time.");
  });

  it("is empty where there are no tools", () => {
    expect(project({ "a.ts": "export const a = 1;" }).succeeds("catalog")).toBe("0 tools.\n");
  });
});

it("suggests a registry that works once it is in the config", () => {
  const server = project(PACKS).write({ "ratchetlint.config.json": null });
  const [suggestion] = /"registries": \[\n[^]*?\n\s*\]/.exec(server.succeeds("init"));
  const { registries } = JSON.parse(`{ ${suggestion} }`);
  expect(registries).toEqual([{ files: ["src/**"], packs: ["src/packs/**"] }]);
  server.config({ registries });
  server.edit("src/packs/labels.ts", replace("list_labels: (", "list_tags: ("));
  expect(server.errors()).toContain("new handler-parity src/packs/labels.ts list_tags");
});

describe("the ratchet", () => {
  it("follows a migration: what is outside the packs may only shrink", () => {
    const empty = "export const labelsPack = { definitions: [], handlers: {} };";
    const server = adopted({ ...LEGACY, "src/packs/labels.ts": empty }, { registries: [{ packs: ["src/packs/**"] }] });
    expect(server.entries("tools-in-packs")).toHaveLength(16);
    const moved = /\{\s+name: "list_labels"[^]*?\},\n {2}\}/.exec(server.read("src/server.ts"))[0];
    server.edit("src/server.ts", replace(`${moved},`, "")).edit("src/packs/labels.ts", replace("[]", `[${moved}]`));
    expect(server.errors("--base main")).toEqual(["stale tools-in-packs src/server.ts list_labels"]);
    expect(server.errors("--update --base main")).toEqual([]);
    expect(server.entries("tools-in-packs")).toHaveLength(15);
  });

  it("lets a frozen fault move with its file, and its reference be renamed", () => {
    const server = adopted({
      ...PACKS,
      "src/grants.ts": PACKS["src/grants.ts"].replace("list_labels: [],", "list_labels: [], old: [],"),
    });
    server
      .move("src/grants.ts", "src/access.ts")
      .edit("ratchetlint.config.json", replace("src/grants.ts", "src/access.ts"));
    expect(server.errors()).toEqual(["moved grant-parity src/access.ts old"]);
    server.succeeds("--update");
    expect(server.errors("--base main")).toEqual([]);
  });

  it("keeps every entry while a registry's file does not parse", () => {
    const server = adopted({
      ...PACKS,
      "src/grants.ts": PACKS["src/grants.ts"].replace("list_labels: [],", "list_labels: [], old: [],"),
    });
    server.edit("src/packs/labels.ts", (text) => `export const open = (\n${text}`);
    expect(server.errors("--update")).toEqual(["new parse-error src/packs/labels.ts"]);
    expect(server.entries("grant-parity")).toHaveLength(1);
  });

  it("calls a higher budget loosened", () => {
    const server = adopted(PACKS).edit("ratchetlint.config.json", replace('"max": 6', '"max": 7'));
    expect(server.report("--base main").findings).toMatchObject([
      { rule: "config", detail: expect.stringContaining("max rose from 6 to 7") },
    ]);
  });

  it("takes a level from an override", () => {
    const config = {
      ...JSON.parse(PACKS["ratchetlint.config.json"]),
      overrides: [{ files: ["src/profiles.ts"], rules: { "tool-lists": { level: "off" } } }],
    };
    const server = project(PACKS).edit("src/profiles.ts", replace('"get_issue"', '"get_isue"'));
    expect(server.errors()).toEqual(["new tool-lists src/profiles.ts get_isue"]);
    expect(server.config(config).errors()).toEqual([]);
  });
});

describe.each(["", "--base main", "--base main --no-cache"])("a run with the flags '%s' notices", (flags) => {
  const FILES = {
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"], "exact": ["./lib/deep.ts"] } } }',
    "src/pack.ts": `import { NAME } from "@/names"; export const p = { definitions: [${definition("NAME")}], handlers: { read: () => 1 } };`,
    "src/make.ts": `export const make = (name) => (${definition("name", "", "execute() {}")}); make("first");`,
    "src/plain.ts": "export const plain = 1;",
    "lib/names/index.ts": 'export * from "exact";',
    "lib/deep.ts": 'export const NAME = "read";',
    "lib/other.ts": 'export const NAME = "other";',
  };

  it.each([
    ["a constant that the registry imports", { "lib/deep.ts": 'export const NAME = "other";' }],
    ["a file that now wins an import", { "lib/names.ts": 'export const NAME = "other";' }],
    ["an alias", { "tsconfig.json": FILES["tsconfig.json"].replace("deep", "other") }],
    ["a tool in a file that had none", { "src/plain.ts": `export const t = ${definition('"other"')};` }],
    ["a new call of a factory", { "src/plain.ts": 'import { make } from "./make"; make("first");' }],
  ])("%s", (_, change) => {
    const server = adopted(FILES, { registries: [{ files: ["src/**"] }] });
    expect(server.write(change).errors(flags)).toContainEqual(
      expect.stringMatching(/^new (handler-parity \S+ other|tool-names \S+ first)/),
    );
  });
});

it("reads a Go registry again when only its go.mod has changed", () => {
  const files = {
    "go.mod": "module example.com/m\n",
    "names/names.go": 'package names\nconst Read = "read"\n',
    "tools/read.go":
      'package tools\nimport n "example.com/m/names"\nvar T = mcp.Tool{Name: n.Read, Description: "Reads."}\n',
  };
  const server = adopted(files, { registries: [{ files: ["tools/**"] }] }).write({
    "go.mod": "module example.com/other\n",
  });
  expect(server.findings("warning", "--base main --no-cache")).toContain("new unresolved tools/read.go T");
});

it("gives doctor the files whose tools no rule sees", () => {
  const files = {
    "seen.ts": 'import { tool } from "ai"; export const a = tool({ description: "Works.", execute() {} });',
    "odd.ts": 'import { FastMCP } from "fastmcp"; mount(new FastMCP(), routes);',
    "list.ts": `export const TOOLS = [${definition('"read"')}];`,
    "chat.ts": 'import { generateText } from "ai"; import type { Server } from "@modelcontextprotocol/server";',
  };
  const { stdout } = project(files).config({ version: 2 }).run("doctor");
  expect(stdout).toMatch(/list\.ts[^]*declares read[^]*"dispatchers"[^]*odd\.ts[^]*imports fastmcp/);
  expect(stdout).not.toMatch(/seen\.ts|chat\.ts/);
});

it("names the nearest key inside a key that has two forms", () => {
  const server = project(PACKS).config({ registries: [{ capability: { kye: "kind" } }] });
  expect(server.refusal()).toMatch(/unknown key "registries\[0\]\.capability\.kye".*"key"/);
});
