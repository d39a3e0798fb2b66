import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { func } from "../support/code.js";
import { project, ROOT } from "../support/project.js";
import { checkout, consumer, expectEveryCommand, MINUTES, QUIET, succeeds } from "./installed.js";

test("on a fresh clone npm start installs, builds and gives the tour", MINUTES, () => {
  const clone = checkout();
  expect(succeeds(clone, "npm", "start")).toMatch(/Froze \d+ debts[^]*count_issues is handled inline/);
  const other = project({ "a.ts": func("a", 2) });
  expect(JSON.parse(succeeds(clone, "npm", "start", "--silent", "--", other.dir, "--format", "json")).files).toBe(1);
});

test("npm 12 installs a git URL once the documented setting allows it, beside TypeScript 7", MINUTES, () => {
  const [, setting] = /```ini\n([^]*?)```/.exec(fs.readFileSync(`${ROOT}/docs/ci.md`, "utf8"));
  const tools = project({ "package.json": "{}" });
  succeeds(tools, "npm", "install", ...QUIET, "npm@12");
  const npm = tools.path("node_modules/.bin/npm");
  const install = ["install", ...QUIET, "--save-dev", `git+${pathToFileURL(checkout().dir).href}`, "typescript@7"];

  const app = consumer();
  expect(app.spawn(npm, install).stderr).toContain("EALLOWGIT");
  succeeds(app.write({ ".npmrc": setting }), npm, ...install);
  expect(app.has("node_modules/eslint")).toBe(false);
  expectEveryCommand(app);
});
