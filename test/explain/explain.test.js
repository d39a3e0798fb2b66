import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { branches, func, indebted, lines, statements } from "../support/code.js";
import { adopted, project } from "../support/project.js";

const NESTED = `export function outer(rows, strict) {
  if (rows.some((row) => row.late || row.lost) && strict) return [];
  for (const row of rows) {
    if (row.a) row.b ??= 1;
    while (row.c) row.c--;
  }
  function inner(row) {
    return row ? 1 : 2;
  }
  return strict ? rows.map(inner) : rows;
}
export const limit = 3;
`;

describe("a function", () => {
  test("has its value, the lines behind it and its settings", () => {
    expect(project({ "a.ts": NESTED }).succeeds("explain a.ts:4")).toMatchInlineSnapshot(`
      "a.ts:1  outer  lines 1-11
        complexity 8, limit 15, no entry, within the limit
        8 = 1 to start with + 2 × if + 1 × && + 1 × for + 1 × ??= + 1 × while + 1 × ?:

         1             | export function outer(rows, strict) {
         2  +2 if &&   |   if (rows.some((row) => row.late || row.lost) && strict) return [];
         3  +1 for     |   for (const row of rows) {
         4  +2 if ??=  |     if (row.a) row.b ??= 1;
         5  +1 while   |     while (row.c) row.c--;
        10  +1 ?:      |   return strict ? rows.map(inner) : rows;

      Settings
        complexity  level     "error"                     default
                    max       15                          default
                    headroom  0                           default
                    variant   "classic"                   default
                    baseline  ".ratchets/complexity.tsv"  default
      "
    `);
  });

  test("is the innermost at the line, but not a one-line callback unless the column says so", () => {
    const nested = project({ "a.ts": NESTED });
    expect(nested.succeeds("explain a.ts:8")).toMatch(/^a\.ts:7 {2}outer\.inner [^]*It is inside[^]*outer +8 /);
    expect(nested.succeeds("explain a.ts:2")).toMatch(/^a\.ts:1 {2}outer /);
    expect(nested.succeeds("explain a.ts:2:17")).toMatch(/^a\.ts:2 {2}outer\.some\(\) .*\n {2}complexity 2,/);
  });

  test("stands as the check has it: frozen, grown, paid off, moved or accepted", () => {
    const repository = adopted();
    const standing = (target) => repository.succeeds(`explain ${target}`).split("\n")[1].trim();
    expect(standing("src/billing.ts:3")).toBe("complexity 20, limit 15, entry 20, frozen");
    repository.write({ "src/billing.ts": func("charge", 22) + func("refund", 2) });
    expect(standing("src/billing.ts:3")).toBe("complexity 22, limit 15, entry 20, grew (error)");
    expect(standing("src/billing.ts:25")).toBe("complexity 2, limit 15, entry 17, stale (error)");
    repository.succeeds("accept src/billing.ts --reason hotfix");
    expect(standing("src/billing.ts:3")).toBe("complexity 22, limit 15, entry 22, frozen, accepted: hotfix");
    repository.move("src/rates.ts", "src/prices.ts");
    expect(standing("src/prices.ts")).toBe("module-size 900, limit 800, entry 900, moved (error), was src/rates.ts");
  });

  test("shows the terms that it was accepted on, and when they have run out", () => {
    const repository = adopted({ "a.ts": "" }).write({ "a.ts": func("a", 20) });
    repository.succeeds("accept a.ts --reason hotfix --owner @pay --until 2999-01-31");
    repository.edit(".ratchets/complexity.tsv", (text) => text.replace("2999", "2001"));
    expect(repository.succeeds("explain a.ts:1")).toContain(
      "expired (error), accepted for @pay until 2001-01-31: hotfix",
    );
  });

  test("has its cognitive complexity too, where that rule is on", () => {
    const nested = project({ "a.ts": NESTED }).config({ rules: { "cognitive-complexity": {} } });
    expect(nested.succeeds("explain a.ts:4")).toMatch(
      /cognitive-complexity 8, limit 15.*\n.* \+ 2 for nesting\n[^]* 5 +\+2 while/,
    );
  });

  test("that a handler forwards to is found from the handler, where the check reports it", () => {
    const tool = `class ExportTool {\n  execute(order) {\n    return work(order);\n  }\n}\n`;
    const output = project({ "a.ts": `${tool}function work(order) {\n${statements("w", 21)}}\n` }).succeeds(
      "explain a.ts:2",
    );
    expect(output).toMatch(
      /work .*\n {2}thin-execute 21, limit 20, no entry, new \(error\)\n.*ExportTool\.execute only forwards/,
    );
  });

  test("in a class field is not mistaken for the field's initializer", () => {
    const field = project({ "a.ts": "class A {\r\n  f = (b) => {\r\n    return b ?? 1;\r\n  };\r\n}\r\n" });
    expect(field.succeeds("explain a.ts:3")).toMatch(/^a\.ts:2 {2}A\.f .*\n {2}complexity 2,/);
  });

  test("that dispatches gives way to the arm at the line", () => {
    const output = adopted().succeeds("explain src/server.ts:4");
    expect(output).toMatch(
      /^\S+:3 {2}create_order .*\n {2}thin-execute 1,[^]*It is inside[^]*executeTool +3 [^]*inline-cases +frozen/,
    );
    expect(output).not.toContain("list_orders");
  });

  test("in Go is taken apart in the same way", () => {
    const go = "package a\n\nfunc Pick(a, b bool) int {\n\tif a && b {\n\t\treturn 1\n\t}\n\treturn 0\n}\n";
    expect(project({ "a.go": go }).succeeds("explain a.go:5")).toMatch(
      /Pick [^]*complexity 3,[^]*4 +\+2 if && +\| +if a && b/,
    );
  });

  test("keeps its value where the rule is off, under that rule's own options", () => {
    const off = project({ "a.ts": "function f(a) {\nswitch (a) { case 1: case 2: case 3: }\n}" });
    off.config({ rules: { complexity: { level: "off", variant: "modified" } } });
    expect(off.succeeds("explain a.ts:2")).toContain("complexity 2, no limit, the rule is off here");
  });

  test("cannot command the terminal with its name or its source", () => {
    const hostile = `run("\\u001b[2J##[error]", (order) => { // \u001b[31m\n${branches("x", 2)}});\n`;
    const output = project({ "a.ts": hostile }).succeeds("explain a.ts:2");
    expect(output).toContain("\\u001b[2J");
    for (const command of ["\u001b", "##["]) expect(output).not.toContain(command);
  });
});

describe("a file", () => {
  test("lists its size, its functions and its other findings", () => {
    const repository = adopted();
    expect(repository.succeeds("explain src/billing.ts")).toMatch(
      /module-size 39, limit 800[^]*charge +20 +limit 15 +entry 20 +frozen\n.*refund +17[^]*explain src\/billing\.ts:1\n$/,
    );
    expect(repository.succeeds("explain src/server.ts")).toMatch(/line 3 +inline-cases +frozen +Tool create_order/);
  });

  test("names the layer of each setting", () => {
    const overrides = [
      { files: ["src"], rules: { complexity: { max: 9, level: "warn" } } },
      { files: ["lib", "**/billing.ts"], rules: { complexity: { max: 12 } } },
      { files: ["lib"], rules: { complexity: { max: 99 } } },
    ];
    const layered = project(indebted()).config({ rules: { complexity: { max: 30, variant: "classic" } }, overrides });
    const output = layered.succeeds("explain src/billing.ts:1").replace(/ +/g, " ");
    expect(output).toContain(
      `level "warn" overrides[0], for "src"\n max 12 overrides[1], for "**/billing.ts"\n headroom 0 default\n variant "classic" config\n baseline ".ratchets/complexity.tsv" default`,
    );
  });

  test("names the extended file that set a limit", () => {
    const base = {
      rules: { complexity: { max: 9 } },
      overrides: [{ files: ["*.ts"], rules: { complexity: { headroom: 2 } } }],
    };
    const app = project({ "base.json": JSON.stringify(base) })
      .at("app")
      .write({ "a.ts": NESTED });
    app.config({ extends: "../base.json", rules: { complexity: { headroom: 1 } } });
    expect(app.succeeds("explain a.ts:1").replace(/ +/g, " ")).toContain(
      `max 9 extends ../base.json\n headroom 2 extends ../base.json, overrides[0], for "*.ts"\n`,
    );
  });

  test("is as long as its code under version 2, and says what does not count", () => {
    const text = `import a from "a";\n\n// Why.\n${lines("a", 3)}`;
    expect(project({ "a.ts": text }).config({ version: 2 }).succeeds("explain a.ts")).toMatch(
      /module-size 3, .*\n {2}Of its 6 lines, blank lines, comments and imports do not count\./,
    );
  });

  test("stands in for a line that is in no function, or that cannot be parsed", () => {
    const files = project({ "a.ts": NESTED, "broken.ts": `${lines("a", 3)}function (` });
    expect(files.succeeds("explain a.ts:12")).toMatch(/^Line 12 is in no function[^]*module-size 12,/);
    expect(files.succeeds("explain broken.ts:4")).toMatch(
      /^No function can be found[^]*module-size 4,[^]*line 4 +parse-error +new/,
    );
  });

  test("is explained by its own project, from any folder", () => {
    const outer = project({ "a.ts": "", "pkg/src/b:1.ts": func("b", 5) }).config({});
    outer.at("pkg").config({ rules: { complexity: { max: 4 } } });
    expect(outer.commit().succeeds("explain pkg/src/b:1.ts:2")).toMatch(
      /^\S+ belongs to the project in pkg\/[^]*complexity 5, limit 4/,
    );
    expect(outer.at("pkg/src").succeeds("explain b:1.ts")).toMatch(/^b:1\.ts\n/);
  });
});

test("a file out of scope says why", () => {
  const names = ["App.astro", "a.d.ts", "gen/a.ts", "dist/a.js", "out/a.js", "inner/a.ts", "a.ts"];
  const repository = project(Object.fromEntries(names.map((name) => [name, ""])));
  repository.write({ ".gitignore": "# built\nout/\n", "a.go": "// Code generated by x. DO NOT EDIT.\n\npackage a\n" });
  repository.config({ exclude: ["gen"] }).git("init -q");
  repository.at("inner").git("init -q");
  symlinkSync("a.ts", repository.path("link.ts"));
  const why = (file) => repository.succeeds(`explain ${file}`).split("\n")[0];
  expect([...names.slice(0, -1), "link.ts", "a.go"].map(why)).toMatchInlineSnapshot(`
    [
      "App.astro is not checked: it is not a kind of source file that ratchetlint checks.",
      "a.d.ts is not checked: it is a declaration file or a minified one.",
      "gen/a.ts is not checked: "exclude" has "gen".",
      "dist/a.js is not checked: it is in a dist folder that no "include" pattern names.",
      "out/a.js is not checked: git ignores it, by "out/" (.gitignore:2).",
      "inner/a.ts is not checked: inner is a git repository of its own.",
      "link.ts is not checked: it is a symbolic link, and links are not followed.",
      "a.go is not checked: its header says that it is generated.",
    ]
  `);
});

test("a target that does not exist is refused", () => {
  const small = project({ "src/a.ts": lines("a", 3) });
  expect(small.refusal("explain src/b.ts:3")).toContain('"src/b.ts" does not exist');
  expect(small.refusal("explain src/a.ts:4")).toContain("has 3 lines, so there is no line 4");
  expect(small.refusal("explain src/a.ts:0")).toContain("Lines count from 1");
  expect(small.refusal("explain src")).toContain("is a folder");
});

test("JSON has the same fields for a function, a file and a file that is not checked", () => {
  const repository = adopted({ "a.ts": func("a", 16), "a.d.ts": "" });
  const [ofFunction, ...others] = ["a.ts:2", "a.ts", "a.d.ts"].map((target) =>
    JSON.parse(repository.succeeds(`explain ${target} --format json`)),
  );
  expect(ofFunction).toMatchObject({
    version: 1,
    kind: "function",
    file: "a.ts",
    values: [{ rule: "complexity", subject: "a", value: 16, limit: 15, finding: { status: "frozen", allowed: 16 } }],
  });
  expect(ofFunction.values[0].terms[0]).toEqual({ line: 2, kind: "if", nesting: 0 });
  expect(ofFunction.settings).toContainEqual({ rule: "complexity", name: "headroom", value: 0, origin: null });
  expect(others.map(({ kind }) => kind)).toEqual(["file", "unchecked"]);
  for (const other of others) expect(Object.keys(other)).toEqual(Object.keys(ofFunction));
});

test("a linter's entries are listed with their function, and for a file that no rule reads", () => {
  const repository = project({ "a.ts": func("a", 2) + func("b", 2), "b.py": "" });
  repository.config({ linters: { all: { format: "sarif" } } });
  repository.write({ ".ratchets/all.tsv": "a.ts\ta\tno-console\t2\na.ts\tb\teqeqeq\t1\nb.py\t<module>\tE501\t3\n" });
  const rowsOf = (target) =>
    repository
      .succeeds(`explain ${target}`)
      .replace(/ +/g, " ")
      .match(/all\/.*/g);
  expect(rowsOf("a.ts:1")).toEqual(["all/no-console a 2 frozen"]);
  expect(rowsOf("b.py")).toEqual(["all/E501 <module> 3 frozen"]);
});

test("under version 2 an imported handler is taken apart in its own file, and a component at its real lines", () => {
  const repository = project({
    "server.ts": 'import { work } from "./work.js";\nserver.registerTool("go", { description: "Goes." }, work);\n',
    "work.ts": `export function work(order) {\n${statements("w", 21)}}\n`,
    "App.vue": `<template><p /></template>\n<script setup>\n${func("pick", 3).replace("export ", "")}</script>\n`,
  }).config({ version: 2 });
  expect(repository.succeeds("explain work.ts:2")).toContain("thin-execute 21, limit 20, no entry, new (error)");
  expect(repository.succeeds("explain App.vue:4")).toMatch(
    /^App\.vue:3 {2}pick .*\n {2}complexity 3,[^]*4 +\+1 if +\| +if/,
  );
});
