import { expect, it } from "vitest";
import { definition, faultsOf, pack } from "./project.js";

const PACKS = {
  "packs/a.ts": pack("a", "one"),
  "packs/b.ts": pack("b", "two"),
  "packs/index.ts": 'export * from "./a"; export * from "./b";',
};
const IMPORTS = 'import { a, b } from "./packs"; import * as all from "./packs";';

function faults(text) {
  return faultsOf({ ...PACKS, "r.ts": `${IMPORTS}\n${text}` }, { register: "r.ts#register" });
}

it.each([
  "const register = compose([a, b]);",
  "const MORE = [b]; const register = compose([a, ...MORE]);",
  "const register = compose(Object.values(all));",
  "const definitions = [a, b].flatMap((p) => p.definitions); const register = { definitions, handlers: { ...a.handlers, ...b.handlers } };",
  "const register = new Registry(); register.add(a); register.add(b);",
  "function rest(r) { r.add(b); } export function register(r) { r.add(a); rest(r); }",
  "class App { register() { add(a); this.rest(); } rest() { add(b); } }",
  'async function register() { const { b: late } = await import("./packs"); return [a, late]; }',
  "const register = { definitions: [...a.definitions, ...b.definitions], handlers: { ...a.handlers, ...b.handlers } };",
])("reaches both packs from %s", async (text) => {
  expect(await faults(text)).toEqual([]);
});

it.each([
  "const register = compose([a]); export const unused = [b];",
  "const register = compose([all.a]);",
  "const register: Registry<typeof b> = compose([a]);",
  "function register(b) { return compose([a, b]); }",
  'async function register() { const { a } = await import("./packs"); return [a]; }',
])("misses a pack in %s", async (text) => {
  expect(await faults(text)).toEqual(["tool-registered b pack"]);
});

it.each([
  "const register = compose([a, ...discoverPacks()]);",
  "async function register() { for (const file of list()) add(await import(file)); }",
  'import { b as unseen } from "@/packs/b"; const register = [a, unseen];',
])("does not know what %s reaches", async (text) => {
  expect(await faults(text)).toEqual(["unresolved register registration"]);
});

it("tells the tools of one factory, and a class from its name", async () => {
  const text = `const make = (name) => (${definition("name", "", "execute() {}")}); const one = make("one"); const two = make("two");
    class ThreeTool { static Name = "three"; description = "Works."; execute() {} }
    function register(r) { r.add(one); log(ThreeTool.Name); }`;
  expect(await faultsOf(text, { register: "a.ts#register" })).toEqual([
    "tool-registered two tool",
    "tool-registered three tool",
  ]);
});

it.each([
  ["if (existsSync(B)) add(b);", ["exists:B"]],
  ["if (!fs.existsSync(B)) return; add(b);", ["exists:B"]],
  ["const there = await pathExists(B); if (on && there) add(b);", ["exists:B"]],
  ["existsSync(B) && add(b);", ["exists:B"]],
  ["add(...(existsSync(B) ? [b] : []));", ["exists:B"]],
  ["for (const path of PATHS.filter((p) => existsSync(p))) add(b);", ["exists:p"]],
  ["try { add(b); } catch { /* optional */ } try { add(b); } catch { return; }", ["catch:add", "catch:add:2"]],
  ["await load(b).catch(() => {});", ["catch:load"]],
  ["if (existsSync(B)) add(b); else warn(B);", []],
  ["if (!existsSync(B)) throw new Error(B); add(b);", []],
  ["if (existsSync(B)) return add(b); throw new Error(B);", []],
  ["try { add(b); } catch (error) { warn(error); }", []],
])("finds the silent skips in %s", async (body, details) => {
  expect(await faults(`async function register() { add(a); ${body} }`)).toEqual(
    details.map((detail) => `no-silent-skip register ${detail}`),
  );
});

it("tells the packs of one factory", async () => {
  const text = `const makePack = (packId, definitions, handlers) => ({ packId, definitions, handlers });
    const a = makePack("a", [${definition('"one"')}], { one() {} });
    const b = makePack("b", [${definition('"two"')}], {});
    const register = compose([a]);`;
  expect(await faultsOf(text, { register: "a.ts#register" })).toEqual([
    "handler-parity two no-handler",
    "tool-registered b pack",
  ]);
});
