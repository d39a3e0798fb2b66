import fs from "node:fs";
import { createRequire } from "node:module";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { fixture, ROOT } from "../../support/project.js";

const GUIDE = fs.readFileSync(`${ROOT}/docs/from-switch-to-packs.md`, "utf8");
const TSCONFIG = {
  compilerOptions: { strict: true, noUnusedLocals: true, module: "nodenext", lib: ["es2022"], types: [] },
};

const CALLS = [
  ["create_issue", { title: " Crash ", priority: "high", assignee: "ada", labels: ["bug"] }],
  ["create_issue", { title: "Crash" }],
  ["create_issue", { title: "Dark mode", labels: ["ui"] }],
  ["create_label", { label: "ui" }],
  ["list_labels"],
  ["comment_on_issue", { id: 1, text: "Seen it." }],
  ["close_issue", { id: 1 }],
  ["close_issue", { id: 1 }],
  ["search_issues", { state: "closed" }],
  ["get_issue", { id: 1 }],
  ["delete_issue", { id: 1 }],
  ["get_issue", { id: 1 }],
  ["reopen_issue"],
  ["constructor"],
  ["__proto__"],
];

/** What a client of the SDK hears from the server as it now stands. */
async function sessionWith(app) {
  const options = { bundle: true, packages: "external", format: "cjs", write: false };
  const [{ text }] = buildSync({ entryPoints: [app.path("src/server.ts")], ...options }).outputFiles;
  const module = { exports: {} };
  new Function("module", "require", text)(module, createRequire(import.meta.url));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1.0.0" });
  await Promise.all([module.exports.createServer().connect(far), client.connect(near)]);
  const heard = [await client.listTools()];
  for (const [name, args] of CALLS) heard.push(await client.callTool({ name, arguments: args }));
  await client.close();
  return heard;
}

it("takes the legacy server through the guide's steps, and a client hears the same after each", async () => {
  const app = fixture("legacy-server").write({
    ".gitignore": "node_modules\n",
    "tsconfig.json": JSON.stringify(TSCONFIG),
  });
  fs.symlinkSync(`${ROOT}/node_modules`, app.path("node_modules"), "junction");
  const merge = () => app.commit().git("update-ref refs/remotes/origin/main HEAD");
  app.commit().succeeds("init");
  merge();
  const before = await sessionWith(app);
  expect(before.filter(({ isError }) => isError)).toHaveLength(7);

  const printed = [];
  const shown = (code) =>
    expect(
      ["server", "packs/issues"]
        .map((name) => app.read(`src/${name}.ts`))
        .join("")
        .replace(/^ +/gm, ""),
    ).toContain(code.replace(/^ +/gm, ""));
  const steps = GUIDE.slice(0, GUIDE.indexOf("## 4.")).split(/^## /m).slice(1);
  for (const step of steps) {
    for (const [, language, code] of step.matchAll(/```(\w+)\n([^]*?)```/g)) {
      if (language === "ts") shown(code);
      if (language === "jsonc") {
        expect(printed[0]).toContain(code.trim());
        app.config({ ...JSON.parse(app.read("ratchetlint.config.json")), ...JSON.parse(`{${code}}`) });
      }
      for (const [, command] of code.matchAll(/^ratchetlint (.*)/gm))
        printed.push(app.succeeds(command.replaceAll('"', "")));
    }
    expect(await sessionWith(app)).toEqual(before);
    expect(app.errors("--base origin/main")).toEqual([]);
    merge();
  }

  expect(steps).toHaveLength(3);
  expect(app.read("src/server.ts")).not.toMatch(/switch|description/);
  expect(app.report().findings.filter(({ rule }) => !["complexity", "thin-execute"].includes(rule))).toEqual([]);
  expect(
    ["server", "tool-pack", "registry", "packs/labels"].map((name) => app.read(`src/${name}.ts`)).join("\n"),
  ).toMatchSnapshot();
}, 120_000);
