import { expect, test } from "vitest";
import { branches } from "../support/code.js";
import { project } from "../support/project.js";

test("braces in a SARIF message are doubled, so that no viewer takes them for a placeholder", () => {
  const repository = project({ "a.ts": `route("/users/{0}", (order) => {\n${branches("a", 20)}});\n` });
  const [{ message }] = JSON.parse(repository.run("--format sarif").stdout).runs[0].results;
  expect(message.text).toContain('route("/users/{{0}}")');
});

test("each rule id of a linter that has a result has a description", () => {
  const repository = project({ "a.ts": "export const a = 1;\n", "tsc.log": "a.ts(1,14): error TS2322: Wrong.\n" });
  repository.config({ linters: { tsc: { format: "tsc" } } });
  const [{ results, tool }] = JSON.parse(repository.run("--format sarif --from tsc=tsc.log").stdout).runs;
  expect(results.map(({ ruleId }) => ruleId)).toEqual(["tsc/TS2322"]);
  expect(tool.driver.rules.map(({ id }) => id)).toContain("tsc/TS2322");
});
