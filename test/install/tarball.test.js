import { expect, test } from "vitest";
import { func } from "../support/code.js";
import { Project, project, ROOT } from "../support/project.js";
import { bin, consumer, expectEveryCommand, MINUTES, QUIET, succeeds } from "./installed.js";

const COMMON_JS = { "eslint.config.cjs": 'module.exports = [require("ratchetlint/eslint").configs.recommended];' };
const ESM = {
  "eslint.config.mjs": 'import plugin from "ratchetlint/eslint"; export default [plugin.configs.recommended];',
};

const JEST_TEST = `const { check, fix } = require("ratchetlint");
test("the library", async () => {
  expect((await check()).findings.map(({ status }) => status)).toStrictEqual(["frozen"]);
  expect((await fix({ all: true, dryRun: true })).fixes).toHaveLength(1);
  await expect(check({ path: "." })).rejects.toMatchObject({ name: "Refusal" });
  expect(require("ratchetlint/eslint").meta.name).toBe("ratchetlint");
});
`;

function tarball() {
  const folder = project();
  const printed = succeeds(new Project(ROOT), "npm", "pack", "--silent", "--pack-destination", folder.dir);
  return folder.path(printed.trim().split("\n").at(-1));
}

/** The plugin reports growth, and sees through ESLint's cache that the baseline has changed. */
function expectPlugin(app, ...flags) {
  const lint = () => bin(app, "eslint", "--cache", ...flags, "a.js");
  app.write({ "a.js": func("a", 21) });
  expect(lint()).toMatchObject({ status: 1, stdout: expect.stringMatching(/up from 20.*ratchetlint\/complexity/) });
  app.edit(".ratchets/complexity.tsv", (text) => text.replace("\t20", "\t21"));
  expect(lint().status).toBe(0);
  app.git("checkout -q a.js .ratchets");
}

test("the tarball has sound exports and types, and works alone, in Jest, and under ESLint 9 and 10", MINUTES, () => {
  const packed = tarball();
  const tools = new Project(ROOT);
  succeeds(tools, "node_modules/.bin/publint", "--strict", packed);
  succeeds(tools, "node_modules/.bin/attw", packed);

  const app = consumer();
  const install = (...packages) => succeeds(app, "npm", "install", ...QUIET, "--save-dev", ...packages);
  install(packed, "jest@30", "eslint@9.15");
  expectEveryCommand(app);
  succeeds(app.write({ "library.test.js": JEST_TEST }), "node_modules/.bin/jest", "--testTimeout=120000");
  expectPlugin(app.write(COMMON_JS));
  // Of the two configs ESLint takes this one.
  app.write(ESM);
  for (const eslint of ["eslint@9", "eslint@10"]) {
    install(eslint);
    expectPlugin(app, "--concurrency", "2");
  }
});

test("the tarball works under Yarn's Plug'n'Play, where packages stay in zip files", MINUTES, () => {
  const tools = project({ "package.json": "{}" });
  succeeds(tools, "npm", "install", ...QUIET, "@yarnpkg/cli-dist@4");
  const registry = succeeds(tools, "npm", "config", "get", "registry").trim();
  const settings = { npmRegistryServer: registry, enableTelemetry: false, enableImmutableInstalls: false };
  const app = consumer().write({ "yarn.lock": "", ".yarnrc.yml": JSON.stringify(settings) });
  const yarn = (...args) => succeeds(app, tools.path("node_modules/.bin/yarn"), ...args);
  yarn("add", "--dev", `ratchetlint@file:${tarball()}`);

  expect(yarn("ratchetlint", "init")).toContain("Froze 1 debt in 3 files");
  expect(app.read("ratchetlint.config.json")).not.toContain("$schema");
  expect(yarn("ratchetlint", "catalog")).toContain("0 tools");
  const [, remedy] = /slow path.*\n {2}fix: Run "yarn (.*)"/.exec(yarn("ratchetlint", "doctor"));
  yarn("ratchetlint", "fix", "--all");
  expect(app.entries("complexity")).toEqual([]);

  yarn(...remedy.split(" "));
  expect(yarn("ratchetlint", "doctor")).not.toContain("slow path");
});
