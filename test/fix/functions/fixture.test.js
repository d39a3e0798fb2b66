import fs from "node:fs";
import path from "node:path";
import { structuredPatch } from "diff";
import { expect, test } from "vitest";
import { cut } from "./cut.js";

const FOLDER = path.join(import.meta.dirname, "../../../fixtures/fix-functions");
const FILES = Object.fromEntries(
  fs.readdirSync(FOLDER).map((file) => [file, fs.readFileSync(path.join(FOLDER, file), "utf8")]),
);

test.each([
  ["checkout.ts", "complexity", 8],
  ["checkout.ts", "cognitive-complexity", 8],
  ["tracker.ts", "complexity", 8],
  ["parcel-row.tsx", "complexity", 7],
  ["labels.cjs", "complexity", 8],
  ["refund-tool.ts", "thin-execute", 7],
])("%s is cut for %s", async (file, rule, max) => {
  const { reason, text, errors } = cut({ [file]: FILES[file], ...FILES }, { rule, max });
  expect(reason).toBeUndefined();
  expect(errors()).toEqual([]);
  const { hunks } = structuredPatch(file, file, FILES[file], text, "", "", { context: 2 });
  const patch = hunks.map(({ lines }) => `@@\n${lines.join("\n")}\n`).join("");
  await expect(patch).toMatchFileSnapshot(`snapshots/${file}.${rule}.diff`);
});
