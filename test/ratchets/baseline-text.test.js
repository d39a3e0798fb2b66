import fc from "fast-check";
import { expect, test } from "vitest";
import { allowancesOf } from "../../src/ratchets/allowances.js";
import { formatLines, parseLines } from "../../src/ratchets/text/lines.js";
import { keyOf } from "../../src/ratchets/entry.js";
import { parseNames } from "../../src/ratchets/text/name-list.js";
import { decode } from "../../src/project/files/decode.js";

const parse = (text, columns = "subject value") => parseLines(text, "b.tsv", columns, false);

const awkward = [
  "\t",
  "\n",
  "\r",
  "\\",
  "#",
  " ",
  "\uFEFF",
  "\u2028",
  "\ud800",
  "\0",
  "😀",
  "<<<<<<<",
  "=======",
  "7",
  ",",
  "a",
  "\\e",
  "\\t",
];
const field = fc.oneof(fc.string({ unit: fc.constantFrom(...awkward), maxLength: 5 }), fc.string({ unit: "binary" }));
const filled = field.filter((text) => text !== "" && !text.startsWith("./"));
const numbers = (minLength, maxLength) =>
  fc.array(fc.nat(), { minLength, maxLength }).map((values) => values.sort((a, b) => b - a));
const none = fc.constant(null);

test.each([
  ["none", none, none, numbers(0, 0)],
  ["value", none, none, numbers(1, 1)],
  ["subject", field, none, numbers(0, 0)],
  ["subject value", field, none, numbers(1, 3)],
  ["subject detail", field, field, numbers(0, 1)],
])("any entry with the columns %s survives being written and read", (columns, subject, detail, values) => {
  const entry = fc.record(
    { file: filled, subject, detail, values, reason: fc.option(filled) },
    { noNullPrototype: true },
  );
  const survives = (entries) => {
    const saved = Buffer.from(formatLines({ header: ["# top"], entries }, columns));
    const read = parse(decode(saved), columns);
    expect(read).toEqual({ header: ["# top"], conflict: null, entries: expect.arrayContaining(entries) });
    expect(read.entries).toHaveLength(entries.length);
  };
  fc.assert(fc.property(fc.uniqueArray(entry, { selector: keyOf, maxLength: 4 }), survives), { seed: 4, numRuns: 300 });
});

test("lines are sorted by code point, not by UTF-16 unit", () => {
  const entries = ["😀.ts", "\uFF5E.ts", "a.ts", "Z.ts"].map((file) => ({
    file,
    subject: null,
    detail: null,
    values: [],
    reason: null,
  }));
  expect(formatLines({ header: [], entries }, "none")).toBe("Z.ts\na.ts\n\uFF5E.ts\n😀.ts\n");
});

test("a size list is read as people keep it", () => {
  const { header, entries } = parse("# owner\r\n\r\n./b c.ts    901 \r\n# later\na.ts\t 950\t# C:\\work\n", "value");
  expect(header).toEqual(["# owner", "# later"]);
  expect(entries).toMatchObject([
    { file: "b c.ts", values: [901] },
    { file: "a.ts", values: [950], reason: "C:\\work" },
  ]);
});

test.each(["a.ts", "a.ts\t1,200", "a.ts\t-5", "a.ts\t9.5", "a.ts\tf\t900", "src\\big.ts\t900"])(
  "%j is a bad size line",
  (line) => {
    expect(() => parse(`# top\n\n${line}\n`, "value")).toThrow(/^b\.tsv:3: expected <path> TAB <number>/);
  },
);

test("a later format is refused", () => {
  expect(() => parse("# ratchetlint baseline v2: complexity\n")).toThrow(/v2.*\nUpgrade/);
});

test("both sides of a conflict are read, and the ancestor is not", () => {
  const conflict = (ours, ancestor, theirs) =>
    `<<<<<<< HEAD\n${ours}\n||||||| base\n${ancestor}\n=======\n${theirs}\n>>>>>>> other\n`;
  const lines = parse(`a.ts\tf\t20\n${conflict("b.ts\tg\t18", "b.ts\told\t30", "b.ts\tg\t19")}`);
  expect([lines.conflict, lines.entries.map(({ values }) => values[0])]).toEqual([2, [20, 18, 19]]);
  const names = parseNames(`[\n"a",\n${conflict('"b"', '"old"', '"c"')}]`, "list.json", false);
  expect(names.entries.map(({ subject }) => subject).sort()).toEqual(["a", "b", "c"]);
});

test.each([
  ["the tighter", "20|25", [18], [20]],
  ["the tighter, where the looser has no reason", "20|25", [25], [20]],
  ["the accepted one, where the debt needs it", "20|25\t# why", [25], [25]],
  ["the tighter, where the debt does not need the accepted one", "20|25\t# why", [20], [20]],
  ["the tighter of each value under one name", "20,17|23,16", [20, 16], [20, 16]],
])("of duplicate entries counts %s", (_, lines, owed, allowed) => {
  const { entries } = parse(
    lines
      .split("|")
      .map((rest) => `a.ts\tf\t${rest}`)
      .join("\n"),
  );
  const debts = owed.map((value) => ({ file: "a.ts", subject: "f", detail: null, value }));
  expect(allowancesOf(entries, debts).map(({ value }) => value)).toEqual(allowed);
});
