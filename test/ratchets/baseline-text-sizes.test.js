import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shapeOf } from "../../src/ratchets/text/shapes.js";

const isChecked = (file) => file.endsWith(".ts");
const shapeFor = (text) => shapeOf("value", /^\s*[{[]/.test(text) ? "sizes.json" : "sizes.txt", text, isChecked);
const entriesIn = (text) => shapeFor(text).parse(text, false).entries;
const sizesIn = (text) => Object.fromEntries(entriesIn(text).map(({ file, values }) => [file, values[0]]));

/** Writes the list again with these sizes, where null drops a row, and with these files moved. */
function revised(text, sizes, moves = {}) {
  const reasons = new Map(entriesIn(text).map(({ file, reason }) => [moves[file] ?? file, reason]));
  const before = Object.entries(sizesIn(text)).map(([file, size]) => [moves[file] ?? file, size]);
  const entries = Object.entries({ ...Object.fromEntries(before), ...sizes })
    .filter(([, size]) => size !== null)
    .map(([file, size]) => ({ file, subject: null, detail: null, values: [size], reason: reasons.get(file) ?? null }));
  const origins = new Map(Object.entries(moves).map(([from, to]) => [to, from]));
  return shapeFor(text).format({ header: [], entries, origins });
}

const SHAPES = [
  (a, b) => `src/b c.ts\t${a}\nlib.rs\t7\nsrc/a.ts\t${b}\n`,
  (a, b) => `# path lines\n\n./src/b c.ts   ${a}  \n\n// later\n./src/a.ts     ${b} # planned 2031\n# end`,
  (a, b) => `${a} src/b c.ts # TEAM 12\n${b}\tsrc/a.ts\n`,
  (a, b) => `  ${a} src/b c.ts\n  ${b} src/a.ts\n 1850 total\n`,
  (a, b) => `src/b c.ts:${a}\nsrc/a.ts, ${b}\n`,
  (a, b) => `{"src/b c.ts":${a},"src/a.ts":${b}}`,
  (a, b) => `{\n\t"limit": 800,\n\t"./src/b c.ts": ${a}, // why\n\t// later\n\t"src/a.ts": ${b},\n}\n`,
  (a, b) =>
    `{\n  "limits": { ".ts": 8 },\n  "files": {\n    "src/b c.ts": ${a},\n    "src/a.ts": ${b}\n  },\n  "z": []\n}\n`,
  (a, b) => `{ "files": { "src/b c.ts": ${a}, "x.rs": 9 }, "tests": { "src/a.ts": ${b} } }\n`,
];

describe.each(SHAPES.map((shape) => [shape(950, 900), shape]))("%j", (text, shape) => {
  test("is read, and only its numbers change", () => {
    expect(sizesIn(text)).toEqual({ "src/b c.ts": 950, "src/a.ts": 900 });
    expect(revised(text, {})).toBe(text);
    expect(revised(text, { "src/b c.ts": 940, "src/a.ts": 810 })).toBe(shape(940, 810));
  });

  test("holds what was written into it, time after time", () => {
    const file = fc.constantFrom("src/a.ts", "src/b c.ts", "#1.ts", "2 a.ts", "app/[id]/é.ts", "z$&.ts");
    const edit = fc.dictionary(file, fc.option(fc.nat(20_000), { freq: 2 }), { maxKeys: 4 });
    const holds = (edits) =>
      void edits.reduce((before, sizes) => {
        const wanted = Object.entries({ ...sizesIn(before), ...sizes }).filter(([, size]) => size !== null);
        const after = revised(before, sizes);
        expect(sizesIn(after)).toEqual(Object.fromEntries(wanted));
        return after;
      }, text);
    fc.assert(fc.property(fc.array(edit, { maxLength: 4 }), holds), { seed: 12, numRuns: 40 });
  });
});

describe("comments", () => {
  const list = "# Sizes.\na.ts 900\n# waits for the parser\nb.ts 901 # since May\n\n# Web\nc.ts 902\nd.ts 903\n";

  test("go with their row, while the header and headings stay", () => {
    expect(revised(list, { "a.ts": null, "b.ts": null, "c.ts": null })).toBe("# Sizes.\n\n# Web\nd.ts 903\n");
  });

  test("follow a move, to where a sorted list has its place", () => {
    expect(revised(list, {}, { "b.ts": "e.ts" })).toBe(
      "# Sizes.\na.ts 900\n\n# Web\nc.ts 902\nd.ts 903\n# waits for the parser\ne.ts 901 # since May\n",
    );
    expect(revised(list, {}, { "c.ts": "c2.ts" })).toBe(list.replace("c.ts", "c2.ts"));
  });

  test("include the first row's, where every row has one", () => {
    expect(revised("# Sizes.\n# A\na.ts 1\n# B\nb.ts 2\n# C\nc.ts 3\n", {}, { "a.ts": "z.ts" })).toBe(
      "# Sizes.\n# B\nb.ts 2\n# C\nc.ts 3\n# A\nz.ts 1\n",
    );
  });

  test("follow a move in JSON, within its own map", () => {
    const map = (name) =>
      `{\n "files": { "a.ts": 1, "b.ts": 2 },\n "tests": {\n  // why\n  "${name}": 3 // and so\n }\n}\n`;
    expect(revised(map("c.ts"), {}, { "c.ts": "d.ts" })).toBe(map("d.ts"));
  });
});

test.each([
  ["a.ts 1\nc.ts 3\nd.ts 2\n", "a.ts 1\nb.ts 5\nc.ts 3\nd.ts 2\n"],
  ["9 z.ts\n4 a.ts\n3 c.ts\n", "9 z.ts\n5 b.ts\n4 a.ts\n3 c.ts\n"],
  ["z.ts=1\na.ts=9\nc.ts=3\n# end\n", "z.ts=1\na.ts=9\nc.ts=3\nb.ts=5\n# end\n"],
  ["# Nothing yet.\n", "# Nothing yet.\nb.ts\t5\n"],
  ['{\n  "limit": 8,\n  "files": {}\n}\n', '{\n  "limit": 8,\n  "files": {\n    "b.ts": 5\n  }\n}\n'],
  ['{ "skip": ["x.ts"], "files": {} }', '{ "skip": ["x.ts"], "files": {\n  "b.ts": 5\n} }'],
  ["{}\n", '{\n  "b.ts": 5\n}\n'],
])("a new row in %j takes the list's order and spelling", (before, after) => {
  expect(revised(before, { "b.ts": 5 })).toBe(after);
});

test.each([
  (conflict) => `a.ts 9\n${conflict("b.ts 8", "c.ts 7\nlib.rs 6")}`,
  (conflict) => `{\n  "a.ts": 9,\n${conflict('  "b.ts": 8', '  "c.ts": 7,\n  "lib.rs": 6')}}\n`,
])("a conflict is resolved to the rows of both sides", (listWith) => {
  const text = listWith((ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> other\n`);
  const resolved = revised(text, {});
  expect(shapeFor(resolved).parse(resolved, false).conflict).toBeNull();
  expect(sizesIn(resolved)).toEqual({ "a.ts": 9, "b.ts": 8, "c.ts": 7 });
  expect(resolved).toContain("lib.rs");
});

test.each([
  ["a.ts 900\nb.ts\n", /^sizes\.txt:2: expected a path and a number/],
  ["a.ts 1,200\n", /^sizes\.txt:1/],
  ["a.ts\t900\t800\n", /^sizes\.txt:1/],
  ["900 a.ts too long\n", /^sizes\.txt:1/],
  ["a.ts 900 800\n", /^sizes\.txt:1/],
  ["src\\big.ts 900\n", /written with \//],
  ['{\n"a.ts": 900\n"b.ts": 1 }', /^sizes\.json:3: .*comma expected/],
  ['{ "a.ts": "900" }', /"a.ts" is not a number/],
  ['{ "files": { "a.ts": { "lines": 900 } } }', /"a.ts" is not a number/],
  ['{ "files": [{ "path": "a.ts", "lines": 900 }] }', /in another way/],
  ['["a.ts"]', /in another way/],
])("%j is refused, not taken for an empty list", (text, message) => {
  expect(() => entriesIn(text)).toThrow(message);
});
