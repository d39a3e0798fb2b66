import { describe, expect, test } from "vitest";
import { factsOfScript } from "../../src/syntax/js/parse.ts";
import { EVERYTHING, factsOf } from "../support/measure.js";
import { factsOfFile } from "./go/measure.js";

const CODE_ONLY = { skipBlankLines: true, skipComments: true, skipImports: true };
const BROKEN = "const = ;\n";

const IMPORTS = [
  'import a from "a";',
  'import "./polyfill.js"',
  "import {\n  one, // the first\n\n  two,\n} from './b.js';",
  'import type { T } from "t"; // why',
  'import data from "./data.json" with { type: "json" };',
  'import fs = require("fs");',
  'export * from "a";',
  'export * as all from "a";',
  'export {\n  one as uno,\n} from "a";',
  'export type { T } from "t";',
  'const path = require("node:path");',
  'const {\n  join,\n  sep: separator,\n} = require("node:path");',
  'var join = require("node:path").join;',
];

describe("skipImports", () => {
  test.each(IMPORTS)("leaves out %j, also where the file does not parse", (text) => {
    expect(factsOf(`${text}\nrun();\n`, CODE_ONLY).lines).toBe(1);
    const unparsed = factsOfScript("a.ts", `${text}\n${BROKEN}`, { ...EVERYTHING, ...CODE_ONLY });
    expect(unparsed).toMatchObject({ lines: 1, fault: expect.anything() });
  });

  test.each([
    ['import a from "a"; run(a);', 1],
    ["const one = 1;\nexport {\n  one,\n};", 4],
    ['const log = require("debug")("app");', 1],
    ['const a = require("a"),\n  b = compute();', 2],
    ['const {\n  a = () => 1,\n} = require("a");', 3],
    ["const a = require(name);", 1],
    ['const a = await import("a");', 1],
    ['function load() {\n  const a = require("a");\n}', 3],
    ['const text = `\nimport a from "a";\n`;', 3],
  ])("counts %j", (text, lines) => {
    expect(factsOf(text, CODE_ONLY).lines).toBe(lines);
  });

  test("holds without the other two", () => {
    const text = '// Why.\nimport {\n  // inside\n\n  a,\n} from "a";\n\nrun(a);\n';
    expect(factsOf(text, { skipImports: true }).lines).toBe(3);
    expect(factsOf(text).lines).toBe(8);
  });

  test("leaves out Go's imports, also where the file does not parse", () => {
    const text =
      'package a\n\nimport "os"\nimport x `x`\nimport (\n\t"fmt" // (why)\n\n\t_ "embed"\n)\n\nvar s = `\nimport "no"\n`\n';
    expect(factsOfFile(text, CODE_ONLY).lines).toBe(4);
    expect(factsOfFile(`${text}func {\n`, CODE_ONLY)).toMatchObject({ lines: 5, fault: expect.anything() });
  });
});

test.each(["\n", "\r\n", "\r", "\u2028"])("lines that end in %j count alike", (end) => {
  const text = ["/*", " * Why.", " */", "import {", "  a,", '} from "a";', "", "run(a); /* so", "*/ stop();", ""];
  expect(factsOf(text.join(end), CODE_ONLY).lines).toBe(2);
  expect(factsOf(text.join(end)).lines).toBe(9);
});

test.each([
  ["a.ts", "#!/usr/bin/env node\nconst tick = /[`'\"]/;\n// Why.\nconst cast = <T>(a: T) => a; // `\n// Why.\n"],
  ["a.ts", 'const text = `${rows.map((row) => `\n// text\nimport a from "a";\n`)}\n/* text */\n`;\n// Why.\n'],
  ["a.tsx", "const row = (\n  <p>\n    it's a ` and\n    // text\n  </p>\n);\n// Why.\n"],
])("a slip in %s leaves the size of %j as it was", (file, text) => {
  const unparsed = factsOfScript(file, text + BROKEN, { ...EVERYTHING, ...CODE_ONLY });
  expect(unparsed).toMatchObject({ lines: factsOf(text, CODE_ONLY, file).lines + 1, fault: expect.anything() });
});

test("lineOffset is added in every language", () => {
  expect(factsOf("a();\nb();\n", { lineOffset: 1 }).lines).toBe(3);
  expect(factsOfFile("package a\n", { lineOffset: 1 }).lines).toBe(2);
  expect(factsOfScript("a.ts", BROKEN, { ...EVERYTHING, lineOffset: 1 }).lines).toBe(2);
});
