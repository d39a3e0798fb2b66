import { expect, it } from "vitest";

import { faultsOf } from "../../registry/project.js";

const SERVER = `
  server.registerTool("look", { description: "Works.", annotations: { readOnlyHint: true }, writes: false }, () => 1);
  server.registerTool("wipe", { description: "Works." }, () => 1);
  const SAFE = ["look", "wipe", "ide_save"];`;

it.each([
  ["a key that the readers may leave out", { key: "writes" }, [], []],
  ["a key that no tool has", { key: "wirtes" }, [], ["unresolved SAFE mutating"]],
  ["a hint that a member lacks", { key: "annotations.readOnlyHint" }, [], ["unresolved wipe annotations.readOnlyHint"]],
  ["a hint that an exception lacks", { key: "annotations.readOnlyHint" }, ["wipe"], []],
  ["the name of an external tool", { names: ["*_save"] }, [], ["tool-lists ide_save SAFE:mutating"]],
  ["the name of an external exception", { names: ["*_save"] }, ["ide_*"], []],
])("judges a read-only list by %s", async (_, mutating, except, expected) => {
  const lists = [{ source: "a.ts#SAFE", mutating: "none", except }];
  expect(await faultsOf(SERVER, { mutating, external: ["ide_*"], lists })).toEqual(expected);
});
