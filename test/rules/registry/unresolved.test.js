import { expect, it } from "vitest";

import { definition, faultsOf, pack } from "../../registry/project.js";

const WRITER = `const w = ${definition('"write"', "", 'kind: "Edit", execute() {}')};`;

it.each([
  [
    "definitions",
    "const p = { definitions: load(), handlers: { read: () => 1 } };",
    {},
    ["p definitions", "read tool"],
  ],
  ["a handler", `const p = { definitions: [${definition('"t"')}], handlers: { t: imported } };`, {}, ["t handler"]],
  ["a description", 'server.tool("t", describe(), {}, () => 1);', {}, ["t description"]],
  ["a schema", 'server.tool("t", "Works.", shape(), ({ a }) => a);', {}, ["t schema"]],
  ["a tag", WRITER.replace('"Edit"', "kindOf()"), { capability: {} }, ["write kind"]],
  ["tag values", `${WRITER} const K = kinds();`, { capability: "a.ts#K" }, ["K entries"]],
  ["a grants table", `${WRITER} const G = { ...load() };`, { grants: "a.ts#G" }, ["G entries"]],
  ["a grant row", `${WRITER} const G = { write: load() };`, { grants: "a.ts#G" }, ["write grants"]],
  ["a list", `${WRITER} const L = [...load()];`, { lists: [{ source: "a.ts#L", mutating: "all" }] }, ["L entries"]],
  ["a file with a syntax error", `${WRITER} const broken = {`, {}, ["a everything"]],
])("reports %s that it cannot read, and no error", async (_, text, entry, expected) => {
  expect(await faultsOf(text, entry)).toEqual(expected.map((fault) => `unresolved ${fault}`));
});

it("keeps one pack's gap from excusing another pack", async () => {
  const text = `${pack("a", "one").replace("one: () => 1", "...load()")} ${pack("b", "two").replace("two: () => 1", "")}`;
  expect(await faultsOf(text)).toEqual(["handler-parity two no-handler", "unresolved a handlers"]);
});

it("keeps a computed name from excusing what it cannot be", async () => {
  const text = `${WRITER} const t = ${definition("`git_${verb()}`")}; const L = ["git_log", "wirte"];`;
  expect(await faultsOf(text, { lists: [{ source: "a.ts#L" }] })).toEqual([
    "tool-lists wirte L:unknown",
    "unresolved t definitions",
    "unresolved git_log tool",
  ]);
});

it.each([
  ["a grants table", { "g.ts": "const G = { one: [] }}, two: [] };" }, ["G entries"]],
  [
    "a table that is spread",
    { "g.ts": 'import { H } from "./h"; const G = { ...H };', "h.ts": "export const H = { one: [] }}, two: [] };" },
    ["G entries"],
  ],
  ["a registration", { "r.ts": 'import { p } from "./a"; const all = []], p];' }, ["r everything"]],
  ["a pack", { "a.ts": `${pack("p", "one", "two").replace("two: () => 1", "")} }` }, ["a everything"]],
])("draws no error from %s with a syntax error", async (_, change, expected) => {
  const files = {
    "a.ts": pack("p", "one", "two"),
    "g.ts": "const G = { one: [], two: [] };",
    "r.ts": 'import { p } from "./a"; const all = [p];',
    ...change,
  };
  expect(await faultsOf(files, { grants: "g.ts#G", register: "r.ts#all" })).toEqual(
    expected.map((fault) => `unresolved ${fault}`),
  );
});
