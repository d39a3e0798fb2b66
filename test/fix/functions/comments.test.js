import { expect, test } from "vitest";
import { cut, cutBody, REST, SUM, TIED } from "./cut.js";

test("a comment for the compiler stays above its line", () => {
  const body = SUM.replace("  let total = 0;", '  // @ts-expect-error A string at first\n  let total: number = "";');
  const { text, errors } = cut(
    { "main.ts": `export function bill(prices: number[]): number {\n${body}${REST}}\n` },
    { max: 4 },
  );
  expect(text).toMatch(/function sumPrices.*\n.*Sum the prices\n.*@ts-expect-error.*\n {2}let total/);
  expect(errors()).toEqual([]);
});

test("a comment that stands apart above a piece's own stays in the function", () => {
  const source = `export function bill(prices) {\n  // All amounts are cents.\n\n${SUM}${REST}}\n`;
  const { text, names } = cut({ "main.js": source }, { max: 4 });
  expect(names).toEqual(["sumPrices"]);
  expect(text).toContain("  // All amounts are cents.\n\n  const total = sumPrices(prices);");
});

test.each(["2.", "Step 2:", "B.", "Second pass:"])("a comment numbered %s stays among the other steps", (number) => {
  const body = `${TIED}\n${SUM.replace("// ", `// ${number} `)}\n  return arguments[1] ? total : 0;\n`;
  const { text } = cutBody("prices", body, 7);
  expect(text).toContain(`  // ${number} Sum the prices\n  const total = sumPrices(prices);\n`);
  expect(text).toContain("}\n\nfunction sumPrices(prices) {\n  let total = 0;\n");
});

test.each(["Sum the prices. This must happen before the tax is added", "Sum the prices that were checked above"])(
  "a comment on the order of things stays at the call: %s",
  (comment) => {
    const body = `${TIED}\n${SUM.replace("Sum the prices", comment)}\n  return arguments[1] ? total : 0;\n`;
    expect(cutBody("prices", body, 7).text).toContain(`  // ${comment}\n  const total = `);
  },
);
