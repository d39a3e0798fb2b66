// Installs the package as users do, outside the checkout. These tests need the npm registry.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { func } from "../support/code.js";
import { Project, project, ROOT } from "../support/project.js";

const MINUTES = { timeout: 600_000 };

function succeeds(folder, command, ...args) {
  const { status, stdout, stderr } = folder.spawn(command, args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** What a clone would hold, uncommitted work included. */
function checkout() {
  const copy = project();
  const files = new Project(ROOT).git("ls-files -z --cached --others --exclude-standard").split("\0");
  for (const file of files.filter((name) => name && fs.existsSync(`${ROOT}/${name}`)))
    fs.cpSync(`${ROOT}/${file}`, copy.path(file));
  return copy.commit();
}

function tarball() {
  const copy = checkout();
  fs.symlinkSync(`${ROOT}/node_modules`, copy.path("node_modules"));
  return copy.path(succeeds(copy, "npm", "pack", "--silent").trim().split("\n").at(-1));
}

function consumer(...packages) {
  const app = project({ "package.json": '{ "private": true }', ".gitignore": "node_modules\n", "a.js": func("a", 20) });
  succeeds(app, "npm", "install", "--prefer-offline", "--save-dev", ...packages);
  return app;
}

const npx = (app, ...args) => app.spawn("npx", ["--no", "--", ...args]);

function expectRatchet(app) {
  app.write({ "tool.go": "package tool\n" });
  expect(npx(app, "ratchetlint", "init").stdout).toContain("Froze 1 debt in");
  expect(app.has(/"\$schema": "(.*)"/.exec(app.read("ratchetlint.config.json"))[1])).toBe(true);
  expect(npx(app, "ratchetlint").status).toBe(0);
  expect(npx(app.write({ "a.js": func("a", 21) }), "ratchetlint")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("up from 20"),
  });
}

test(
  "on a fresh clone npm start installs, builds and gives the tour; a git URL then works beside TypeScript 7",
  MINUTES,
  () => {
    const clone = checkout();
    expect(succeeds(clone, "npm", "start")).toMatch(/Froze \d+ debts[^]*count_issues is handled inline[^]*1 paid off/);
    const other = project({ "a.ts": func("a", 2) });
    expect(JSON.parse(succeeds(clone, "npm", "start", "--silent", "--", other.dir, "--format", "json")).files).toBe(1);

    const app = consumer(`git+${pathToFileURL(clone.dir).href}`, "typescript@7");
    expect(app.has("node_modules/eslint")).toBe(false);
    expectRatchet(app);
  },
);

test("the tarball has sound exports and types, and works under ESLint 9 and 10", MINUTES, () => {
  const packed = tarball();
  const tools = new Project(ROOT);
  succeeds(tools, "npx", "--no", "--", "publint", "--strict", packed);
  succeeds(tools, "npx", "--no", "--", "attw", packed);

  const commonJs = ["eslint.config.cjs", 'module.exports = [require("ratchetlint/eslint").configs.recommended];'];
  const esm = [
    "eslint.config.mjs",
    'import plugin from "ratchetlint/eslint"; export default [plugin.configs.recommended];',
  ];
  const setUps = [
    ["eslint@9.15", ...commonJs, []],
    ["eslint@9", ...esm, ["--concurrency", "2"]],
    ["eslint@10", ...esm, ["--concurrency", "2"]],
  ];
  for (const [eslint, name, config, flags] of setUps) {
    const app = consumer(packed, eslint).write({ [name]: config });
    expectRatchet(app);
    const lint = () => npx(app, "eslint", "--cache", ...flags);
    expect(lint()).toMatchObject({ status: 1, stdout: expect.stringMatching(/up from 20.*ratchetlint\/complexity/) });
    app.edit(".ratchets/complexity.tsv", (text) => text.replace("\t20", "\t21"));
    expect(lint().status).toBe(0);
    expect(succeeds(app, "node", "-e", 'require("ratchetlint").check().then(({ ok }) => console.log(ok))')).toBe(
      "true\n",
    );
  }
});
