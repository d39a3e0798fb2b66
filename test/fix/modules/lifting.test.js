import { expect, test } from "vitest";
import { calendar, expectSameOutput, filler, split } from "./split.js";

const body = (value) => `{\n  const trace = [];\n${filler(10)}  return [trace.length, ${value}];\n}`;
const MAIN = `function calendar() {\n  const trace = [];\n${filler(25)}}\n`;
const CALL = 'const all = require("./calendar.js"); console.log(Object.keys(all), all.parseDate("x"))';

test.each([
  ["a function", `exports.parseDate = function (text) ${body("text, this.zone")};`, "exports.parseDate = parseDate;"],
  ["an arrow", `module.exports.parseDate = (text) => ${body("text")};`, "module.exports.parseDate = parseDate;"],
  ["a method", `module.exports = {\n  zone: 2,\n  parseDate(text) ${body("this.zone")},\n};`, "  parseDate,\n};"],
])("CommonJS that exports %s goes on exporting it, in its place", (_name, code, left) => {
  const files = { "calendar.js": `${MAIN}\nexports.zone = 1;\n\n${code}\n\nmodule.exports.calendar = calendar;\n` };
  expect(expectSameOutput(files, "calendar.js", CALL)["calendar.js"]).toContain(left);
});

test.each([
  ["calls another export", `exports.parseDate = function (text) ${body("exports.zone()")};`],
  ["would hide a global", `exports.escape = function (text) ${body("escape(text)")};`],
])("an exported function that %s stays", (_name, code) => {
  expect(split({ "calendar.js": `${MAIN}\n${code}\n` }, "calendar.js")).toMatch(/would have to leave/);
});

test("a file that has only `var` gets no shorthand, and a `var` that is read before its line stays", () => {
  const text = (first) =>
    `var os = require("os");\n${first}\nvar parseDate = function () ${body("os")};\n${MAIN}`.replaceAll("const", "var");
  const splitBelow = (first) => split({ "calendar.js": text(first) }, "calendar.js");
  expect(splitBelow("console.log(1);")).toHaveProperty(["parse-date.js"]);
  expect(splitBelow("exports.later = function () {\n  return parseDate;\n};")["parse-date.js"]).toContain(
    "{ parseDate: parseDate }",
  );
  expect(splitBelow("function look() {\n  return parseDate;\n}\nlook();")).toMatch(/may be read on line 5/);
});

const report = (modifier, members) => `export class Report<Row> {
  ${modifier} title = "t";
  constructor(private readonly rows: Row[]) {}
  print() {
    this.title += "!";
${filler(25)}    return this._renderTable();
  }
  private _renderTable() {
${filler(10)}    return [${members}];
  }
}
`;

test("a method is given its instance for public members, and the type parameters that its fields need", () => {
  const texts = split({ "report.ts": report("public", "this.title, this.rows") }, "report.ts");
  expect(texts["report.ts"]).toContain("return renderTable(this, this.rows);");
  expect(texts["render-table.ts"]).toContain('import type { Report } from "./report.js";');
  expect(texts["render-table.ts"]).toMatch(
    /renderTable<Row>\(report: Report<Row>, rows: Row\[\]\)[^]*\[report.title, rows\]/,
  );
  expect(split({ "report.ts": report("private", "this.title") }, "report.ts")).toMatch(/would have to leave/);
});

test("a variable leaves with the code that assigns to it, and is still read here", () => {
  const files = {
    "calendar.mjs": calendar({ above: "let calls = 0;", uses: "++calls", below: "console.log(calendar(), calls);\n" }),
  };
  expectSameOutput(files, "calendar.mjs", 'import("./calendar.mjs")');
});

test("under isolatedDeclarations a new export spells its type", () => {
  const options = { lib: ["es5"], module: "preserve", types: [], isolatedDeclarations: true, declaration: true };
  const text = calendar().replace("[text, trace.length, 0]", "trace.length");
  const texts = split(
    { "tsconfig.json": JSON.stringify({ compilerOptions: options }), "calendar.ts": text },
    "calendar.ts",
  );
  expect(texts["parse-date.ts"]).toContain("export function parseDate(text): number {");
});
