import fs from "node:fs";
import { expect, test } from "vitest";
import { fixture, project } from "../support/project.js";

const invoices = () => fixture("fix-modules").commit();
const status = (app) => app.git("status --porcelain").trim();

test("a dry run prints the patch of a split, and writes nothing", async () => {
  const app = invoices();
  const { stdout, stderr, status: code } = app.run("fix --dry-run");
  expect([code, status(app)]).toEqual([0, ""]);
  expect(stderr).toContain("Would fix 1 debt");
  await expect(stdout).toMatchFileSnapshot("snapshots/modules.diff");
});

test("a fix tightens the baseline, a second changes nothing, and its patch takes it back", () => {
  const app = invoices();
  app.succeeds("init");
  app.commit();
  expect(app.succeeds("fix")).toContain("There is nothing to fix");

  const [, patch] = /git apply -R (\S+)/.exec(app.succeeds("--fix --all"));
  expect(app.entries("module-size")).toEqual([]);
  expect(app.report("--base HEAD").ok).toBe(true);
  expect(JSON.parse(app.succeeds("fix --all --dry-run --format json"))).toMatchObject({ fixes: [], patch: "" });

  app.git(["apply", "-R", patch]);
  expect(status(app)).toBe("");
});

test("a file that grew gets back to its entry, and its BOM and line ends stay", () => {
  const app = invoices();
  app.succeeds("init");
  app.commit();
  app.edit("src/invoice.ts", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}export const DUE_DAYS = 30;\n`);

  const { fixes } = JSON.parse(app.succeeds("fix --base HEAD --format json"));
  const created = [{ file: "src/tax-zone.ts", name: null }];
  expect(fixes).toEqual([
    { rule: "module-size", file: "src/invoice.ts", subject: null, before: 51, after: 46, created },
  ]);
  expect(app.read("src/invoice.ts")).toMatch(/^\uFEFF([^\n]*\r\n)+export const DUE_DAYS = 30;\n$/);
  expect(app.read("src/tax-zone.ts")).toMatch(/^([^\n]*\r\n)+$/);
});

test("what cannot be written safely is skipped, and the exit code is the check's", () => {
  const app = invoices().write({ ".gitignore": "invoice-*\n" }).commit();
  const reasons = () => {
    const { stdout, status: code } = app.run("fix --format json");
    expect(code).toBe(1);
    return JSON.parse(stdout).skipped.map(({ reason }) => reason);
  };
  expect(reasons()).toEqual([expect.stringContaining("git would ignore src/invoice-")]);
  expect(status(app)).toBe("");

  fs.appendFileSync(app.path("src/invoice.ts"), Buffer.from("// Größe\n", "latin1"));
  expect(reasons()).toEqual([expect.stringContaining("is not UTF-8")]);
});

test("bad arguments are refused", () => {
  const app = invoices();
  expect(app.refusal("fix --rule complexty")).toContain('Did you mean "complexity"?');
  expect(app.refusal("fix --tool list_*")).toContain("matches no inline case");
  expect(app.refusal("fix --to ../pack.ts")).toContain("outside the project");
  expect(app.run("fix --rule complexity --to pack.ts").stdout).toContain("none moves to pack.ts");
});

test("the pieces that a reviewer may not like are named, and the others are not", () => {
  const source = `export function tally(rows, low, high, sizes, names, marks) {
  let count = 0;
  let total = 0;
  let longest = 0;
  for (const row of rows) {
    if (row.size > low && row.size < high) count++;
    if (sizes.has(row.size) || names.has(row.name)) total += row.size;
    if (marks.has(row.mark) && row.size > longest) longest = row.size;
  }
  return arguments[6] ? [count, total, longest] : [];
}

export function bill(prices) {
  // Sum the prices
  let total = 0;
  for (const price of prices) {
    if (price > 9 && price < 99) total += price;
  }

  if (arguments[1] || arguments[2] || arguments[3] || arguments[4]) return 1;
  return total;
}
`;
  const app = project({ "shop.js": source }).config({ version: 2, rules: { complexity: { max: 7 } } });
  const [fixed, rough] = app.succeeds("fix").split("safe but rough");
  expect(fixed).toContain("sumPrices");
  expect(rough).toMatch(/\n {2}shop\.js {2}\w+/);
  expect(rough).not.toContain("sumPrices");
});

test.each([
  [";({ rate } = prices)\n  {\n    rate++\n  }", "TypeScript cannot parse line 4: '=>' expected."],
  ["rate = 0755", undefined],
])("a file is skipped if TypeScript misreads it, and not for a lesser complaint: %j", (statement, reason) => {
  const source = `function bill(prices) {
  let rate
  ${statement}

  // Sum the prices
  let total = 0
  for (const price of prices) {
    if (price > 9 && price < 99) total += price
  }

  return arguments[1] || arguments[2] ? rate : total
}
`;
  const app = project({ "shop.cjs": source }).config({ version: 2, rules: { complexity: { max: 4 } } });
  const { fixes, skipped } = JSON.parse(app.run("fix --format json").stdout);
  expect([fixes.length, skipped[0]?.reason]).toEqual([reason ? 0 : 1, reason]);
});
