import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { func, toolClass } from "../support/code.js";
import { BIN, project } from "../support/project.js";

test("one text is measured again for each kind of file, also from the cache", () => {
  const cast = "export const size = <number>input;\n";
  const repo = project({ "a.ts": cast }).commit();
  expect(repo.errors()).toEqual([]);
  expect(repo.write({ "b.tsx": cast }).errors()).toEqual(["new parse-error b.tsx"]);
});

test("a test's tools are not looked for, and those of the same text elsewhere are", () => {
  const tool = toolClass("ExportTool", 30);
  const repo = project({ "a.test.ts": tool }).commit();
  expect(repo.errors()).toEqual([]);
  expect(repo.write({ "a.ts": tool }).errors()).toEqual([expect.stringMatching(/^new thin-execute a\.ts/)]);
});

test("files are parsed under node --watch", async () => {
  const repo = project({ "a.ts": func("tangled", 20) });
  const watcher = spawn(process.execPath, ["--watch", BIN, "--no-cache"], { cwd: repo.dir });
  onTestFinished(() => watcher.kill());
  const [output] = await Promise.race([once(watcher.stdout, "data"), once(watcher.stderr, "data")]);
  expect(String(output)).toContain("tangled has complexity 20");
});
