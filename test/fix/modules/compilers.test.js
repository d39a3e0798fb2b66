import { expect, test } from "vitest";
import { calendar, split } from "./split.js";

// What compilers and bundlers make of a file, beyond what its text says.

const tsconfigOf = (options) => JSON.stringify({ compilerOptions: { noLib: true, types: [], ...options } });

test("imports that are compiled to `require` are not taken to be hoisted", () => {
  const text = calendar({ above: 'import { setUp } from "os";\nsetUp(parseDate("x"));\nimport "./late";' });
  const splitAs = (module) => split({ "tsconfig.json": tsconfigOf({ module }), "calendar.ts": text }, "calendar.ts");
  expect(splitAs("commonjs")).toMatch(/is needed on line 2, before the last import/);
  expect(splitAs("preserve")).toHaveProperty(["parse-date.ts"]);
});

test("a module stays loaded above a statement between the requires", () => {
  const above =
    'const zone = require("./zone.js");\nconst env = require("dotenv").config();\nconst os = require("os");';
  const text = calendar({ above, uses: "zone", keyword: "", below: "module.exports = { calendar, env, os };\n" });
  const texts = split({ "calendar.js": text, "zone.js": "exports.name = process.env.ZONE;\n" }, "calendar.js");
  expect(texts["calendar.js"]).toMatch(/^require\("\.\/zone\.js"\);.*\nconst env/);
});

test("a module that sets a package up has an effect, although it only declares a constant", () => {
  const files = {
    "env.js": 'import dotenv from "dotenv";\nexport const env = dotenv.config();\n',
    "db.js": "export const url = process.env.URL;\n",
    "calendar.js": calendar({
      above: 'import { env } from "./env.js";\nimport { url } from "./db.js";',
      uses: "env",
      below: "log(url);\n",
    }),
  };
  expect(split(files, "calendar.js")["calendar.js"]).toMatch(/^import "\.\/env\.js";/);
});

test("a constant does not get ahead of a `return` at the top of its file", () => {
  const above = "if (!process.env.ZONE) return;\nconst zone = JSON.parse(process.env.ZONE);";
  const text = calendar({ above, uses: "zone", keyword: "", below: "module.exports = { calendar };\n" });
  expect(split({ "calendar.js": text }, "calendar.js")).toMatch(/evaluated before the statement on line 1/);
});

test("style sheets keep their order", () => {
  const above = 'import base from "./base.module.css";\nimport own from "./own.module.css";';
  const texts = split({ "calendar.js": calendar({ above, uses: "base", below: "log(own);\n" }) }, "calendar.js");
  expect(texts["calendar.js"]).toMatch(/^import "\.\/base\.module\.css";.*\nimport own/);
});

test.each([
  ["that only the build's config names", 'import { h } from "preact";', 'import { h } from "preact";'],
  ["that a pragma names", '/** @jsx make */\nimport { make } from "ui";', 'import { make } from "ui";'],
  [
    "whose pragma follows a directive",
    '"use client";\n/** @jsxImportSource ui */\nimport "os";',
    "/** @jsxImportSource ui */",
  ],
])("JSX takes along a factory %s", (_name, above, expected) => {
  const files = {
    "tsconfig.json": tsconfigOf({ jsx: "react-jsx" }),
    "calendar.jsx": calendar({ above, uses: "<p />" }),
  };
  expect(split(files, "calendar.jsx")["parse-date.jsx"]).toContain(expected);
});

const members = Array.from({ length: 12 }, (_, index) => `  field${index}: string;\n`).join("");
const typed = (types, below) =>
  `import { sep } from "path";\n\n${types}\n${calendar({ uses: "import.meta.url, sep", below })}`;

test.each([
  ["in a list of exports", `interface Options {\n${members}}\n`, "export { Options };\n", "import type { Options }"],
  [
    "that is a namespace",
    `export namespace Api {\nexport interface Row {\n${members}}\n}\n`,
    "",
    "export type { Api }",
  ],
])("a type %s is not asked for at run time", (_name, types, below, expected) => {
  expect(split({ "calendar.ts": typed(types, below) }, "calendar.ts")["calendar.ts"]).toContain(expected);
});

test("a type that is the default export stays", () => {
  const text = typed(`interface Options {\n${members}}\n`, "export default Options;\n");
  expect(split({ "calendar.ts": text }, "calendar.ts")).toMatch(/would have to leave/);
});
