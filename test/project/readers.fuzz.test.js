// Each reader that we wrote must answer damaged input with a result or a Refusal, and never with another error.
import fc from "fast-check";
import { expect, test } from "vitest";
import { loosenings } from "../../src/check/config/loosening.js";
import { parseConfig } from "../../src/project/config/parse.js";
import { Settings } from "../../src/project/config/settings.js";
import { exclusionsOf } from "../../src/project/files/scope.js";
import { parseIndex, parseObjects, parsePaths, parseTree } from "../../src/project/git/output.js";
import { parseLines } from "../../src/ratchets/text/lines.js";
import { parseNames } from "../../src/ratchets/text/name-list.js";
import { shapeOf } from "../../src/ratchets/text/shapes.js";
import { Refusal } from "../../src/refusal.js";

const ID = "a".repeat(40);
const CONFIG = `{ "version": 1, "include": ["src/**"], "exclude": ["a(b)/{c,d}"], "stale": "warn", // note
  "rules": { "complexity": { "max": 15 }, "inline-cases": { "dispatchers": ["a.ts#f"], "baseline": "x.json" } },
  "overrides": [{ "files": ["**/*.test.ts"], "rules": { "module-size": { "max": 900 } } }] }`;

function useConfig(text) {
  const config = parseConfig(text, "config");
  return [
    new Settings(config).at("src/a.test.ts"),
    exclusionsOf(config, { isGenerated: () => false })("src/a.ts"),
    loosenings({}, config),
  ];
}

function rewriteSizes(text) {
  const shape = shapeOf("value", "b", text, (file) => file.endsWith(".ts"));
  return shape.format({ ...shape.parse(text, false), origins: new Map() });
}

const scraps = [
  "\0",
  "\t",
  "\n",
  "\\",
  '"',
  "[",
  "]",
  "{",
  "}",
  "(",
  ",",
  ":",
  "#",
  "null",
  "-1",
  "1e999",
  '"__proto__"',
  "\n=======\n",
  "é",
];
const damaged = (sound) =>
  fc
    .array(fc.tuple(fc.nat(sound.length), fc.nat(6), fc.constantFrom("", ...scraps)), { minLength: 1, maxLength: 3 })
    .map((cuts) =>
      cuts.reduce((text, [at, length, scrap]) => text.slice(0, at) + scrap + text.slice(at + length), sound),
    );

test.each([
  [
    "a baseline",
    "# ratchetlint baseline v1\na.ts\tf\t20,17\t# why\nb\\t.ts\tg\t18\n",
    (text) => parseLines(text, "b", "subject value", false),
  ],
  ["a size list", "# top\na.ts\t900\n# why\n950 b c.ts # so\n", rewriteSizes],
  ["a size map", '{ "limit": 8, "files": {\n "a.ts": 900, // why\n "b.ts": 950 } }', rewriteSizes],
  ["a list of names", '[\n  "a",\n  "b"\n]\n', (text) => parseNames(text, "b", false)],
  ["a config", CONFIG, useConfig],
  ["git's index", `H 100644 ${ID} 0\ta.ts\0S 100755 ${ID} 0\tb\tc.ts\0`, parseIndex],
  ["git's tree", `100644 blob ${ID}\ta.ts\x00160000 commit ${ID}\tsub\0`, parseTree],
  ["git's paths", "a.ts\0b.ts\0", parsePaths],
  ["git's objects", `${ID} blob 3\nabc\n${ID} missing\n${ID} blob 0\n\n`, (text) => parseObjects(Buffer.from(text))],
])("damage to %s is read or refused", (_, sound, read) => {
  read(sound);
  let refusals = 0;
  const holds = (text) => {
    try {
      read(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals++;
    }
  };
  fc.assert(fc.property(damaged(sound), holds), { seed: 21, numRuns: 600 });
  expect(refusals).toBeGreaterThan(0);
});

test("git's output gives back any path and any content", () => {
  const path = fc.string({ unit: "grapheme", minLength: 1 }).map((text) => `${text}\t\n "`);
  const survives = (file, content) => {
    expect([...parseIndex(`H 100644 ${ID} 0\t${file}\0H 120000 ${ID} 0\tlink\0`).ids.keys()]).toEqual([file]);
    expect([...parseTree(`100644 blob ${ID}\t${file}\0`).ids.keys()]).toEqual([file]);
    const output = Buffer.concat([
      Buffer.from(`${ID} missing\n${ID} blob ${content.length}\n`),
      content,
      Buffer.from("\n"),
    ]);
    expect(parseObjects(output)).toEqual([undefined, Buffer.from(content)]);
  };
  fc.assert(fc.property(path, fc.uint8Array(), survives), { seed: 22 });
});

test("a config nested beyond the stack is refused", () => {
  expect(() => parseConfig("[".repeat(200_000), "config")).toThrow(/nested too deeply/);
});
