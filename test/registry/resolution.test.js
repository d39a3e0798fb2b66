import { describe, expect, it } from "vitest";

import { Refusal } from "../../src/refusal.js";
import { definition, modelOf, pack, registryOf } from "./project.js";

const NAMES = 'export const READ = "read";';

async function nameIn(files, prelude, expression) {
  const tool = `${prelude}\nexport const tool = ${definition(expression, "", "execute() {}")};`;
  const { tools, gaps } = await registryOf({ ...files, "app/src/tool.ts": tool }, { files: ["app/src/tool.ts"] });
  return [...tools.map(({ name }) => name), ...gaps.map(({ shape }) => shape)];
}

describe("a name resolves through", () => {
  it.each([
    ["an import with a .js ending", { "app/src/n.ts": NAMES }, 'import { READ as R } from "./n.js";', "R"],
    ["a namespace import", { "app/src/n/index.ts": NAMES }, 'import * as n from "./n";', "n.READ"],
    [
      "a default export",
      { "app/src/n.ts": 'export default { READ: "read" } as const;' },
      'import n from "./n";',
      "n.READ",
    ],
    [
      "barrels in a cycle",
      {
        "app/src/a.ts": 'export * from "./b";',
        "app/src/b.ts": 'export * from "./a"; export * from "./c";',
        "app/src/c.ts": 'import { READ } from "./n"; export { READ as NAME };',
        "app/src/n.ts": NAMES,
      },
      'import { NAME } from "./a";',
      "NAME",
    ],
    [
      "export * as",
      { "app/src/a.ts": 'export * as names from "./n";', "app/src/n.ts": NAMES },
      'import { names } from "./a";',
      "names.READ",
    ],
    [
      "module.exports",
      { "app/src/n.cjs": 'const READ = "read"; module.exports = { READ };' },
      'const { READ } = require("./n.cjs");',
      "READ",
    ],
    ["exports.name", { "app/src/n.js": 'exports.READ = "read";' }, 'import n = require("./n");', "n.READ"],
    ["JSON", { "app/src/n.json": '{ "name": "read" }' }, 'import n from "./n.json";', "n.name"],
    [
      "paths of an extended tsconfig",
      {
        "base.json": '{ /* shared */ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } }',
        "app/tsconfig.json": '{ "extends": "../base.json" }',
        "lib/n.ts": NAMES,
      },
      'import { READ } from "~/n";',
      "READ",
    ],
    [
      "baseUrl",
      { "app/tsconfig.json": '{ "compilerOptions": { "baseUrl": "src" } }', "app/src/lib/n.ts": NAMES },
      'import { READ } from "lib/n";',
      "READ",
    ],
    [
      "package imports",
      { "app/package.json": '{ "imports": { "#n": "./src/n.ts" } }', "app/src/n.ts": NAMES },
      'import { READ } from "#n";',
      "READ",
    ],
    [
      "an unbuilt package of the workspace",
      { "names/package.json": '{ "name": "@my/names", "main": "dist/index.js" }', "names/src/index.ts": NAMES },
      'import { READ } from "@my/names";',
      "READ",
    ],
    ["an enum", {}, 'enum Name { Read = "read" }', "Name.Read"],
    ["a namespace", {}, `namespace Names { ${NAMES} }`, 'Names["READ"]'],
    ["templates and concatenation", {}, 'const R = "r"; const [, D] = ["x", "d"];', '`${R}e` + "a" + D'],
    ["a function", {}, 'const named = (end, start = "re") => [start, end].join("").toLowerCase();', 'named("AD")'],
    [
      "a frozen object's getter",
      {},
      'const N = Object.freeze({ raw: "read", get name() { return this.raw; } });',
      "N.name",
    ],
  ])("%s", async (_, files, prelude, expression) => {
    expect(await nameIn(files, prelude, expression)).toEqual(["read"]);
  });
});

it.each([
  ["the environment", "", "`git_${process.env.NAME}`", "^git_.*$"],
  ["a reassigned variable", 'let name = "read"; name = other();', "name", "^.*$"],
  ["a condition", "", 'flag ? "a" : "b"', "^.*$"],
  ["a package", 'import { NAME } from "not-installed";', "NAME", "^.*$"],
  ["itself", "const a = b; const b = a;", "a", "^.*$"],
  ["recursion", "const loop = (n) => loop(n) + loop(n);", "loop(1)", "^.*$"],
])("a name that depends on %s is a gap", async (_, prelude, expression, shape) => {
  expect(await nameIn({}, prelude, expression)).toEqual([shape]);
});

it.each([
  ['const L = ["a", ...(flag ? ["b"] : [])] as const;', 0],
  ['const A = ["a"]; const L = new Set(A.concat("b"));', 0],
  ['const L = ["a"]; L.push("b");', 0],
  ["const L = { a: true, b: true, c: false };", 0],
  ['const L = new Map([["a", 1]]); L.set("b", 2);', 0],
  ['enum L { First = "a", Second = "b" }', 0],
  ["enum L { a, b }", 0],
  ['const L = { First: "a", Second: "b" } as const;', 0],
  ['const L = z.enum(["a", "b"]);', 0],
  ['type A = "a"; type L = A | ("b" | null);', 0],
  ['const A = ["a", "b"] as const; type L = (typeof A)[number];', 0],
  ["const A = { a: 1, b: 2 }; type L = keyof typeof A;", 0],
  [
    'const A = [{ name: "a", on: true }, { name: "c" }, { name: "b", on: true }]; const L = A.filter((t) => t.on).map((t) => t.name);',
    0,
  ],
  ["class C { static L = Object.keys({ a: 1, b: 2 }); }", 0],
  ['const L = ["a", "b", ...more(), other()];', 2],
  ['type L = "a" | "b" | string;', 1],
])("reads the names in %s", async (text, unread) => {
  const { mirrors } = await modelOf({ "a.ts": text }, { mirrors: [["a.ts#L", "a.ts#L"]] });
  expect(mirrors[0]?.[0]?.entries.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(mirrors[0]?.[0]?.unread).toHaveLength(unread);
});

it("reads only the registry's files and what they lead to", async () => {
  const files = {
    "packs/a.ts": `import { READ } from "../names"; import { db } from "../db"; export const tool = ${definition("READ", "", "execute() { db.run(); }")};`,
    "names.ts": NAMES,
    "db.ts": "export const db = {};",
  };
  const reads = new Set();
  const model = await modelOf(files, { registries: [{ files: ["packs"] }] }, [], reads);
  expect([...reads].sort()).toEqual(["names.ts", "packs/a.ts"]);
  expect(JSON.parse(JSON.stringify(model))).toEqual(model);
});

it.each([
  [{ grants: "gone.ts#GRANTS" }, /registries\[0\]\.grants refers to "gone.ts#GRANTS", but there is no such file/],
  [{ register: "a.ts#gone" }, /declares no gone/],
  [{ register: "a.ts#run" }, /declares 2 things of that name.\n.*Outer\.run/],
  [{ files: ["a.ts", "src/**"] }, /"src\/\*\*", which matches no file/],
  [{ packs: ["packs/**"] }, /registries\[0\]\.packs/],
  [{ files: ["b.ts"] }, /holds no tool/],
  [{ namePattern: "(" }, /namePattern does not compile/],
  [{ lists: [{ source: "b.ts#LIST", mutating: "none" }] }, /nothing says which tools mutate/],
])("refuses %j", async (entry, message) => {
  const files = {
    "a.ts": `${pack("p", "read")} class A { run() {} } class B { run() {} }`,
    "b.ts": "export const LIST = [];",
  };
  await expect(registryOf(files, entry)).rejects.toThrow(Refusal);
  await expect(registryOf(files, entry)).rejects.toThrow(message);
});
