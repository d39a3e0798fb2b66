import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { inOrder } from "../../src/commands/report/clock.js";
import { func, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";
import { reportOf, stepsOf, trendOf } from "./report.js";

const FILES = { "src/a.ts": func("a", 20), "old/b.ts": func("b", 18), "old/c.ts": func("c", 17), "ok.ts": "" };
const BASELINE = ".ratchets/complexity.tsv";

/** How many debts a rule has gained or lost, by cause. `byConfig` is null where no point is marked. */
function changeOf(repository, rule = "complexity") {
  const { points } = trendOf(repository, rule);
  const total = (amounts) => amounts.reduce((sum, { debts }) => sum + debts, 0);
  const marked = points.flatMap(({ byConfig }) => byConfig ?? []);
  return { byCode: total(points.map(({ byCode }) => byCode)), byConfig: marked.length > 0 ? total(marked) : null };
}

function updated(repository) {
  repository.succeeds("--update");
  return repository.commit();
}

test.each([
  ["a higher limit", { rules: { complexity: { max: 18 } } }, -2],
  ["a higher limit that frees nothing", { rules: { complexity: { max: 16 } } }, 0],
  ["an excluded folder", { exclude: ["old"] }, -2],
  ["a rule that is off for a folder", { overrides: [{ files: ["old"], rules: { complexity: { level: "off" } } }] }, -2],
  ["a rule that is off", { rules: { complexity: { level: "off" } } }, -3],
])("%s is marked, and is no progress", (_, config, byConfig) => {
  const repository = adopted(FILES, {}).config(config);
  expect(changeOf(updated(repository))).toEqual({ byCode: 0, byConfig });
});

test("another way of counting is no progress, though the baseline follows a commit later; the next gain is", () => {
  const repository = adopted({ "a.ts": lines("a", 700) + "\n".repeat(200), "b.ts": lines("b", 900) }, {});
  repository.config({ rules: { "module-size": { skipBlankLines: true } } }).commit();
  expect(changeOf(updated(repository), "module-size")).toEqual({ byCode: 0, byConfig: -1 });
  expect(changeOf(updated(repository.write({ "b.ts": "" })), "module-size")).toEqual({ byCode: -1, byConfig: -1 });
});

test("a limit that is raised behind a link is no progress", () => {
  const repository = adopted(FILES, {}).move("ratchetlint.config.json", "shared.json");
  symlinkSync("shared.json", repository.path("ratchetlint.config.json"));
  repository.commit().write({ "shared.json": '{ "rules": { "complexity": { "max": 18 } } }' });
  expect(changeOf(updated(repository))).toEqual({ byCode: 0, byConfig: -2 });
});

test("a gain that comes with a change of the config still counts, committed or not", () => {
  const repository = adopted(FILES, {}).config({ exclude: ["old"] });
  repository.write({ "src/a.ts": func("a", 3) }).succeeds("--update");
  expect(changeOf(repository)).toEqual({ byCode: -1, byConfig: -2 });
  expect(changeOf(repository.commit())).toEqual({ byCode: -1, byConfig: -2 });
});

test("a change of the config that leaves a rule alone is not marked on it", () => {
  const repository = adopted(FILES, {}).config({ rules: { "module-size": { max: 900 } } });
  expect(changeOf(repository.commit())).toEqual({ byCode: 0, byConfig: null });
});

test("code that only goes out of sight is not paid off", () => {
  const repository = adopted(FILES, {}).move("src/a.ts", "vendor/a.ts").write({ "old/ratchetlint.config.json": "{}" });
  repository.write({ [BASELINE]: "" });
  expect(changeOf(repository.commit()).byCode).toBe(0);
});

test("a deleted baseline ends at zero, and is progress only where the debts are gone", () => {
  const repository = adopted(FILES, {}).write({ [BASELINE]: null, "old/b.ts": "", "old/c.ts": "" });
  expect(stepsOf(trendOf(repository, "complexity"))).toEqual(["3/10", "0/0*"]);
  expect(stepsOf(trendOf(repository.commit(), "complexity"))).toEqual(["3/10", "0/0"]);
  expect(changeOf(repository).byCode).toBe(-2);
});

test.each([
  ["ahead", [10, 90, 20, 30], [10, 10, 20, 30]],
  ["behind", [10, 20, 1, 30], [10, 20, 20, 30]],
  ["ahead at the start", [90, 10, 20], [10, 10, 20]],
  ["in the future at the end", [10, 20, 500], [10, 20, 20]],
])("a commit that is misdated %s moves no other", (_, times, places) => {
  expect(inOrder(times, 100)).toEqual(places);
});

test("a monorepo is reported as one, and a change of the config that its packages extend is no progress", () => {
  const top = project({ "base.json": "{}", "tool.ts": "", "demo/a.ts": func("demo", 30) }).config({});
  top.at("demo").config({});
  for (const [name, value] of Object.entries({ api: 17, web: 30 })) {
    top
      .at(name)
      .config({ extends: "../base.json" })
      .write({ "a.ts": func(name, value) })
      .succeeds("init");
  }
  top.commit().write({ "base.json": '{ "rules": { "complexity": { "max": 20 } } }' }).at("api").succeeds("--update");
  const { files, debts, rules, notices } = reportOf(top.commit());
  expect(files.map((file) => file.package)).toEqual([".", "api", "web"]);
  expect(debts.map(({ file }) => file)).toEqual(["web/a.ts"]);
  expect(notices).toEqual([expect.stringMatching(/^demo\/ is a project of its own/)]);
  expect(stepsOf(rules.find(({ name }) => name === "complexity"))).toEqual(["2/10", "1/10"]);
  expect(changeOf(top)).toEqual({ byCode: 0, byConfig: -1 });
});

test("init --upgrade is no progress, and a gain after it is", () => {
  const repository = adopted({ ...FILES, "notes.ts": "// A note.\n".repeat(900) }, { version: 1 });
  repository.succeeds("init --upgrade");
  expect(changeOf(repository.commit(), "module-size")).toEqual({ byCode: 0, byConfig: -1 });
  expect(changeOf(updated(repository.write({ "src/a.ts": "" }))).byCode).toBe(-1);
});
