import { describe, expect, test } from "vitest";
import { filler, split } from "./split.js";

const declared = (name, lines, result = "trace") =>
  `function ${name}() {\n  const trace = [];\n${filler(lines)}  return ${result};\n}\n`;

function newModuleOf(parts, by) {
  const texts = split({ "shop.js": parts.join("\n") }, "shop.js", by);
  const [file] = Object.keys(texts).filter((path) => path !== "shop.js");
  return { file, names: [...texts[file].matchAll(/(?:function|class) (\w+)/g)].map(([, name]) => name) };
}

test("a function that only happens to share a word stays", () => {
  const parts = [
    declared("roundTax", 8),
    declared("sumTax", 8),
    `export ${declared("shop", 40, "[roundTax(), sumTax(), mailTaxOffice()]")}`,
    declared("mailTaxOffice", 8),
  ];
  expect(newModuleOf(parts, 20).names).toEqual(["roundTax", "sumTax"]);
});

test("a module that is mostly one class is named after it", () => {
  const parts = [
    `class TaxLedger {\n  add(trace) {\n${filler(16)}  }\n}\n`,
    declared("roundTax", 6),
    `export ${declared("shop", 40, "[roundTax(), new TaxLedger()]")}`,
  ];
  expect(newModuleOf(parts, 26).file).toMatch(/tax-ledger\.js$/);
});

test("a module that all serves one component is named after it", () => {
  const parts = [
    declared("splitJson", 8),
    declared("paintJson", 8),
    declared("JsonViewer", 8, "[splitJson(), paintJson()]"),
    `export ${declared("shop", 40, "JsonViewer()")}`,
  ];
  expect(newModuleOf(parts, 26).file).toMatch(/json-viewer\.js$/);
});

describe("a comment that stands apart", () => {
  const shop = `// ---- Shop ----\n\nexport ${declared("shop", 40, "[roundTax(), sumTax()]")}`;
  const taxes = [declared("roundTax", 8), declared("sumTax", 8)];

  function holdersOf(comment, parts) {
    const texts = split({ "shop.js": ["export const NAME = 'shop';\n", ...parts].join("\n") }, "shop.js", 18);
    return Object.keys(texts)
      .filter((file) => texts[file].includes(comment))
      .map((file) => (file === "shop.js" ? "old" : "new"));
  }

  test("leaves with all that it heads", () => {
    expect(holdersOf("-- Tax --", ["// ---- Tax ----\n", ...taxes, shop])).toEqual(["new"]);
  });

  test("stays with what is left of its section", () => {
    expect(holdersOf("-- Tax --", ["// ---- Tax ----\n", ...taxes, "export default 19;\n", shop])).toEqual(["old"]);
  });

  test.each(["/* eslint-disable no-console */", "/** @typedef {number} Cents */\n\n// ---- Tax ----"])(
    "stays if it speaks to a tool: %s",
    (comment) => expect(holdersOf(comment, [`${comment}\n`, ...taxes, shop])).toEqual(["old"]),
  );
});
