import { expect, test } from "vitest";
import { cut } from "./cut.js";

const LIBRARY = `
export interface Shop {
  rates: Record<string, { low: number; high: number; unit: string; since: string; until: string; note: string }>;
  open(): { low: number; high: number; unit: string; since: string; until: string; note: string };
}
export const DEFAULTS = { low: 1, high: 2, unit: "", since: "", until: "", note: "" };
`;

/** A function whose one paragraph that can leave needs `range`. */
const billWith = (declaration) => `${LIBRARY}
export function bill(shop: Shop, prices: number[], key: string): number {
  ${declaration}
  if (arguments[3] || arguments[4] || arguments[5]) return range.low + key.length + shop.rates.length.low;

  // Sum the prices
  let total = 0;
  for (const price of prices) {
    if (price > range.low && price < range.high) total += price;
  }

  return arguments[6] ? total : 0;
}
`;

test.each([
  ["const range = shop.rates[key];", 'Shop["rates"][string]'],
  ["const range = shop.open();", 'ReturnType<Shop["open"]>'],
  ["const range = DEFAULTS;", "typeof DEFAULTS"],
  ["const range = { ...DEFAULTS, low: 2 };", "typeof DEFAULTS"],
  ["const range = JSON.parse(key) as typeof DEFAULTS;", "typeof DEFAULTS"],
])("a type without a name is said by where its value comes from: %s", (declaration, type) => {
  const { text, errors } = cut({ "main.ts": billWith(declaration) }, { max: 6 });
  expect(text).toContain(`range: ${type}`);
  expect(errors()).toEqual([]);
});

test("what a schema has parsed is typed by that schema", () => {
  const source = billWith("const range = Range.parse(key);").replace(
    "export function bill",
    'import * as z from "./zod.js";\n\nconst Range = z.object(DEFAULTS);\n\nexport function bill',
  );
  const zod = `export interface Schema<T> { _output: T; parse(value: unknown): T }
export type infer<S extends Schema<unknown>> = S["_output"];
export declare function object<T>(shape: T): Schema<{ [K in keyof T]: T[K] }>;
`;
  const { text, errors } = cut({ "main.ts": source, "zod.ts": zod }, { max: 6 });
  expect(text).toContain("range: z.infer<typeof Range>");
  expect(errors()).toEqual([]);
});

test.each([
  ["return show(size)", "Size"],
  ["return showLarge(size)", "Size.Medium | Size.Large"],
])("a result keeps its declared type, unless the code after it needs more: %s", (use, type) => {
  const source = `export enum Size { Small, Medium, Large }
declare function show(size: Size): string;
declare function showLarge(size: Size.Medium | Size.Large): string;

export function label(parcel: { grams: number; litres: number }): string {
  if (arguments[1] || arguments[2] || arguments[3]) return show(0) + showLarge(1);

  let size: Size;
  if (parcel.grams > 2000 || parcel.litres > 20) {
    size = Size.Large;
  } else {
    size = Size.Medium;
  }

  ${use} + arguments[4];
}
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 4 });
  expect(text).toContain(`): ${type} {`);
  expect(errors()).toEqual([]);
});

test("a type is imported below the other import of its module", () => {
  const files = {
    "main.ts": `import { load } from "./store.js";
import { tax } from "./tax.js";

export function bill(prices: number[]): number {
  const store = load();
  if (arguments[1] || arguments[2] || arguments[3]) return store.rate + tax;

  // Sum the prices
  let total = 0;
  for (const price of prices) {
    if (price > 9 && price < 99) total += price * store.rate;
  }

  return arguments[4] ? total : 0;
}
`,
    "store.ts": "export interface Store { rate: number }\nexport const load = (): Store => ({ rate: 1 });\n",
    "tax.ts": "export const tax = 1;\n",
  };
  expect(cut(files, { max: 5 }).text).toMatch(/^import \{ load \}.*\nimport type \{ Store \}.*\nimport \{ tax \}/);
});

test("a piece that never gives null does not say that it may", () => {
  const source = `export function faultIn(path: string, stat: (path: string) => void): string | null {
  if (arguments[2] || arguments[3] || arguments[4]) return null;
  try {
    stat(arguments[5]);
  } catch (error) {
    if (error instanceof Error && error.message === "ENOENT") return \`Path does not exist: \${path}\`;
    return \`Failed to access \${path}: \${String(error)}\`;
  }
  return null;
}
`;
  const { text, errors } = cut({ "main.ts": source }, { max: 5 });
  expect(text).toContain("(error: unknown, path: string): string {");
  expect(errors()).toEqual([]);
});

test("an object that is only handed on is typed as what takes it", () => {
  const source = billWith("const range = shop.open();")
    .replace("price > range.low && price < range.high", "isIn(range, price) && price > 0")
    .replace(
      "export function",
      "export interface Range { low: number }\ndeclare function isIn(range: Range, price: number): boolean;\n\n$&",
    );
  const { text, errors } = cut({ "main.ts": source }, { max: 6 });
  expect(text).toContain("range: Range): number {");
  expect(errors()).toEqual([]);
});

test.each([
  ["Array<string | number>", "Array<{ cents: number }>"],
  ["(string | number)[]", "{ cents: number }[]"],
])("a file without such arrays follows a project that has %s", (other, type) => {
  const main = `export function bill(tags: string[]): number {
  const prices = tags.map((tag) => ({ cents: Number(tag) }));
  if (arguments[1] || arguments[2] || arguments[3]) return prices.length;

  // Sum the prices
  let total = 0;
  for (const { cents } of prices) {
    if (cents > 9 && cents < 99) total += cents;
  }

  return arguments[4] ? total : 0;
}
`;
  const files = { "main.ts": main, "other.ts": `export type Tags = ${other};\n` };
  expect(cut(files, { max: 5 }).text).toContain(`function sumPrices(prices: ${type})`);
});

test("a copied `any` has the excuse that its variable has", () => {
  const source = `// eslint-disable-next-line @typescript-eslint/no-explicit-any, no-shadow
export function bill(prices: any): number {
  if (arguments[1] || arguments[2] || arguments[3]) return 0;

  // Sum the prices
  let total = 0;
  for (const price of prices) {
    if (price > 9 && price < 99) total += price;
  }

  return arguments[4] ? total : 0;
}
`;
  const { text } = cut({ "main.ts": source }, { max: 5 });
  expect(text).toContain(
    "sumPrices(\n  // eslint-disable-next-line @typescript-eslint/no-explicit-any\n  prices: any,\n)",
  );
});
