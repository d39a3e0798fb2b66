import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { registryRules } from "../../../src/rules/registry/index.js";
import { debtsOf, filesIn } from "../../registry/project.js";

/** A line `// want a b` expects debts with the details `a` and `b` on the next line. */
function wanted(rule, files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const details = /^\s*\/\/ want (.+)/.exec(line)?.[1]?.split(" ") ?? [];
      return details.map((detail) => `${rule} ${file}:${index + 2} ${detail}`);
    }),
  );
}

describe.each(registryRules)("$name", (rule) => {
  const files = filesIn(`fixtures/registry/${rule.name}`);

  it("reports what its fixture wants, and no rule reports anything else", async () => {
    const debts = await debtsOf(files, JSON.parse(files["ratchetlint.config.json"]));
    const found = debts.map(({ rule, file, head, detail }) => `${rule} ${file}:${head?.line} ${detail}`);
    expect(found).not.toEqual([]);
    expect(found.sort()).toEqual(wanted(rule.name, files).sort());
  });

  it("is off without a config, and has a page", () => {
    expect(rule.applies({})).toBe(false);
    expect(existsSync(`docs/rules/${rule.name}.md`)).toBe(true);
  });
});

it("runs only the rules that need no more than a registry", () => {
  expect(registryRules.filter((rule) => rule.applies({ registries: [{}] })).map(({ name }) => name)).toEqual([
    "tool-names",
    "handler-parity",
    "schema-parity",
    "tool-description",
    "unresolved",
  ]);
});
