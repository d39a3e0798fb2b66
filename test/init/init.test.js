import { describe, expect, test } from "vitest";
import { withSection } from "../../src/commands/init/agents.js";
import { withValues } from "../../src/commands/init/config-text.js";
import { starterConfig } from "../../src/commands/init/starter.js";
import { func, lines } from "../support/code.js";
import { adopted, fixture, project } from "../support/project.js";

const CONFIG = "ratchetlint.config.json";
const comments = (times) => "// Why this is so.\n".repeat(times);

test("what version 2 of the config stored opens whole", () => {
  const stored = fixture("stored-v2").commit();
  const { findings } = stored.report("--update");
  expect(findings.map(({ rule, status }) => `${status} ${rule}`).sort()).toEqual(
    ["cognitive-complexity", "complexity", "module-size"].map((rule) => `frozen ${rule}`),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ reason: "split planned", until: "2999-01-31", owner: "@billing" }),
  );
  expect(stored.git("status --porcelain")).toBe("");
});

test("the schema is named where it is installed, and not under Plug'n'Play", () => {
  const installed = project({ "node_modules/ratchetlint/dist/schema.json": "{}" });
  expect(starterConfig(installed.at("api").dir, 2).$schema).toBe("../node_modules/ratchetlint/dist/schema.json");
  expect(starterConfig(project({ ".pnp.cjs": "" }).at("api").dir, 2)).not.toHaveProperty("$schema");
});

test("baselines from before there was a config keep their version", () => {
  const repo = project({ "a.ts": func("a", 20), ".ratchets/complexity.tsv": "a.ts\ta\t20\n" });
  expect(repo.succeeds("init")).toContain("init --upgrade");
  expect(JSON.parse(repo.read(CONFIG)).version).toBe(1);
});

test.each([
  ["", '{\n  "version": 2\n}\n'],
  ['{"stale":"warn"}', '{"version":2,"stale":"warn"}'],
  ['{ "stale": "warn" }', '{ "version": 2, "stale": "warn" }'],
  ['{\n\t"version": 1, // old\n}', '{\n\t"version": 2, // old\n}'],
  [
    '{\n  "$schema": "s",\n  // why\n  "include": []\n}',
    '{\n  "$schema": "s",\n  "version": 2,\n  // why\n  "include": []\n}',
  ],
])("the version is set in %j, and the rest is left as it is", (before, after) => {
  expect(withValues(before, [{ keys: ["version"], value: 2 }])).toBe(after);
});

describe("an upgrade", () => {
  test("records the new counts with their reasons, freezes nothing else, and passes as a change", () => {
    const config = { rules: { complexity: { level: "warn" }, "module-size": { max: 10 } } };
    const repo = adopted({ "long.ts": comments(5) + lines("a", 20), "chatty.ts": comments(20) }, config);
    repo.edit(".ratchets/module-size.tsv", (text) => text.replace("\t25", "\t25\t# agreed"));
    repo.write({ "warned.ts": func("warned", 16).replaceAll("\n", " ") }).land();

    expect(repo.succeeds("init --upgrade")).toContain("1 recounted, 1 no longer a debt");
    expect(repo.entries("module-size")).toEqual(["long.ts\t20\t# agreed"]);
    expect(repo.entries("complexity")).toEqual([]);
    expect(repo.errors("--base main")).toEqual([]);
    expect(repo.succeeds("init --upgrade")).toContain("already");

    // Less than the comments that no longer count.
    repo.write({ "long.ts": comments(5) + lines("a", 22) });
    repo.edit(".ratchets/module-size.tsv", (text) => text.replace("\t20", "\t22"));
    expect(repo.errors("--base main")).toEqual(["loosened module-size long.ts 20>22"]);
  });

  test("leaves a home-grown list to its way of counting", () => {
    const repo = project({ "a.ts": comments(5) + lines("a", 20), "sizes.txt": "25 a.ts\r\n" });
    repo.config({ rules: { "module-size": { max: 10, baseline: "sizes.txt", skipBlankLines: true } } }).commit();
    repo.succeeds("init --upgrade");
    expect(JSON.parse(repo.read(CONFIG)).rules["module-size"]).toMatchObject({
      skipBlankLines: true,
      skipComments: false,
      skipImports: false,
    });
    expect(repo.errors("--base main")).toEqual([]);
    repo.write({ "a.ts": comments(4) + lines("a", 20) }).succeeds("--update");
    expect(repo.read("sizes.txt")).toBe("24 a.ts\r\n");
  });

  test("is refused while there are errors, or projects that would be upgraded unawares", () => {
    const repo = project({ "a.ts": func("a", 20), "api/a.ts": "" }).config({});
    expect(repo.refusal("init --upgrade")).toContain("1 error under version 1");
    repo
      .write({ "a.ts": "" })
      .at("api")
      .config({ extends: `../${CONFIG}` });
    expect(repo.refusal("init --upgrade")).toContain("api/");
    repo.succeeds("init --upgrade api");
    repo.succeeds("init --upgrade");
  });
});

describe("the section for coding agents", () => {
  test("is rewritten in place, in the file's line ends", () => {
    const repo = project({ "a.ts": "", "pnpm-lock.yaml": "", "AGENTS.md": "# Ours\r\n" }).commit();
    repo.succeeds("init --agents");
    const written = repo.read("AGENTS.md");
    expect(written).toMatch(/^# Ours\r\n\r\n<!-- ratchetlint:start -->\r\n[^]*`pnpm exec ratchetlint fix --base HEAD`/);
    repo.write({ "AGENTS.md": `${written.replace("reviewer", "robot")}More.\r\n` }).succeeds("init --agents");
    expect(repo.read("AGENTS.md")).toBe(`${written}More.\r\n`);
  });

  test("is not guessed at where a mark is missing", () => {
    expect(() => withSection("<!-- ratchetlint:start -->\nOurs.\n", "new")).toThrow("Restore the pair");
  });
});
