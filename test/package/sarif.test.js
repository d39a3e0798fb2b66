import { expect, test } from "vitest";
import { branches } from "../support/code.js";
import { project } from "../support/project.js";

test("braces in a SARIF message are doubled, so that no viewer takes them for a placeholder", () => {
  const repository = project({ "a.ts": `route("/users/{0}", (order) => {\n${branches("a", 20)}});\n` });
  const [{ message }] = JSON.parse(repository.run("--format sarif").stdout).runs[0].results;
  expect(message.text).toContain('route("/users/{{0}}")');
});
