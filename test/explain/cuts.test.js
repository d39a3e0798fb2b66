import { expect, test } from "vitest";
import { project } from "../support/project.js";

const ORDERS = `export function settle(orders, strict) {
  if (strict && orders.length === 0) return [];

  // Refund what is left.
  for (const order of orders) {
    if (order.paid) order.closed ??= Date.now();
    while (order.credit > 0) order.credit -= order.rate;
  }
  return strict ? orders.filter(Boolean) : orders;
}
`;

test("it shows the cuts that fix then makes, and writes nothing", () => {
  const repository = project({ "orders.js": ORDERS }).config({ rules: { complexity: { max: 6 } } });
  const { fix } = JSON.parse(repository.commit().succeeds("explain orders.js:1 --format json")).values[0];
  const text = repository.succeeds("explain orders.js:1");
  expect(repository.git("status --porcelain")).toBe("");
  expect(fix.pieces).toMatchObject([{ file: "orders.js", lines: [{ first: 5, last: 8 }] }]);
  expect(text).toContain(`fix would take it from 8 to ${fix.after}`);

  const [, command] = /To do so: ratchetlint (.*)/.exec(text);
  const [made] = JSON.parse(repository.succeeds(`${command} --format json`)).fixes;
  expect(made).toMatchObject({ after: fix.after, created: [{ name: fix.pieces[0].name }] });
});

test("it says why fix would skip a debt", () => {
  const go = "package a\n\nfunc Pick(a, b bool) bool {\n\treturn a && b\n}\n";
  const repository = project({ "a.go": go }).config({ rules: { complexity: { max: 1 } } });
  expect(repository.succeeds("explain a.go:3")).toMatch(/^fix would skip it\. .*gopls/m);
});
