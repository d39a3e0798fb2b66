import { expect, test } from "vitest";
import { suggestName } from "../../src/nearest.js";
import { plain } from "../../src/plain.js";
import { project } from "../support/project.js";

const TOOL = `export const note = {
  name: "read_note", description: "Reads.", kind: "Read", annotations: { readOnlyHint: false }, inputSchema: {}, execute() {},
};\n`;

test("a mistyped tag is refused, and one that no tool has yet is not", () => {
  const server = project({ "note.ts": TOOL });
  server.config({ registries: [{ capability: { key: "kind", values: ["Read", "Edit"] } }] });
  expect(server.refusal("catalog --tag Raed")).toContain('Did you mean "Read"?');
  expect(server.refusal("catalog --tag knd=Edit")).toContain('Did you mean "kind=Edit"?');
  expect(server.succeeds("catalog --tag edit")).toBe("0 tools.\n");
  expect(server.succeeds("catalog --tag readOnlyHint")).toBe("0 tools.\n");
});

test.each([
  ["inti", "init"],
  ["mx", "max"],
  ["maks", "max"],
  ["size", "module-size"],
  ["COMPLEXTY", "complexity"],
  ["lint", "init", false],
  ["banana", "max", false],
  ["x", "max", false],
])("%s and %s", (typed, name, isNear = true) => {
  const remedy = suggestName(typed, ["complexity", "init", "max", "module-size"]);
  expect(remedy).toMatch(isNear ? `Did you mean "${name}"?` : /^The valid names are/);
});

test("a tab shows as a space, and cannot hide a log command", () => {
  expect(plain("a\tb")).toBe("a b");
  expect(plain("\t::error::")).toBe(" \\u003a:error::");
});
