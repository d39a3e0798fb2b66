import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { loosenings } from "../../src/check/config/loosening.js";
import { parseConfig } from "../../src/project/config/parse.js";
import { Settings } from "../../src/project/config/settings.js";
import { formatConfig } from "../../src/commands/init/config-text.js";
import { starterConfig } from "../../src/commands/init/starter.js";
import { exclusionsOf } from "../../src/project/files/scope.js";
import { complexity } from "../../src/rules/complexity.js";
import { ROOT } from "../support/project.js";

const matchesSchema = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(`${ROOT}/dist/schema.json`, "utf8")));

test.each([
  [{ rule: {} }, 'unknown key "rule". Did you mean "rules"?'],
  [{ rules: { complexity: { mx: 1 } } }, 'unknown key "rules.complexity.mx". Did you mean "max"?'],
  [{ rules: { complexity: { max: "15" } } }, '"rules.complexity.max" must be a number, but is "15".'],
  [{ rules: { complexity: { max: 1.5 } } }, "must be a whole number"],
  [{ rules: { complexity: "off" } }, 'Write it as { "level": "warn" }.'],
  [{ rules: { complexity: [] } }, '"rules.complexity" must be an object'],
  [{ rules: { complexity: { level: "warning" } } }, 'must be "error" or "warn" or "off"'],
  [{ rules: { complexity: { baseline: "../x.tsv" } } }, "inside the project"],
  [{ overrides: [{ rules: {} }] }, '"overrides[0].files" is missing.'],
  [{ overrides: [{ files: ["a"], rules: { complexity: { baseline: "x" } } }] }, "unknown key"],
  [{ include: ["src/**", "!src/gen/**"] }, '"exclude" leaves files out'],
  [{ exclude: ["src\\gen"] }, "must use /"],
  [{ include: { src: true } }, '"include" must be an array, but is an object.'],
  [{ rules: { complexity: { max: [15] } } }, "must be a number, but is an array."],
  [{ exclude: null }, "but is null. For the default, leave the key out."],
  [{ extends: "node_modules/@team/config/ratchetlint.json" }, "a file that git keeps"],
  [{ version: 3 }, "upgrade"],
  [[], "the config must be an object"],
])("%j is refused by the reader and by the schema", (config, message) => {
  expect(() => parseConfig(JSON.stringify(config), "config")).toThrow(message);
  expect(matchesSchema(config)).toBe(false);
});

test.each([
  ['{\n  "stale": "warn"\n  "version": 1\n}', "config:3:3: comma expected"],
  ['{ "rules": {}, "rules": {} }', 'config:1:16: the key "rules" is repeated'],
  ['{ "__proto__": {} }', "unknown key"],
])("%j is refused with its place", (text, message) => {
  expect(() => parseConfig(text, "config")).toThrow(message);
});

test("the starter config is plain JSON that the schema takes", () => {
  const config = JSON.parse(formatConfig(starterConfig("/", 2)));
  expect(config.rules["module-size"]).toMatchObject({ skipBlankLines: true, skipComments: true, skipImports: true });
  expect(matchesSchema(config)).toBe(true);
});

test("later overrides win, option by option", () => {
  const overrides = [
    { files: ["src"], rules: { complexity: { max: 20, level: "warn" } } },
    { files: ["**/*.test.ts"], rules: { complexity: { max: 30 } } },
  ];
  const settings = new Settings({ rules: { complexity: { variant: "modified" } }, overrides });
  expect(settings.at("src/a.test.ts").of(complexity)).toMatchObject({ max: 30, level: "warn", variant: "modified" });
  expect(settings.at("lib/a.ts").of(complexity)).toMatchObject({ max: 15, level: "error", variant: "modified" });
});

test.each([
  [{}, ".github/a.mjs", true],
  [{}, "src/build/a.ts", true],
  [{}, "distant/a.ts", true],
  [{}, "a.d.ts", false],
  [{}, "a.d.css.ts", false],
  [{}, "a.min.js", false],
  [{}, "a/dist/b.js", false],
  [{ include: ["**"] }, "vendor/a.ts", false],
  [{ include: ["vendor/ours/**"] }, "vendor/ours/a.ts", true],
  [{ include: ["vendor/**"] }, "vendor/dist/a.ts", false],
  [{ exclude: ["cafe\u0301"] }, "caf\u00e9/a.ts", false],
  [{}, ".pnp.loader.mjs", false],
  [{}, "web/.yarn/releases/yarn.cjs", false],
  [{}, "src/yarn/a.pnp.js", true],
  [{ include: ["node_modules/**"] }, "node_modules/a.js", false],
  [{ include: ["./src/"] }, "src/a.ts", true],
  [{ exclude: ["app/(admin)/[id]/**"] }, "app/(admin)/[id]/page.tsx", false],
])("under %j, %s is in scope: %s", (config, file, inScope) => {
  expect(exclusionsOf(config, { isGenerated: () => false })(file) === undefined).toBe(inScope);
});

describe("a change to the config", () => {
  const rule = (name, settings) => ({ rules: { [name]: settings } });
  const forFiles = (pattern, max) => ({ files: [pattern], ...rule("complexity", { max }) });
  const [strict, lax] = [forFiles("**/core/**", 10), forFiles("**/*.test.ts", 30)];

  test.each([
    [{}, rule("complexity", { max: 16 })],
    [{}, rule("complexity", { variant: "modified" })],
    [{}, rule("module-size", { hardCap: 1001 })],
    [{}, rule("module-size", { skipComments: true })],
    [{}, rule("parse-error", { level: "warn" })],
    [{}, rule("complexity", { baseline: "other.tsv" })],
    [rule("thin-execute", { handlers: ["run"] }), {}],
    [{ version: 2 }, {}],
    [{}, { stale: "warn" }],
    [{ include: ["app/(admin)/**"] }, { include: ["app/(admin)/users/**"] }],
    [{ include: ["app/[id]"] }, { include: ["app/[id]/edit/**"] }],
    [{ include: ["packages/*/src"] }, { include: ["packages/api/src/**/*.ts"] }],
    [{ linters: { tsc: { format: "tsc" } } }, {}],
    [{ registries: [{}] }, {}],
    [{}, { exclude: ["not/there/yet"] }],
    [{}, { include: ["src/**"] }],
    [{ include: ["**", "vendor/ours/**"] }, {}],
    [{}, { overrides: [lax] }],
    [{ overrides: [strict] }, {}],
    [{ overrides: [lax, strict] }, { overrides: [strict, lax] }],
  ])("from %j to %j loosens it, and the way back does not", (before, after) => {
    expect(loosenings(before, after)).toHaveLength(1);
    if (!after.rules?.complexity?.baseline) expect(loosenings(after, before)).toEqual([]);
  });

  test.each([
    [{}, { version: 1, stale: "error", ...rule("complexity", { max: 15, level: "error" }) }],
    [{}, rule("complexity", { baseline: ".ratchets/complexity.tsv" })],
    [{}, { version: 2, ...rule("module-size", { skipComments: true }) }],
    [{ include: ["src/core/**"] }, { include: ["src"] }],
    [{ exclude: ["gen/**"] }, { exclude: ["gen/api/**"] }],
    [{ overrides: [forFiles("legacy/**", 30)] }, { overrides: [forFiles("legacy/old/**", 30)] }],
    [rule("complexity", { level: "off" }), rule("complexity", { max: 50 })],
  ])("from %j to %j is no looser", (before, after) => {
    expect(loosenings(before, after)).toEqual([]);
  });
});
