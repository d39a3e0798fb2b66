import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { project } from "../../support/project.js";
import { calendar, expectSameOutput, split } from "./split.js";

const ZONE = 'import { zone } from "./zone.mjs";';
const BACK = 'import { calendar } from "./calendar.mjs";\n';
const entering = (file) =>
  `import("./${file}").then(() => import("./calendar.mjs")).then((all) => console.log(all.calendar()))`;

test.each(["calendar.mjs", "zone.mjs"])("a new module may join a cycle that is entered at %s", (entry) => {
  const files = {
    "calendar.mjs": calendar({ above: ZONE, uses: "zone" }),
    "zone.mjs": `${BACK}export const zone = 1;\nexport const today = () => calendar();\n`,
  };
  const texts = expectSameOutput(files, "calendar.mjs", entering(entry));
  expect(texts["parse-date.mjs"]).toContain(ZONE);
  expect(texts["calendar.mjs"]).not.toContain("zone.mjs");
});

test.each([
  ["directly", "calendar();"],
  ["through a function", "const today = () => calendar();\ntoday();"],
  ["through a method", "class Clock {\n  today() {\n    calendar();\n  }\n}\nnew Clock().today();"],
  ["through a getter", "const clock = {\n  get today() {\n    return calendar();\n  },\n};\nconst day = clock.today;"],
  ["through a barrel, by another name", 'import * as all from "./index.mjs";\nall.month();'],
])("what a cycle calls %s as it loads stays", (_name, code) => {
  const files = {
    "calendar.mjs": calendar({ above: 'import "./zone.mjs";' }),
    "zone.mjs": `${BACK}${code}\n`,
    "index.mjs": 'export { calendar as month } from "./calendar.mjs";\n',
  };
  expect(split(files, "calendar.mjs")).toMatch(
    /`parseDate` \(line 2\) is used by an import cycle while the file loads/,
  );
});

test("a method that nothing calls as it loads holds nothing back", () => {
  const zone = `${BACK}class Clock {\n  today() {\n    calendar();\n  }\n}\nexport const clock = new Clock();\n`;
  const files = { "calendar.mjs": calendar({ above: 'import "./zone.mjs";' }), "zone.mjs": zone };
  expect(split(files, "calendar.mjs")).toHaveProperty(["parse-date.mjs"]);
});

test("an import stays where a class of the cycle would lose its base without it", () => {
  const files = {
    "calendar.mjs": calendar({
      above: `${ZONE}\nimport { Base } from "./base.mjs";`,
      uses: "zone",
      below: "Base.name;\n",
    }),
    // Entered here, the base is ready first. Entered at base.mjs, this would run before it.
    "zone.mjs": 'import { Base } from "./base.mjs";\nexport class zone extends Base {}\n',
    "base.mjs": `${BACK}${ZONE}\nexport class Base {}\n`,
  };
  const texts = expectSameOutput(files, "calendar.mjs", entering("calendar.mjs"));
  expect(texts["calendar.mjs"]).toContain('import "./zone.mjs"; // Keeps the order of loading.');
});

test("a cycle further down is still entered where its base class is ready in time", () => {
  const files = {
    "calendar.mjs": calendar({
      above: `${ZONE}\nimport { Base } from "./base.mjs";`,
      uses: "zone",
      below: "Base.name;\n",
    }),
    "zone.mjs": 'import { Base } from "./base.mjs";\nexport class zone extends Base {}\n',
    "base.mjs": `${ZONE}\nexport class Base {}\n`,
  };
  expectSameOutput(files, "calendar.mjs", entering("calendar.mjs"));
});

test("a module that reads the environment still loads after the one that sets it", () => {
  const above = `${ZONE}\nimport { day } from "./day.mjs";`;
  const files = {
    "calendar.mjs": calendar({ above, uses: "zone", below: "console.log(day);\n" }),
    "zone.mjs": 'process.env.DAY = "Monday";\nexport const zone = 1;\n',
    "day.mjs": "export const day = process.env.DAY;\n",
  };
  expectSameOutput(files, "calendar.mjs", entering("calendar.mjs"));
});

test("an import that the compiler erases is not kept for its effects", () => {
  const above = 'import { Zone } from "./zone";\nimport { log } from "./log";';
  const files = {
    "calendar.ts": calendar({ above, uses: "{} as Zone", below: "log();\n" }),
    "zone.ts": "console.log(1);\nexport class Zone {}\n",
    "log.ts": "console.log(2);\nexport const log = () => 1;\n",
  };
  expect(split(files, "calendar.ts")["calendar.ts"]).not.toContain("./zone");
});

const LOAD = fileURLToPath(new URL("load.js", import.meta.url));
const GRAPHS = Number(process.env.MODULES_RUNS ?? 8);
const NAMES = ["calendar", "b", "c", "d", "e"];

/** Five modules that import each other at random, and use each other's names as they load. */
function graphFrom(seed) {
  const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(999))), { seed, numRuns: 1 });
  const random = () => numbers.next().value / 1000;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const moduleText = (name) => {
    const others = NAMES.filter((other) => other !== name && random() < (name === "calendar" ? 0.8 : 0.35));
    const imports = others
      .toSorted(() => random() - 0.5)
      .map((each) => `import { ${each}Value, ${each}Get, ${each}Base } from "./${each}.js";\n`);
    const other = () => pick(others);
    const value = () =>
      others.length === 0 ? "1" : pick(["1", "2", `${other()}Value`, `${other()}Get()`, "globalThis.zone"]);
    const base = others.length > 0 && random() < 0.2 ? ` extends ${other()}Base` : "";
    const effect = pick(["", "", "", `log("${name}", ${name}Value);`, `globalThis.zone = "${name}";`]);
    const common = `export const ${name}Value = ${random() < 0.5 ? value() : "1"};\nexport class ${name}Base${base} {}\n${effect}\n`;
    if (name !== "calendar")
      return `${imports.join("")}${common}export function ${name}Get() {\n  return ${value()};\n}\n`;
    const below = `export function calendarGet() {\n  return ${pick(["1", "1", "parseDate()"])};\n}\n`;
    const uses = [name, ...others].filter(() => random() < 0.6).map((each) => `${each}Value, ${each}Get, ${each}Base`);
    return calendar({ above: imports.join("") + common, uses: `[${uses}].length`, below });
  };
  return Object.fromEntries(NAMES.map((name) => [`${name}.js`, moduleText(name)]));
}

/** Each loads one module first, and then shows every value. */
function casesOf(files) {
  const compile = (text) =>
    ts.transpileModule(text, { compilerOptions: { module: "commonjs", target: "es2022" }, fileName: "a.js" })
      .outputText;
  const shown = NAMES.map((name) => `import { ${name}Value } from "./${name}.js";\nlog(${name}Value);\n`).join("");
  const all = {
    ...files,
    ...Object.fromEntries(NAMES.map((name) => [`${name}.main.js`, `import "./${name}.js";\n${shown}`])),
  };
  const compiled = Object.fromEntries(Object.entries(all).map(([name, text]) => [name, compile(text)]));
  return NAMES.flatMap((name) => [
    { files: all, entry: `${name}.main.js` },
    { files: compiled, entry: `${name}.main.js`, commonJs: true },
  ]);
}

// For a long run: MODULES_RUNS=1000.
test("random cycles load alike from every entry, natively and compiled to CommonJS", { timeout: 3_600_000 }, () => {
  const trials = Array.from({ length: GRAPHS }, (_, index) => graphFrom(index))
    .map((files) => ({ files, texts: split(files, "calendar.js") }))
    .filter(({ texts }) => typeof texts !== "string");
  const logsOf = (graphs) => {
    const app = project({ "cases.json": JSON.stringify(graphs.flatMap(casesOf)) });
    return JSON.parse(app.spawn(process.execPath, ["--experimental-vm-modules", LOAD, "cases.json"]).stdout);
  };
  const before = logsOf(trials.map(({ files }) => files));
  const after = logsOf(trials.map(({ files, texts }) => ({ ...files, ...texts })));
  expect(before.filter(([first]) => first !== "throws").length).toBeGreaterThan(GRAPHS);
  for (const [index, log] of before.entries()) {
    const trial = trials[Math.floor(index / (NAMES.length * 2))];
    expect(after[index], `case ${index} of ${JSON.stringify(trial, null, 1)}`).toEqual(log);
  }
});
