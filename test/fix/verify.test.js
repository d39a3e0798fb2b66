import { expect, test } from "vitest";
import { affectedImporters } from "../../src/commands/fix/verify/importers.js";
import { noNewCycle } from "../../src/commands/fix/verify/cycles.js";
import { noRuleIsWorse } from "../../src/commands/fix/verify/rules.js";
import { noLineRunsOn } from "../../src/commands/fix/verify/run-ons.js";
import { noNewDiagnostic } from "../../src/commands/fix/verify/types.js";
import { sourceChanges } from "../../src/commands/fix/write/changes.js";
import { project } from "../support/project.js";
import { workspaceOf } from "./workspace.js";

const tsconfig = JSON.stringify({ compilerOptions: { lib: ["es5"], module: "preserve", types: [] } });

/** Why a guarantee refuses these changes. */
function breach(guarantee, files, texts) {
  const workspace = workspaceOf({ "tsconfig.json": tsconfig, ...files });
  const changes = new Map(Object.entries(texts));
  const broken = guarantee({ plan: { changes } }, { workspace }, { workspace: workspace.with(changes) });
  return broken?.reason ?? broken;
}

test("an error that moves with its code is not new, and a second one is", () => {
  const wrong = "export const count: number = 'one';\n";
  const moved = { "a.ts": 'export { count } from "./b";\n', "b.ts": wrong };
  expect(breach(noNewDiagnostic, { "a.ts": wrong }, moved)).toBeUndefined();
  expect(breach(noNewDiagnostic, { "a.ts": wrong }, { "a.ts": wrong, "b.ts": wrong })).toBeUndefined();
  expect(breach(noNewDiagnostic, { "a.ts": wrong }, { "a.ts": wrong + wrong.replace("count", "sum") })).toMatch(
    /TS2322/,
  );
});

test("a missing name is the same error whether or not the compiler suggests another", () => {
  const uses = "export const size = Buffer.from('').length;\n";
  expect(breach(noNewDiagnostic, { "a.ts": uses }, { "a.ts": `export const buffer = 1;\n${uses}` })).toBeUndefined();
  expect(breach(noNewDiagnostic, { "a.ts": uses }, { "a.ts": `${uses}buffer;\n` })).toMatch(/'buffer'/);
});

test.each(["Answer", "NodeJS.Timeout"])("the missing type %s may be spelled again in its file", (type) => {
  const files = { "a.ts": `export let first: ${type};\n`, "b.ts": "export {};\n" };
  const added = (file, line) => breach(noNewDiagnostic, files, { ...files, [file]: files[file] + line });
  expect(added("a.ts", `export function second(given: ${type}) {}\n`)).toBeUndefined();
  expect(added("b.ts", `export function second(given: ${type}) {}\n`)).toMatch(/in b\.ts: Cannot find name/);
  expect(added("a.ts", "export function second(given: Other) {}\n")).toMatch(/'Other'/);
  expect(added("a.ts", `export const second = ${type};\n`)).toMatch(/Cannot find name/);
});

test("an importer is compiled again when an inferred type changes, or a subclass has the new member's name", () => {
  const files = {
    "a.ts": "export const size = () => 1;\nexport class Base {\n}\n",
    "b.ts": 'import { Base, size } from "./a";\nsize().toFixed();\nclass Sub extends Base {\n  load() {}\n}\n',
  };
  const edited = (from, to) => breach(noNewDiagnostic, files, { "a.ts": files["a.ts"].replace(from, to) });
  expect(edited("1", "'1'")).toMatch(/in b\.ts/);
  expect(edited("{\n", "{\n  private load() {}\n")).toMatch(/TS2415 in b\.ts/);
  expect(edited("{\n", "{\n  private save() {}\n")).toBeUndefined();
});

test("no importer is compiled again where a type is only spelled in another order", () => {
  const text = (union, members) => `export declare const mode: ${union};\nexport const size = { ${members} };\n`;
  const before = workspaceOf({
    "tsconfig.json": tsconfig,
    "a.ts": text("1 | 2", "x: 1, y: 1"),
    "b.ts": 'import "./a";\n',
  });
  const affected = (edited) => affectedImporters(["a.ts"], before, before.with(new Map([["a.ts", edited]])));
  expect(affected(text("2 | 1", "y: 1, x: 1"))).toEqual([]);
  expect(affected(text("1 | 3", "x: 1, y: 1"))).toEqual(["b.ts"]);
  expect(affected(text("1 | 2", "x: 1, y: ''"))).toEqual(["b.ts"]);
});

test("a class's first private member is checked against the importers that count on its shape", () => {
  const files = {
    "a.ts": "export class Doc {\n  size = 1;\n}\n",
    "b.ts": 'import { Doc } from "./a";\nexport const doc: Doc = { size: 2 };\n',
  };
  const edited = files["a.ts"].replace("}", "  private grow() {}\n}");
  expect(breach(noNewDiagnostic, files, { "a.ts": edited })).toMatch(/in b\.ts/);
});

test.each([
  ["a #field outside its class", "export const idOf = (other) => other.#id;\n"],
  ["a reserved word for a name", "export function idOf(package) {}\n"],
])("in JavaScript that is not checked, %s is still an error", (_name, text) => {
  expect(breach(noNewDiagnostic, { "a.js": "export {};\n" }, { "a.js": text })).toMatch(/would not compile/);
});

test.each(["(run)()", "[1].map(run)", "`a`.trim()", "/a/.test(b)"])(
  "%s may not come to go on from the line above",
  (line) => {
    const text = (between) => `const first = list\n${between}${line}\n`;
    const files = { "a.js": text("function run() {}\n") };
    expect(breach(noLineRunsOn, files, { "a.js": text("") })).toMatch(/Put a `;` before it/);
    expect(breach(noLineRunsOn, files, { "a.js": text(";") })).toBeUndefined();
  },
);

test("a cycle is new unless it is of types alone", () => {
  const moved = (keyword) => ({ "a.ts": 'import "./b";', "b.ts": `${keyword} { A } from "./a";\nexport { A };` });
  expect(breach(noNewCycle, { "a.ts": "" }, moved("import"))).toMatch(/cycle between b\.ts and a\.ts/);
  expect(breach(noNewCycle, { "a.ts": "" }, moved("import type"))).toBeUndefined();
});

test("a failure may move, but may neither grow nor double", () => {
  const state = (...failures) => {
    const grounds = failures.map(([file, subject, value]) => [
      { rule: "complexity", status: "new", file, subject, value, message: `${subject} has ${value}` },
      { rule: { kind: "file" }, match: { debt: {} } },
    ]);
    return { outcome: { grounds: new Map(grounds) } };
  };
  const proposal = {
    task: { file: "a.ts" },
    plan: { fixes: [], changes: new Map(Object.entries({ "a.ts": "", "b.ts": "" })) },
  };
  const after = (...failures) => noRuleIsWorse(proposal, state(["a.ts", "f", 20]), state(...failures))?.reason;
  expect(after(["b.ts", "f", 20])).toBeUndefined();
  expect(after(["a.ts", "f", 21])).toMatch(/f has 21/);
  expect(after(["a.ts", "f", 20], ["a.ts", "g", 16])).toMatch(/g has 16/);
});

test("a file that changed or appeared during the run is not overwritten", () => {
  const app = project({ "a.ts": "edited meanwhile", "b.ts": "made meanwhile" });
  for (const file of ["a.ts", "b.ts"]) {
    const workspace = workspaceOf({ "a.ts": "as planned on" }).with(new Map([[file, "refactored"]]));
    expect(() => sourceChanges({ original: { root: app.dir }, workspace })).toThrow(`${file} changed while`);
  }
});
