import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { divide } from "./divide.js";

const VITEST = fileURLToPath(new URL("../../../node_modules/vitest/vitest.mjs", import.meta.url));

const SHOP = {
  "shop.test.ts": `// Copyright The Shop
// @vitest-environment node
import { format } from "node:util";
import { price } from "./prices.js";

const { cents } = vi.hoisted(() => ({ cents: 250 }));
vi.mock("./prices.js", () => ({ price: () => cents }));

const label = (amount: number) => format("%d cents", amount);
const twice = (amount: number) => amount * 2;

describe("shop", () => {
  let cart: number[];

  beforeEach(() => {
    cart = [price()];
  });

  describe("totals", () => {
    it("adds up", () => {
      cart.push(twice(1));
      expect(cart).toEqual([250, 2]);
    });
  });

  // What the customer reads
  describe("printed receipts", () => {
    it.each([0, 1])("labels line %i", (line) => {
      cart.push(price());
      expect(label(cart[line])).toBe("250 cents");
    });

    it("is wrong", () => {
      expect(twice(cart.length)).toBe(3);
    });
  });
});
`,
  "prices.ts": "export const price = () => 1;\n",
};

/** Each test's full title and result. */
function run(files) {
  const root = mkdtempSync(join(tmpdir(), "ratchetlint-suites-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, file), text);
  const { stdout } = spawnSync(process.execPath, [VITEST, "run", "--globals", "--reporter=json"], { cwd: root });
  const results = JSON.parse(stdout).testResults.flatMap(({ assertionResults }) => assertionResults);
  return results.map(({ fullName, status }) => `${fullName}: ${status}`).sort();
}

test("a suite leaves with its header, mocks, hooks and declarations", async () => {
  const texts = Object.entries(divide(SHOP, { by: 8 })).map(([file, text]) => `==> ${file}\n${text}`);
  await expect(texts.join("\n")).toMatchFileSnapshot("snapshots/shop.txt");
});

test("the same tests run, with the same results", () => {
  const divided = divide(SHOP, { by: 8 });
  const before = run(SHOP);
  expect(before.map((line) => line.endsWith("passed"))).toEqual([false, true, true, true]);
  expect(Object.keys(divided)).toHaveLength(2);
  expect(run({ ...SHOP, ...divided })).toEqual(before);
});

test("tests without a suite fill as many files as the limit takes", () => {
  const tests = ["apples", "pears", "plums", "figs", "limes"].map(
    (fruit) => `test("${fruit}", () => {\n  ok(1);\n});\n`,
  );
  const head = 'const test = require("node:test");\nconst { ok } = require("node:assert");\n\n';
  const texts = Object.values(divide({ "fruit.test.cjs": head + tests.join("\n") }, { by: 12, limit: 8 }));
  expect(texts).toHaveLength(3);
  expect(texts.every((text) => text.startsWith(head))).toBe(true);
  expect(tests.map((each) => texts.filter((text) => text.includes(each)).length)).toEqual([1, 1, 1, 1, 1]);
});
