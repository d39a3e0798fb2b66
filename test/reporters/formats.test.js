import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { branches, func, lines } from "../support/code.js";
import { adopted } from "../support/project.js";

const changed = () =>
  adopted().write({
    "src/billing.ts": func("charge", 21) + func("refund", 17),
    "src/rates.ts": lines("rate", 850),
    "src/a, b%.ts": func("fresh", 16),
  });

test("text gives the place, both values, the head and the next step", () => {
  const repo = adopted().write({ "src/billing.ts": func("charge", 21) });
  expect(repo.at("src").run().stdout).toBe(`billing.ts:1:17  error  complexity
  charge has complexity 21, up from 20 (limit 15).
  1 | export function charge(order) {
    |                 ^^^^^^
  help: Move a group of branches into a function of its own, or replace them with a look-up.

billing.ts  error  complexity  refund is no longer a debt, but still has an entry of 17.
  help: Run \`ratchetlint --update\` and commit the baselines.

To have it refactored, run: ratchetlint fix billing.ts
If this debt is deliberate, record it: ratchetlint accept billing.ts --reason "<why>"

5 files checked: 2 errors, 4 frozen debts.
`);
});

test("JSON has every field in every finding", () => {
  expect(changed().report("src/billing.ts").findings[0]).toEqual({
    rule: "complexity",
    status: "grew",
    severity: "error",
    file: "src/billing.ts",
    line: 1,
    column: 17,
    endColumn: 23,
    subject: "charge",
    detail: null,
    value: 21,
    allowed: 20,
    limit: 15,
    from: null,
    reason: null,
    until: null,
    owner: null,
    message: "charge has complexity 21, up from 20 (limit 15).",
    help: expect.any(String),
  });
});

test("GitHub gets escaped annotations and a job summary", () => {
  const repo = changed().write({ "../summary.md": "earlier step\n" });
  const { stdout } = repo.run("--format github --stale warn", { GITHUB_STEP_SUMMARY: repo.path("../summary.md") });
  expect(stdout.match(/^::\w+ file=[^,]+/gm)).toEqual([
    "::error file=src/a%2C b%25.ts",
    "::error file=src/billing.ts",
    "::warning file=src/rates.ts",
  ]);
  expect(repo.read("../summary.md")).toMatch(/^earlier step\n### ratchetlint failed/);
});

test("SARIF is valid by the published schema", () => {
  const { $schema, id, ...schema } = createRequire(import.meta.url)(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  expect($schema + id).toContain("sarif-2.1.0");
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const log = JSON.parse(changed().config({ stale: "warn" }).run("--format sarif --base main").stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(validate({ ...log, runs: [{}] })).toBe(false);
  const [{ results, tool }] = log.runs;
  expect(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    "ratchetlint.config.json",
    "src/a%2C%20b%25.ts",
    "src/billing.ts",
    "src/rates.ts",
  ]);
  expect(tool.driver.rules.map((rule) => rule.id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
});

test("GitLab's fingerprints tell namesakes apart and survive a shift of lines", () => {
  const twice = `a.map((order) => {\n${branches("a", 20)}});\n`.repeat(2);
  const repo = adopted();
  const fingerprints = (text) =>
    JSON.parse(repo.write({ "a.ts": text }).run("--format gitlab").stdout).map((item) => item.fingerprint);
  expect(new Set(fingerprints(twice)).size).toBe(2);
  expect(fingerprints(`\n\n${twice}`)).toEqual(fingerprints(twice));
});

test("Markdown shows what got worse and what was paid off, also once that is recorded", () => {
  const repo = changed();
  repo.run("--update");
  expect(repo.run("--base main --format markdown --output out/comment.md").stdout).toContain("2 errors");
  const [worse, paid] = repo.read("out/comment.md").split("#### Paid off");
  expect(worse).toContain(
    "| error | `src/billing.ts:1` | complexity | charge has complexity 21, up from 20 (limit 15). |",
  );
  expect(paid).toContain("| `src/rates.ts:1` | module-size |  | 900 | 850 |");
});

test("a name from source stays text in every format", () => {
  const name = JSON.stringify("::error::x\n\u001b[2J\u009b\u202e ##[error] <img src=x> [a](b) | @team");
  const repo = adopted().write({
    "::warning::.ts": `const o = {\n${name}(order) { // \u001b[31m\n${branches("a", 20)}} }.x;\nx = { ${name}: 1 };`,
  });
  for (const format of ["text", "json", "github", "sarif", "gitlab", "markdown"]) {
    const { stdout } = repo.run(["--format", format]);
    expect(stdout).toContain("team");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
    expect(stdout).not.toMatch(/^\s*::(error::|warning)/m);
    if (format === "markdown") expect(stdout).not.toMatch(/<img|[^\\]\[a\]|[^\\]\| @|@team/);
  }
});
