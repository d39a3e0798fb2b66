import fs from "node:fs";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import plugin from "../../dist/eslint.js";
import { check } from "../../dist/index.js";
import { relativeTo } from "../../src/project/files/root.js";
import { func, indebted } from "../support/code.js";
import { adopted, project, ROOT } from "../support/project.js";

function eslintIn(cwd, ...more) {
  const parsers = [
    { files: ["**/*.{ts,tsx}"], languageOptions: { parser: tseslint.parser } },
    { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  ];
  return new ESLint({
    cwd,
    overrideConfigFile: true,
    allowInlineConfig: false,
    overrideConfig: [...parsers, plugin.configs.recommended, ...more],
  });
}

const lint = async (eslint, repo, file, text = repo.read(file)) =>
  (await eslint.lintText(text, { filePath: repo.path(file) }))[0].messages.map(
    ({ ruleId, message }) => `${ruleId} ${message}`,
  );

test("ESLint and the command line find the same in all fixtures, at the same places", async () => {
  const repo = project().config({
    rules: { complexity: { max: 1 }, "thin-execute": { max: 0 }, "module-size": { max: 9, skipComments: true } },
  });
  fs.cpSync(`${ROOT}/fixtures`, repo.path("all"), {
    recursive: true,
    filter: (file) => !/ratchetlint\.config\.json$|\.go$/.test(file),
  });
  const fromCli = repo
    .report()
    .findings.map((f) => [f.file, `ratchetlint/${f.rule}`, f.line, f.column, f.endColumn, f.message].join(" "));
  const fromEslint = (await eslintIn(repo.dir).lintFiles(".")).flatMap(({ filePath, messages }) =>
    messages.map((m) =>
      [
        relativeTo(repo.dir, filePath),
        m.ruleId,
        m.line,
        m.column,
        m.endColumn,
        m.message.replace(/(?<=\.) [A-Z].*/, ""),
      ].join(" "),
    ),
  );
  expect(new Set(fromCli.map((line) => line.split(" ")[1])).size).toBe(4);
  expect(fromEslint.sort()).toEqual(fromCli.sort());
});

test("each file is judged by its own project, seen from a parent folder", async () => {
  const parent = project({ "strict/a.js": func("a", 10), "lax/a.js": func("a", 20), "lax/skipped.js": func("a", 40) });
  parent.at("strict").config({ rules: { complexity: { max: 5 } } });
  parent
    .at("lax")
    .config({ exclude: ["skipped.js"], overrides: [{ files: ["a.js"], rules: { complexity: { max: 20 } } }] });
  const results = await eslintIn(parent.dir).lintFiles(".");
  expect(results.filter(({ messages }) => messages.length > 0).map(({ filePath }) => filePath)).toEqual([
    parent.path("strict/a.js"),
  ]);
});

test("a running editor follows the baseline, and hears of a fault once", async () => {
  const repo = adopted();
  const eslint = eslintIn(repo.dir);
  const billing = () => lint(eslint, repo, "src/billing.ts");
  expect(await billing()).toEqual([]);
  repo.edit(".ratchets/complexity.tsv", (text) => text.replace("20", "19"));
  expect(await billing()).toEqual([
    expect.stringMatching(/^ratchetlint\/complexity charge has complexity 20, up from 19 .* Move /),
  ]);
  repo.write({ ".ratchets/complexity.tsv": "nonsense", ".ratchets/module-size.tsv": "nonsense" });
  expect(await billing()).toEqual([
    expect.stringMatching(/^ratchetlint\/advice .*complexity\.tsv:1.*module-size\.tsv:1/),
  ]);
  repo.write({ "ratchetlint.config.json": "{" });
  const withoutAdvice = eslintIn(repo.dir, { rules: { "ratchetlint/advice": "off" } });
  expect(await lint(withoutAdvice, repo, "src/billing.ts")).toEqual([
    expect.stringContaining("ratchetlint.config.json:1"),
  ]);
});

test("a new debt's message says how to record a move", async () => {
  const repo = adopted();
  expect(await lint(eslintIn(repo.dir), repo, "src/unsaved.ts", indebted()["src/tools.ts"])).toEqual([
    expect.stringContaining("--update"),
  ]);
});

test("the plugin loads no native parser, which an editor may not be able to run", () => {
  const script = `await import(${JSON.stringify(`${ROOT}/dist/eslint.js`)});
    console.log(process.report.getReport().sharedObjects.join());`;
  const { stdout, status } = project().spawn(process.execPath, ["--input-type=module", "-e", script]);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/oxc/);
});

test("the library returns the JSON report, and rejects where the command exits with 2", async () => {
  const repo = adopted().write({ "src/a.ts": func("a", 20) });
  expect(await check({ cwd: repo.path("src"), paths: ["a.ts"], base: "main" })).toEqual(
    repo.report("src/a.ts --base main"),
  );
  await expect(check({ cwd: repo.dir, baseRef: "main" })).rejects.toThrow("baseRef: there is no such option");
  await expect(check({ cwd: repo.dir, paths: "src" })).rejects.toThrow("check() cannot use paths");
  await expect(check({ cwd: repo.dir, base: "nowhere" })).rejects.toMatchObject({ name: "Refusal" });
});
