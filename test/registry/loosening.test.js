import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { expect, it } from "vitest";
import { registryEntries } from "../../src/registry/config.js";

import { registryLoosenings } from "../../src/registry/loosening.js";

const LIST = { source: "l.ts#LEAN", max: 5, mutating: "all", frozen: true };
const ENTRY = {
  files: ["src"],
  packs: ["src/packs"],
  register: "r.ts#registry",
  grants: "g.ts#GRANTS",
  namePattern: "^fs_",
  external: ["grep"],
  capability: { key: "kind", values: ["Read", "Edit"] },
  mutating: { tags: ["Edit"], key: "sideEffect", names: ["write_*"] },
  lists: [LIST],
};
const changed = (change) => registryLoosenings({ registries: [ENTRY] }, { registries: [{ ...ENTRY, ...change }] });

it.each(Object.keys(ENTRY).filter((key) => key !== "files" && key !== "external"))(
  "reports that %s was removed",
  (key) => {
    expect(changed({ [key]: undefined })[0]).toContain(`registries[0].${key}`);
  },
);

it.each([
  [{ files: ["src/packs"] }, 'files lost "src"'],
  [{ packs: ["src/packs", "src"] }, 'packs gained "src"'],
  [{ register: ["r.ts#registry", "r.ts#all"] }, 'register gained "r.ts#all"'],
  [{ namePattern: "." }, 'namePattern changed from "^fs_" to "."'],
  [{ external: ["grep", "*"] }, 'external gained "*"'],
  [{ capability: { values: ["Read", "Edit", "Reed"] } }, 'capability.values gained "Reed"'],
  [{ mutating: { ...ENTRY.mutating, tags: [] } }, 'mutating.tags lost "Edit"'],
  [{ lists: [{ ...LIST, max: 6 }] }, "lists (l.ts#LEAN) max rose from 5 to 6"],
  [{ lists: [{ ...LIST, except: ["rm"] }] }, 'lists (l.ts#LEAN) except gained "rm"'],
  [{ lists: [{ ...LIST, frozen: false }] }, "lists (l.ts#LEAN) is no longer frozen"],
])("reports %j", (change, phrase) => {
  expect(changed(change)).toEqual([`registries[0].${phrase}`]);
});

it.each([
  { files: ["lib", "src"] },
  { files: undefined },
  { register: ["r.ts#registry"] },
  { external: [] },
  { capability: { values: ["Read"] } },
  { lists: [{ source: "l.ts#OTHER" }, { ...LIST, max: 4 }] },
])("passes %j", (change) => {
  expect(changed(change)).toEqual([]);
});

it("ignores order and additions, and sees removals", () => {
  const other = { files: ["other"] };
  const before = { registries: [ENTRY, other], mirrors: [["a#A", "b#B"]] };
  expect(registryLoosenings(before, { registries: [other, {}, ENTRY], mirrors: [["c#C", "b#B", "a#A"]] })).toEqual([]);
  expect(registryLoosenings(before, {})).toEqual([
    "registries[0] was removed",
    "registries[1] was removed",
    "the mirror of a#A and b#B was removed",
  ]);
});

it("has a config schema that converts to JSON Schema and rejects unknown keys", () => {
  const schema = v.strictObject(registryEntries);
  expect(toJsonSchema(schema).properties).toHaveProperty("registries.items.properties.grants.description");
  expect(v.is(schema, { registries: [ENTRY] })).toBe(true);
  expect(v.is(schema, { registries: [{ grant: "g.ts#GRANTS" }] })).toBe(false);
  expect(v.is(schema, { registries: [{ grants: "g.ts" }] })).toBe(false);
});
