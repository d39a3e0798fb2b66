import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { BIN, project, ROOT } from "../support/project.js";
import { FROM, frozen, lint, noisy } from "./linted.js";

const TSC = "--from tsc=../tsc.log";
const log = (...files) => ({
  "../tsc.log": files.map((file) => `${file}(1,19): error TS7006: Parameter 'x' has an 'any' type.\n`).join(""),
});

function typed() {
  const files = { "web/a.ts": "export function a(x) {}\n", "api/b.ts": "export function b(x) { return [x]; }\n" };
  const repository = project({ ...files, ...log(...Object.keys(files)) }).commit();
  repository.succeeds(`init ${TSC}`);
  return repository.commit();
}

/** Runs `--update`, which must leave the baseline as it is, and gives the report. */
function leftAlone(repository, linter, args) {
  const before = repository.entries(linter);
  const report = repository.report(`--update ${args}`);
  expect(repository.entries(linter)).toEqual(before);
  return report;
}

describe("what was not linted is not paid off", () => {
  test("with no report, or one of fewer files", async () => {
    const repository = await lint(await frozen(), ["b.js"]);
    expect(leftAlone(repository, "eslint", "").notices).toEqual([expect.stringContaining("eslint has no report")]);
    expect(leftAlone(repository, "eslint", FROM).notices).toEqual([expect.stringContaining("does not cover a.js")]);
  });

  test("in a file that only the linter cannot parse, which is an error of its own", async () => {
    const repository = await lint((await frozen()).edit("a.js", (text) => `${text}export const jsx = <b />;\n`));
    const errors = leftAlone(repository, "eslint", FROM).findings.filter(({ severity }) => severity === "error");
    expect(errors).toMatchObject([{ rule: "eslint/parse-error", file: "a.js", line: 20 }]);
    expect(repository.run(FROM).stdout).not.toContain("ratchetlint accept");
  });

  test("in a file that has changed since the report, though not for its line ends", async () => {
    const repository = (await frozen()).edit("b.js", (text) => text.replaceAll("\n", "\r\n"));
    repository.write({ "a.js": noisy("save", 1) + noisy("load", 2) });
    expect(leftAlone(repository, "eslint", FROM).notices).toEqual([expect.stringContaining("out of date for a.js.")]);
  });

  test("where ESLint has fixed the findings only in memory", async () => {
    const repository = await frozen();
    const results = JSON.parse(repository.read("../eslint.json"));
    const dryRun = results.map(({ filePath }) => ({ filePath, messages: [], output: "// Fixed.\n" }));
    repository.write({ "../eslint.json": JSON.stringify(dryRun) });
    expect(leftAlone(repository, "eslint", FROM).notices).toEqual([expect.stringContaining("does not cover a.js")]);
  });

  test("in a file that does not parse, of which the report says nothing", () => {
    const repository = typed().write({ ...log("web/a.ts"), "api/b.ts": "const = ;\n" });
    expect(leftAlone(repository, "tsc", TSC).ok).toBe(false);
  });

  test("in a file with edits that are not staged", () => {
    const repository = typed().write({ "api/b.ts": "export {};\n", ...log("web/a.ts") });
    expect(repository.errors(`--staged ${TSC}`)).toEqual([]);
    repository.git("add api");
    expect(repository.errors(`--staged ${TSC}`)).toEqual(["stale tsc/TS7006 api/b.ts b 1>"]);
  });

  test("outside the path arguments", () => {
    expect(leftAlone(typed().write(log("web/a.ts")), "tsc", `web ${TSC}`).ok).toBe(true);
  });

  test("where some of the report's files do not exist", () => {
    const { notices } = leftAlone(typed().write(log("web/a.ts", "b.ts")), "tsc", TSC);
    expect(notices).toEqual([expect.stringContaining("b.ts"), expect.stringContaining("does not cover api/b.ts")]);
  });

  test("by a tsc that printed nothing, until every frozen file has changed or it lists its files", () => {
    const repository = typed().write({ ...log(), "web/a.ts": "export {};\n" });
    expect(repository.refusal(`--update ${TSC}`)).toContain("is empty, as after a crash, and api/b.ts has not changed");
    repository.write({ "../tsc.log": `${repository.path("api/b.ts")}\n` }).succeeds(`--update ${TSC}`);
    expect(repository.entries("tsc")).toEqual(["web/a.ts\ta\tTS7006\t1"]);
    repository.write(log()).succeeds(`--update ${TSC}`);
    expect(repository.entries("tsc")).toEqual([]);
  });
});

describe("paths", () => {
  test("start from cwd", () => {
    const repository = typed().write(log("a.ts", "..\\api\\b.ts"));
    expect(repository.refusal(TSC)).toMatch(/names no file of this project: its first is "a.ts"[^]*"cwd"/);
    repository.config({ linters: { tsc: { format: "tsc", cwd: "web" } } }).succeeds(TSC);
  });

  test("may lead through a link to the project", () => {
    const repository = typed();
    fs.symlinkSync(repository.dir, repository.path("../link"));
    repository.write(log(repository.path("../link/web/a.ts")));
    expect(repository.errors(TSC)).toEqual(["stale tsc/TS7006 api/b.ts b 1>"]);
  });

  test("may start from a SARIF base on another machine", () => {
    const artifactLocation = { uri: "job.py", uriBaseId: "SRC" };
    const results = [{ ruleId: "E722", locations: [{ physicalLocation: { artifactLocation } }] }];
    const run = { tool: { driver: {} }, originalUriBaseIds: { SRC: { uri: "file:///in/a/container/" } }, results };
    const repository = project({ "job.py": "", "../ruff.sarif": JSON.stringify({ version: "2.1.0", runs: [run] }) });
    repository.succeeds("init --from ruff=../ruff.sarif");
    expect(repository.entries("ruff")).toEqual(["job.py\t<module>\tE722\t1"]);
  });

  test("that are excluded or ignored by git are left out, with a notice", () => {
    const repository = typed().config({ exclude: ["old"], linters: { tsc: { format: "tsc" } } });
    repository.write({ ".gitignore": "out\n", "old/c.ts": "", "out/d.ts": "" });
    const report = repository.write(log("web/a.ts", "api/b.ts", "old/c.ts", "out/d.ts")).report(TSC);
    expect(report).toMatchObject({ ok: true, notices: [expect.stringContaining("old/c.ts and 1 other file")] });
  });

  test("may all be in a language that is not parsed, and such a file may move", () => {
    const sarif = (uri) => {
      const results = [{ ruleId: "E722", locations: [{ physicalLocation: { artifactLocation: { uri } } }] }];
      return { "../ruff.sarif": JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: {} }, results }] }) };
    };
    const repository = project({ "job.py": "try:\n  run(job)\nexcept:\n  pass\n", ...sarif("job.py") }).commit();
    repository.succeeds("init --from ruff=../ruff.sarif");
    repository.commit().move("job.py", "jobs/run.py").write(sarif("jobs/run.py"));
    repository.succeeds("--update --base HEAD --from ruff=../ruff.sarif");
    expect(repository.entries("ruff")).toEqual(["jobs/run.py\t<module>\tE722\t1"]);
  });
});

describe("--from", () => {
  test("reads a pipe, in UTF-16 too", () => {
    const repository = typed();
    repository.write({ "../wide.log": Buffer.from(`\uFEFF${repository.read("../tsc.log")}`, "utf16le") });
    const script = 'cat ../wide.log | "$0" "$1" --from tsc=-';
    expect(repository.spawn("sh", ["-c", script, process.execPath, BIN]).stdout).toContain("2 frozen debts");
  });

  test("refuses what it cannot use", () => {
    const repository = typed().write({ "../huge.log": "" });
    fs.truncateSync(repository.path("../huge.log"), (400 << 20) + 1);
    expect(repository.refusal("--from tsc=../huge.log")).toContain("larger than 400 MiB");
    expect(repository.refusal("--from tsc=../none.log")).toContain("cannot be read");
    expect(repository.refusal("--from tsc.log")).toContain("--from eslint=eslint.json");
    expect(repository.refusal(`${TSC} ${TSC}`)).toContain("has a report already");
    expect(repository.refusal("--from tcs=../tsc.log")).toContain("has no linter tcs");
    expect(repository.refusal("init --from complexity=../tsc.log")).toContain("another name");
  });

  test("with init adds a linter to a config, and keeps its comments", () => {
    const repository = project({ "a.ts": "export function a(x) {}\n", ...log("a.ts") });
    repository.write({ "ratchetlint.config.json": '{\n\t// Ours.\n\t"version": 1\n}\n' }).succeeds(`init ${TSC}`);
    expect(repository.read("ratchetlint.config.json")).toBe(
      '{\n\t// Ours.\n\t"version": 1,\n\t"linters": { "tsc": { "format": "tsc" } }\n}\n',
    );
  });
});

test("text from a report stays text in every format, and in the baseline", async () => {
  const text = "x\n::error::forged \u001B[2J\t<img src=x>";
  const messages = [{ ruleId: text, message: text, line: 1, column: 1 }];
  const repository = (await frozen()).write({ "c.js": "let a;\n" });
  repository.write({ "../eslint.json": JSON.stringify([{ filePath: "c.js", messages }]) });
  const outputs = ["text", "compact", "json", "github", "gitlab", "sarif", "markdown"].map(
    (format) => repository.run(`--format ${format} ${FROM}`).stdout,
  );
  for (const output of [...outputs, repository.succeeds(`accept c.js --reason r ${FROM}`)]) {
    expect(output).toContain("forged");
    expect(output).not.toMatch(/^\s*::error::forged/m);
    expect(output).not.toContain("\u001B");
  }
  expect(outputs.at(-1)).not.toMatch(/[^\\]<img/);
  repository.succeeds(FROM);
});

test("the real oxlint's columns lead to the right function after text that is not ASCII", () => {
  const code = 'export const hello = () => { alert("こんにちは、世界"); debugger; }; export const bye = () => 1;\n';
  const repository = project({ "a.js": code }).commit();
  const { stdout } = repository.spawn(`${ROOT}/node_modules/.bin/oxlint`, ["--format", "sarif"]);
  repository.write({ "../oxlint.sarif": stdout }).succeeds("init --from oxlint=../oxlint.sarif");
  expect(repository.entries("oxlint")).toEqual(["a.js\thello\teslint(no-debugger)\t1"]);
});
