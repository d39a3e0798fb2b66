import { expect, test } from "vitest";
import { calendar, split } from "./split.js";

const FILE = "bot/commands/calendar.js";
const EXPORTING = calendar().replace("function parseDate", "export function parseDate");

test.each([
  [
    "a folder that is listed and required",
    "for (const name of readdirSync(`${root}/commands`)) require(`./commands/${name}`);",
  ],
  ["a folder that a bundler loads", 'export default import.meta.glob("./commands/*.js");'],
])("no module is added to %s", (_name, loader) => {
  expect(split({ [FILE]: calendar(), "bot/main.js": loader }, FILE)).toMatch(/^bot\/main.js seems to load every file/);
});

test("an index that loads its own folder counts, and a script that only lists it or imports from it does not", () => {
  const index = "module.exports = readdirSync(__dirname).map((name) => require(join(__dirname, name)));";
  expect(split({ [FILE]: calendar(), "bot/commands/index.js": index }, FILE)).toMatch(/seems to load every file/);
  const counter = '// No require(name) here\nreaddirSync("commands").length;';
  const other = 'import "./commands/calendar.js";\nreaddirSync(plugins).map((name) => import(name));';
  expect(split({ [FILE]: calendar(), "bot/count.js": counter, "bot/plugins.js": other }, FILE)).toBeTypeOf("object");
});

test("a plugin that is loaded by its index may get a new module, and one whose every file is loaded may not", () => {
  const plugin = "bot/plugins/calendar/index.js";
  const loading = (path) => ({
    [plugin]: calendar(),
    "bot/main.js": `for (const name of readdirSync("plugins")) await import(${path});`,
  });
  expect(split(loading('join(root, name, "index.js")'), plugin)).toBeTypeOf("object");
  expect(split(loading("join(root, name)"), plugin)).toMatch(/seems to load every file/);
});

test.each([
  ['const id = require.resolve("./commands/calendar.js");\ndelete require.cache[id];'],
  ["await import(`./commands/calendar.js?at=${Date.now()}`);"],
  ['rewire(join(root, "commands/calendar"));'],
])("a file that is loaded afresh stays whole: %s", (loader) => {
  expect(split({ [FILE]: calendar(), "bot/check.js": loader }, FILE)).toMatch(/^bot\/check.js loads it/);
});

test("a namesake that is loaded afresh does not count", () => {
  const others = { "other/calendar.js": "", "other/check.js": 'rewire("./calendar.js");' };
  expect(split({ [FILE]: calendar(), ...others }, FILE)).toBeTypeOf("object");
});

test.each([
  ['import * as all from "./calendar.js";\n(all as any).parseDate = fake;'],
  ['mock.method(require("./calendar.js"), "parseDate");'],
])("an export that is replaced stays: %s", (importer) => {
  expect(split({ "calendar.js": EXPORTING, "check.ts": importer }, "calendar.js")).toMatch(/spy in check.ts/);
});

test("a composite project that lists its files gets no new one", () => {
  const tsconfig = JSON.stringify({ compilerOptions: { composite: true, noLib: true }, files: ["calendar.ts"] });
  expect(split({ "tsconfig.json": tsconfig, "calendar.ts": calendar() }, "calendar.ts")).toMatch(/list every file/);
});

test("a loader's own folder is not the one that it loads, if each file in it is imported", () => {
  const files = {
    "bot/plugins/calendar.js": calendar(),
    "bot/plugins/loader.js": 'for (const name of readdirSync(join(home, "plugins"))) await import(join(home, name));',
    "bot/main.js": 'import "./plugins/calendar.js";\nimport "./plugins/loader.js";',
  };
  expect(split(files, "bot/plugins/calendar.js")).toBeTypeOf("object");
  expect(split({ ...files, "bot/plugins/clock.js": "" }, "bot/plugins/calendar.js")).toMatch(/seems to load every/);
});
