import { describe, expect, test } from "vitest";
import { hostOf, parseCodeOwners } from "../../src/commands/report/code-owners.js";

const matches = (pattern, file, host) => parseCodeOwners(`${pattern} @team`, host)(file).length > 0;

describe("a pattern", () => {
  test.each([
    // The pattern, a file, and whether it matches on GitHub and on GitLab.
    ["*", ".config/a.ts", true, true],
    ["*.ts", "src/deep/a.ts", true, true],
    ["*.TS", "a.ts", false, false],
    ["/src/", "src/deep/a.ts", true, true],
    ["/src/", "app/src/a.ts", false, false],
    ["src/", "app/src/a.ts", true, true],
    ["/src", "src/a.ts", true, false],
    ["/src/*", "src/a.ts", true, true],
    ["/src/*", "src/deep/a.ts", false, false],
    ["/src/**", "src/deep/a.ts", true, false],
    ["src/a.ts", "app/src/a.ts", false, true],
    ["/src/**/a.ts", "src/a.ts", true, true],
    ["**/logs", "x/logs/a.ts", true, false],
    ["/a.ts/", "a.ts", false, false],
    ["/my\\ app/", "my app/a.ts", true, true],
    ["/app/(admin)/", "app/(admin)/a.ts", true, true],
    ["/app/\\[id\\]/", "app/[id]/a.ts", true, true],
    ["/[ab].ts", "a.ts", false, true],
    ["/*.{ts,js}", "a.ts", false, false],
    ["/@scope/a+b.ts", "@scope/a+b.ts", true, true],
  ])("%s and %s", (pattern, file, onGitHub, onGitLab) => {
    expect([matches(pattern, file, "github"), matches(pattern, file, "gitlab")]).toEqual([onGitHub, onGitLab]);
  });
});

test("on GitHub the last line decides, also when it names nobody", () => {
  const ownersOf = parseCodeOwners("# all\n* @a\n/lib/ @org/b c@example.invalid # not @d\n/lib/free\n", "github");
  expect(["x.ts", "lib/x.ts", "lib/free/x.ts"].map(ownersOf)).toEqual([["@a"], ["@org/b", "c@example.invalid"], []]);
});

test("on GitLab each section decides for itself, with its defaults and exclusions", () => {
  const lines = [
    "* @a",
    "^[The API][2] @b",
    "/api/",
    "!*.gen.ts",
    "[Go] @@maintainer",
    "*.go",
    "[the api]",
    "/api/v2/ @c",
  ];
  const ownersOf = parseCodeOwners(lines.join("\n"), "gitlab");
  expect(["api/x.go", "api/v2/x.ts", "api/v2/x.gen.ts"].map(ownersOf)).toEqual([
    ["@a", "@b", "@@maintainer"],
    ["@a", "@c"],
    ["@a"],
  ]);
});

test.each([
  [".github/CODEOWNERS", "", true, "github"],
  [".gitlab/CODEOWNERS", "", false, "gitlab"],
  ["CODEOWNERS", "[id]/a.ts @a", false, "github"],
  ["CODEOWNERS", "[Docs] @a", false, "gitlab"],
  ["docs/CODEOWNERS", "", true, "gitlab"],
])("whose rules hold for %s with %j", (file, text, hasGitLabCi, host) => {
  expect(hostOf(file, text, hasGitLabCi)).toBe(host);
});
