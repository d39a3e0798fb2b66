import { describe, expect, test } from "vitest";
import { calendar, expectSameOutput, filler, split } from "./split.js";

const COMMONJS = { keyword: "", below: "module.exports = { calendar };\n" };

describe("what cannot be shown to be safe is skipped, with its reason", () => {
  test.each([
    ["import.meta", { uses: "import.meta.url" }, {}, /`parseDate` \(line 2\) uses `import.meta` on line 12/],
    ["__filename", { ...COMMONJS, uses: "__filename" }, {}, /`__filename` on line 12/],
    [
      "a variable that the rest assigns to",
      { above: "let zone = 0;", uses: "zone", below: "zone = 2;\n" },
      {},
      /needs the statement on line/,
    ],
    [
      "a constant that reads what an earlier statement sets",
      { above: "process.env.ZONE = 'x';\nconst zone = process.env.ZONE;", uses: "zone" },
      {},
      /`zone` \(line 2\), which would be evaluated before the statement on line 1/,
    ],
    [
      "a late require",
      { keyword: "", above: 'exports.a = 1;\nconst zone = require("./zone.js");', uses: "zone" },
      {},
      /required only on line 2/,
    ],
    [
      "a class that extends a global which an earlier statement may set up",
      { above: 'await import("./polyfill.js");\nclass Zone extends HTMLElement {}', uses: "Zone" },
      {},
      /`Zone` \(line 2\), which would be evaluated before the statement on line 1/,
    ],
    [
      "a statement above the imports, which runs after them",
      { above: 'setUp();\nimport "node:os";\nconst zone = process.env.ZONE;', uses: "zone" },
      {},
      /`zone` \(line 3\), which would be evaluated before the statement on line 1/,
    ],
    [
      "the module's arguments",
      { ...COMMONJS, above: "const zone = () => arguments[3];", uses: "zone" },
      {},
      /`arguments` on line 1/,
    ],
    [
      "a value that a later require may replace",
      { ...COMMONJS, above: 'const { zone } = require("os");\nrequire("./patch.js");', uses: "zone" },
      {},
      /uses `zone`, which a later `require` may replace/,
    ],
    [
      "a call that is only named like a list's method",
      {
        above: 'import { socket } from "./socket.js";\nconst seen = socket.rooms;\nconst zone = socket.join("b");',
        uses: "zone",
      },
      { "socket.js": "export const socket = { rooms: 0, join() { return ++this.rooms; } };" },
      /`zone` \(line 3\), which would be evaluated before the statement on line 2/,
    ],
    [
      "an item that is taken from an iterator",
      { above: 'import { ids } from "./ids.js";\nconst seen = ids.count;\nconst [zone] = ids;', uses: "zone" },
      { "ids.js": "export const ids = { count: 0, next() { return { value: ++this.count }; } };" },
      /`zone` \(line 3\), which would be evaluated before the statement on line 2/,
    ],
    ["a script", { keyword: "" }, {}, /may be globals/],
    [
      "a script in a package of modules",
      { keyword: "" },
      {
        "package.json": '{ "type": "module" }',
        "tsconfig.json": '{ "compilerOptions": { "noLib": true, "module": "nodenext" } }',
      },
      /may be globals/,
    ],
    ["server actions", { above: '"use server";' }, {}, /directive on line 1/],
    ["vi.mock", { above: 'vi.mock("./zone.js");' }, {}, /`vi.mock` on line 1/],
    ["rewire", COMMONJS, { "check.js": 'const calendar = rewire("./calendar.js");' }, /check.js loads it/],
    [
      "a package that lists its files",
      {},
      { "package.json": '{ "files": ["calendar.js"] }' },
      /"files" in package.json/,
    ],
  ])("%s", (_name, parts, others, reason) => {
    expect(split({ "calendar.js": calendar(parts), ...others }, "calendar.js")).toMatch(reason);
  });

  test("a function that a test spies on, unless with Vitest", () => {
    const files = (runner) => ({
      "calendar.js": calendar().replace("function parseDate", "export function parseDate"),
      "calendar.test.js": `import * as all from "./calendar.js";\n${runner}.spyOn(all, "parseDate");\n`,
    });
    expect(split(files("jest"), "calendar.js")).toMatch(/spy in calendar.test.js/);
    expect(split(files("vi"), "calendar.js")).toHaveProperty(["parse-date.js"]);
  });
});

describe("a program prints the same after a split", () => {
  test("modules with effects load in the same order", () => {
    const texts = expectSameOutput(
      {
        "first.mjs": 'console.log("first");\nexport const first = 1;\n',
        "second.mjs": 'console.log("second");\nexport const second = 2;\n',
        "calendar.mjs": calendar({
          above: 'import { first } from "./first.mjs";\nimport { second } from "./second.mjs";\n',
          uses: "first",
          below: "console.log(calendar(), second);\n",
        }),
      },
      "calendar.mjs",
      'import("./calendar.mjs")',
    );
    expect(texts["calendar.mjs"]).toContain('import "./first.mjs";');
  });

  test("CommonJS keeps its strict mode, its requires and its state", () => {
    const above = '"use strict";\n\nconst { sep } = require("node:path");\n\nlet calls = 0;\n';
    const texts = expectSameOutput(
      { "calendar.js": calendar({ ...COMMONJS, above, uses: "++calls, sep, typeof this" }) },
      "calendar.js",
      'const { calendar } = require("./calendar.js"); console.log(calendar(), calendar())',
    );
    expect(texts["calendar.js"]).toMatch(
      /^"use strict";\n\nconst \{ parseDate \} = require\("\.\/parse-date\.js"\);\n\nfunction/,
    );
  });

  test("a method takes the field that it reads, and its strings keep their indentation", () => {
    const text = `export class Report {
  #title;
  constructor(title) {
    this.#title = title;
  }
  print(rows) {
    const trace = [];
${filler(20)}    return this.#renderTable(rows);
  }
  #renderTable(rows) {
    const trace = [];
${filler(8)}    return \`\${this.#title}
      \${rows.join()}\`;
  }
}
`;
    const main = 'import("./report.mjs").then(({ Report }) => console.log(new Report("t").print([1, 2])))';
    const texts = expectSameOutput({ "report.mjs": text }, "report.mjs", main);
    expect(texts["render-table.mjs"]).toContain("export function renderTable(title, rows) {");

    const open = split({ "report.mjs": text.replaceAll("#renderTable", "renderTable") }, "report.mjs");
    expect(open["report.mjs"]).toContain("  renderTable(rows) {\n    return renderTable(this.#title, rows);\n  }");

    const sloppy = `${text.replace("export ", "")}module.exports = Report;\n`;
    expect(split({ "report.js": sloppy }, "report.js")).toMatch(/`Report` \(line 1\)/);

    const changing = text.replace("  print(rows) {", "  print(rows) {\n    this.#title += '!';");
    expect(split({ "report.mjs": changing }, "report.mjs")).toMatch(/`Report` \(line 1\)/);
  });
});

test("a component takes its directive and the factory of its JSX along", () => {
  const text = calendar({ above: '"use client";\n\nimport React from "react";\n', uses: "<br />" });
  const texts = split({ "Calendar.tsx": text }, "Calendar.tsx");
  expect(texts["parseDate.tsx"]).toMatch(/^"use client";\n\nimport React from "react";\n\nexport function parseDate/);
  expect(texts["Calendar.tsx"]).not.toContain("React");
});

test("a method is given the fields of the methods that it calls", () => {
  const method = (name, value) => `  ${name}() {\n    const trace = [];\n${filler(4)}    return ${value};\n  }\n`;
  const methods = method("#renderTable", "this.#renderTitle()") + method("#renderTitle", "this.#title");
  const text = `export class Report {\n  #title = "t";\n  print() {\n${filler(20)}    return this.#renderTable();\n  }\n${methods}}\n`;
  const texts = split({ "report.js": text }, "report.js", 14);
  expect(texts["report.js"]).toContain("return renderTable(this.#title);");
  expect(texts["report-render.js"]).toMatch(/function renderTable\(title\)[^]*return renderTitle\(title\);/);
});

test("a file that is one complex function gives up a piece of it", () => {
  const checks = (field) =>
    Array.from(
      { length: 10 },
      (_, index) => `  if (form.${field}${index}) {\n    errors.push("${field}${index}");\n  }\n`,
    ).join("");
  const paragraphs = ["address", "payment"].map((field) => `  // Check the ${field}\n${checks(field)}\n`).join("");
  const text = `export function validate(form) {\n  const errors = [];\n\n${paragraphs}  return errors;\n}\n`;
  const texts = split({ "validate.js": text }, "validate.js");
  expect(texts["validate.js"]).toMatch(/^import \{ check\w+ \} from "\.\/check-\w+\.js";/);
});

test("a small piece will do where most of the function cannot be cut", () => {
  const tied = Array.from({ length: 36 }, (_, index) => `  if (arguments[${index}]) errors.push(${index});\n`).join("");
  const checks = ["street", "town", "zip", "country"].map((field) => `  if (form.${field}) {\n${filler(3)}  }\n`);
  const text = `export function validate(form, errors) {\n${tied}\n  // Check the address\n${checks.join("")}}\n`;
  expect(split({ "validate.js": text }, "validate.js")["validate.js"]).toMatch(/^import \{ checkAddress \}/);
});

test.each(["./zone", "./zone.js", "./zone.ts"])(
  "a new import has the extension of %s, even if that is not found",
  (example) => {
    const texts = split({ "calendar.ts": calendar({ above: `export * from "${example}";` }) }, "calendar.ts");
    expect(texts["calendar.ts"]).toContain(`from "${example.replace("zone", "parse-date")}";`);
  },
);

test.each([
  ["nothing", "", "object"],
  ["Object.assign", "Object.assign(this, changes);", "string"],
  ["a computed key", "this[changes.key] = 1;", "string"],
])("whether a private field is passed on where %s may change it", (_name, write, result) => {
  const label = `  private renderLabel() {\n${filler(10)}    return () => this.title;\n  }\n`;
  const update = `  update(changes) {\n    ${write}\n${filler(20)}    return this.update(this.renderLabel());\n  }\n`;
  const text = `export class Report {\n  private title = "t";\n${update}${label}}\n`;
  expect(split({ "report.ts": text }, "report.ts")).toBeTypeOf(result);
});
