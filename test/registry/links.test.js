import { describe, expect, test } from "vitest";
import { adopted, project } from "../support/project.js";
import { factsOf } from "../support/measure.js";
import { checkBuffer } from "../../src/check/buffer.js";
import { fileRules } from "../../src/rules/index.js";
import { factsOfScript } from "../../src/syntax/js/parse.js";

const CONFIG = { version: 2, rules: { "thin-execute": { max: 3 } } };
const steps = (count) => Array.from({ length: count }, (_, index) => `step${index}(input);`).join("\n");
const BODY = `{\n${steps(4)}\n}`;
const NOTES = `export function search(input) ${BODY}\nexport function unrelated(input) ${BODY}\n`;
const IMPORT = 'import { search } from "./notes.js";';
const register = (handler) => `server.registerTool("search", { description: "Finds notes." }, ${handler});`;
const dispatch = (body) => `export async function executeTool(name, args) { ${body} }`;

/** Lays each case out in a folder of its own, so that one check serves them all. */
function errorsByCase(cases) {
  const files = Object.values(cases).flatMap(([own], index) =>
    Object.entries(own).map(([file, text]) => [`case${index}/${file}`, text]),
  );
  const { findings } = project(Object.fromEntries(files)).config(CONFIG).report();
  const within = (folder) =>
    findings
      .filter(({ file }) => file.startsWith(folder))
      .map((each) => `${each.file.slice(folder.length)} ${each.subject}`);
  return Object.fromEntries(Object.keys(cases).map((name, index) => [name, within(`case${index}/`)]));
}

const wanted = (cases) => Object.fromEntries(Object.entries(cases).map(([name, [, ...errors]]) => [name, errors]));
const served = (text, more = {}) => ({ "notes.ts": NOTES, "server.ts": text, ...more });
const FOUND = "notes.ts search";

test("an imported handler is measured where it stands", () => {
  const cases = {
    "by name": [served(IMPORT + register("search")), FOUND],
    "in a wrapper": [served(IMPORT + register("withAuth(search)")), FOUND],
    "behind an arrow": [served(IMPORT + register("(args) => search(args, client)")), FOUND],
    "through a namespace": [served(`import * as notes from "./notes"; ${register("notes.search")}`), FOUND],
    "through barrels in a cycle": [
      served(`import { find } from "./all"; ${register("find")}`, {
        "all.ts": 'export * from "./more";',
        "more.ts": 'export * from "./all"; export { search as find } from "./notes";',
      }),
      FOUND,
    ],
    "in an imported object": [
      served(`import tool from "./tool"; ${register("(args) => tool.go(args)")}`, {
        "tool.ts": `${IMPORT} export default { go: search };`,
      }),
      FOUND,
    ],
    "in an imported table": [
      served(`import { TABLE } from "./table"; ${dispatch("const run = TABLE[name]; return run(args);")}`, {
        "table.ts": `${IMPORT} export const TABLE = { search };`,
      }),
      FOUND,
    ],
    "loaded in a short case": [
      served(
        dispatch(
          'switch (name) { case "a": { const { search } = await import("./notes"); result = await search(args); break; } }',
        ),
      ),
      FOUND,
      "server.ts a",
    ],
    "made by a factory": [
      {
        "notes.ts": `export const make = (db) => (input) => ${BODY};`,
        "server.ts": `import { make } from "./notes"; ${register("make(db)")}`,
      },
      "notes.ts make.<anonymous>",
    ],
    "as a method": [
      {
        "notes.ts": `export class Notes { find(input) ${BODY} }`,
        "server.ts": `import { Notes } from "./notes"; const notes = new Notes(); ${register("(args) => notes.find(args)")}`,
      },
      "notes.ts Notes.find",
    ],
    "in CommonJS": [
      {
        "notes.cjs": `function search(input) ${BODY}\nmodule.exports = { search };`,
        "server.cjs": `const { search } = require("./notes.cjs"); ${register("search")}`,
      },
      "notes.cjs search",
    ],
    "in another file of a Go package": [
      {
        "notes.go": `package a\nfunc search(ctx context.Context, input In) (string, error) {\n${steps(4)}\n}\n`,
        "tools.go": 'package a\nvar Search = kit.MustTool("search", "Finds notes.", search)\n',
      },
      "notes.go search",
    ],
    "but not a function that is told what to do": [served(IMPORT + register('(args) => search("GET", args)'))],
    "nor one that presents a result": [served(IMPORT + register("async (args) => search(await work(args))"))],
    "nor a step of a longer handler": [
      served(IMPORT + register("(raw) => { const a = parse(raw); const b = search(a); return show(b); }")),
    ],
  };
  expect(errorsByCase(cases)).toEqual(wanted(cases));
});

test("cases are found and named across files", () => {
  const onCall = 'import { route } from "./route"; server.setRequestHandler(CallToolRequestSchema, route);';
  const cases = {
    "an enum member, a constant and a static": [
      {
        "names.ts":
          'export enum Name { A = "one" } export { TWO } from "./more"; export class Three { static Name = "three"; }',
        "more.ts": 'export const TWO = "two";',
        "server.ts": `import { Name, TWO, Three, FOUR } from "./names"; ${dispatch("switch (name) { case Name.A: case TWO: case Three.Name: case FOUR: }")}`,
      },
      ...["one", "two", "three", "FOUR"].map((name) => `server.ts ${name}`),
    ],
    "a Go constant": [
      {
        "names.go": 'package a\nconst ToolRead = "read"\n',
        "server.go": "package a\nfunc executeTool(name string) {\nswitch name {\ncase ToolRead:\n}\n}\n",
      },
      "server.go read",
    ],
    "an imported request handler": [
      {
        "server.ts": onCall,
        "route.ts": 'export function route({ params }) { if (params.name === "one") return work(params); }',
      },
      "route.ts one",
    ],
  };
  expect(errorsByCase(cases)).toEqual(wanted(cases));
});

describe("a check of a few files sees what a whole one does", () => {
  const FILES = {
    "notes.ts": NOTES,
    "all.ts": 'export { search } from "./notes.js";',
    "server.ts": `import { search } from "@app/all"; ${register("search")}`,
    "other/all.ts": `export function search(input) { ${"log(other);".repeat(9)} }`,
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@app/*": ["./*"] } } }',
  };
  const OTHER = "new thin-execute other/all.ts search >9";

  test.each([
    ["the handler", { "notes.ts": NOTES.replace("{", "{ log();") }, "grew thin-execute notes.ts search 4>5"],
    [
      "the tool",
      { "server.ts": `${FILES["server.ts"]} import { unrelated } from "./notes"; ${register("unrelated")}` },
      "new thin-execute notes.ts unrelated >4",
    ],
    ["a barrel between them", { "all.ts": 'export * from "./other/all";' }, OTHER],
    ["an alias", { "tsconfig.json": FILES["tsconfig.json"].replace("./*", "./other/*") }, OTHER],
  ])("after a change to %s, cold and warm", (_, edits, error) => {
    const repository = adopted(FILES, CONFIG).write(edits);
    expect(repository.errors("--base main")).toContain(error);
    expect(repository.report("--base main --no-cache")).toEqual(repository.report("--base main"));
  });

  test("after an unfrozen handler grows past the limit, or a label takes another value", () => {
    const repository = adopted(
      {
        ...served(IMPORT + register("search"), { "notes.ts": "export function search(input) { one(); }" }),
        "names.ts": 'export const READ = "read";',
        "route.ts": `import { READ } from "./names"; ${dispatch("switch (name) { case READ: }")}`,
      },
      CONFIG,
    );
    expect(repository.write({ "notes.ts": NOTES }).errors("--base main")).toEqual([
      "new thin-execute notes.ts search >4",
    ]);
    repository.git("checkout .");
    repository.write({ "names.ts": 'export const READ = "load";' });
    expect(repository.errors("--base main")).toContain("new inline-cases route.ts load");
  });

  test("when only the handler's file is named", () => {
    expect(project(FILES).config(CONFIG).errors("notes.ts")).toEqual(["new thin-execute notes.ts search >4"]);
  });
});

test("version 1 follows no import", () => {
  expect(
    project(served(IMPORT + register("search")))
      .config({ ...CONFIG, version: 1 })
      .errors(),
  ).toEqual([]);
});

describe("a change needs no links followed", () => {
  const offers = (text) => factsOf(text, { version: 2, statementsAbove: 3, offers: true }).offers;
  const BEFORE = `import { far } from "./far"; function near(input) ${BODY} export const table = { a: small }; export function small() { one(); }`;

  test.each([`// More.\n${BEFORE}`, `${BEFORE} export function other() { two(); }`, BEFORE.replace("step0", "first")])(
    "where it offers the same: %#",
    (after) => expect(offers(after)).toEqual(offers(BEFORE)),
  );

  test.each([
    BEFORE.replace("a: small", "a: near"),
    BEFORE.replace("a: small", "a: far"),
    BEFORE.replace("a: small", "...far"),
    BEFORE.replace("one();", "return near();"),
    BEFORE.replace("one();", "return far();"),
    `${BEFORE} export * from "./more";`,
    `${BEFORE} export enum Name { A = "a" }`,
    `${BEFORE} export class Notes { find(input) ${BODY} }`,
    `${BEFORE} export const make = () => (input) => { return near(input); };`,
    `${BEFORE} export function route(name) { if (name === "a") return one(); }`,
  ])("unless what it offers differs: %#", (after) => expect(offers(after)).not.toEqual(offers(BEFORE)));
});

test("an editor, which sees one file, calls no linked entry stale and still sees it grow", () => {
  const files = served(IMPORT + register("search"), {
    "names.ts": 'export const READ = "read";',
    "route.ts": `import { READ } from "./names"; ${dispatch("switch (name) { case READ: }")}`,
  });
  const repository = adopted(files, CONFIG);
  const statuses = (file, text) =>
    checkBuffer({
      path: repository.path(file),
      cwd: repository.dir,
      rules: fileRules,
      options: {},
      measure: (focus) => factsOfScript(file, text, focus),
    }).findings.map(({ status }) => status);
  expect(statuses("notes.ts", NOTES)).toEqual(["frozen"]);
  expect(statuses("notes.ts", NOTES.replace("{", "{ log();"))).toEqual(["grew"]);
  expect(statuses("route.ts", files["route.ts"])).toEqual([]);
});
