import { expect, it } from "vitest";
import { mayLeadToChange } from "../../src/check/tools/import-trail.js";
import { holdsFor, record } from "../../src/check/tools/registry-inputs.js";
import { sourceOf } from "./project.js";

const FILES = {
  "src/pack.ts":
    'import "./near.js"; import "@my/shared"; import "zod"; const LAZY = "../lazy/io"; require("#lib/far");',
  "src/near.ts": "",
  "src/unused.ts": "",
  "lazy/io/index.ts": "",
  "lib/far.ts": "",
  "shared/package.json": '{ "name": "@my/shared" }',
  "shared/src/main.ts": "",
  "package.json": '{ "imports": { "#lib/*": { "node": "./lib/*.js" } } }',
  "other/zod.ts": "",
  "README.md": "",
};

it.each([
  ["src/pack.ts", true],
  ["src/near.ts", true],
  ["lazy/io/index.ts", true],
  ["lib/far.ts", true],
  ["shared/src/main.ts", true],
  ["src/tsconfig.json", true],
  ["src/unused.ts", false],
  ["other/zod.ts", false],
  ["README.md", false],
])("a change to %s may concern the registry: %s", (file, expected) => {
  expect(mayLeadToChange(sourceOf(FILES), sourceOf({ ...FILES, [file]: "changed" }), ["src/pack.ts"])).toBe(expected);
});

it("keeps a model while the files that it only searched stay irrelevant", () => {
  const searched = ["src/pack.ts", "src/unused.ts"];
  const tree = sourceOf(FILES);
  const { source, sift, inputs } = record(tree, tree, searched);
  source.read("src/pack.ts");
  sift(searched, "make");
  const holdsWith = (text) => holdsFor(inputs(), sourceOf({ ...FILES, "src/unused.ts": text }), searched);
  expect(["const remake = 1;", "make();", "server.tool();"].map(holdsWith)).toEqual([true, false, false]);
});
