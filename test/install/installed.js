// Installs the package as users do, outside the checkout. This needs the npm registry.
import fs from "node:fs";
import { expect } from "vitest";
import { func } from "../support/code.js";
import { Project, project, ROOT } from "../support/project.js";

export const MINUTES = { timeout: 600_000 };

export const QUIET = ["--prefer-offline", "--no-audit", "--no-fund"];

export function succeeds(folder, command, ...args) {
  const { status, stdout, stderr } = folder.spawn(command, args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** What a clone would hold, uncommitted work included. */
export function checkout() {
  const copy = project();
  const files = new Project(ROOT).git("ls-files -z --cached --others --exclude-standard").split("\0");
  for (const file of files.filter((name) => name && fs.existsSync(`${ROOT}/${name}`)))
    fs.cpSync(`${ROOT}/${file}`, copy.path(file));
  return copy.commit();
}

/** A repository with one debt, for the package to be installed in. */
export function consumer() {
  const files = { "package.json": '{ "private": true }', ".gitignore": "node_modules\n", "a.js": func("a", 20) };
  return project({ ...files, "tool.go": "package tool\n", "App.vue": "<script>run();</script>\n" }).commit();
}

export const bin = (app, name, ...args) => app.spawn(app.path(`node_modules/.bin/${name}`), args);

/** Runs every command of the installed copy, and leaves the app as `init` made it. */
export function expectEveryCommand(app) {
  const ratchetlint = (args) => succeeds(app, app.path("node_modules/.bin/ratchetlint"), ...args.split(" "));
  expect(ratchetlint("init")).toContain("Froze 1 debt in");
  expect(app.has(/"\$schema": "(.*)"/.exec(app.read("ratchetlint.config.json"))[1])).toBe(true);
  app.commit().write({ "a.js": func("a", 21) });
  expect(bin(app, "ratchetlint")).toMatchObject({ status: 1, stdout: expect.stringContaining("up from 20") });
  ratchetlint("accept a.js --reason hotfix");
  expect(ratchetlint("explain a.js:1")).toContain("accepted: hotfix");
  expect(ratchetlint("doctor")).toContain("nothing broken");
  expect(ratchetlint("catalog")).toContain("0 tools");
  expect(ratchetlint("report --output node_modules/report.html")).toContain("1 debt in 3 files");
  ratchetlint("fix --all");
  expect(app.entries("complexity")).toEqual([]);
  app.git("reset -q --hard");
}
