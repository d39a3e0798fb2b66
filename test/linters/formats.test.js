// The fixtures are what ESLint 9.39 and 10.17, tsc 5.9, 6.0 and 7.1, Biome 2.6, oxlint 1.99, Ruff 0.16 and
// golangci-lint 2 printed for a small project in /home/dev/shop. Ruff's descriptions of its rules are left out.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { guessFormat, readReport } from "../../src/linters/index.js";
import { withOwnPositions } from "../../src/check/linters/positions.js";

const output = (name) => fs.readFileSync(path.join(import.meta.dirname, `../../fixtures/linters/${name}.txt`), "utf8");
const read = (format, text) => readReport({ linter: "it", origin: "report", text }, format);

const places = (format, text) =>
  read(format, text).findings.map(
    ({ path, line, column, id, suppressed }) =>
      `${path.replace("/home/dev/shop", "~")}:${line}:${column} ${id}${suppressed ? " suppressed" : ""}`,
  );

describe("ESLint", () => {
  test.each(["eslint-9", "eslint-10"])("%s", (name) => {
    expect(places("eslint", output(name))).toEqual([
      "~/src/broken.js:1:14 parse-error",
      "~/src/log.js:2:3 no-debugger",
      "~/src/log.js:5:3 unused-directive",
      "~/src/log.js:4:3 no-debugger suppressed",
    ]);
    expect(read("eslint", output(name)).linted.map((file) => path.basename(file))).toEqual([
      "broken.js",
      "clean.js",
      "log.js",
    ]);
  });

  test("json-with-metadata, and reports that were joined", () => {
    const results = JSON.parse(output("eslint-10"));
    const expected = places("eslint", output("eslint-10"));
    expect(places("eslint", JSON.stringify({ results, metadata: {} }))).toEqual(expected);
    expect(places("eslint", JSON.stringify([...results, ...results]))).toEqual(expected);
  });

  test.each([
    ["", /is empty/],
    ["\nOops! Something went wrong! :(\n\nESLint: 10", /is not JSON: it starts with "Oops! .* ESLint: 10"/],
    ['[{"filePath":"a.js","messages":[', /is cut short/],
    ['[{"filePath":"a.js"}]', /"0.messages" is missing/],
    ['[{"filePath":"a.js","messages":[{"message":"m","line":"1"}]}]', /"0.messages.0.line" is not number/],
    ["null", /the whole is not Array/],
    [output("biome"), /looks like the format "sarif", but the config says "eslint"/],
  ])("refuses %#", (text, cause) => expect(() => read("eslint", text)).toThrow(cause));
});

describe("tsc", () => {
  const ERRORS = ["src/cart (old).ts:1:23 TS7006", "src/cart (old).ts:2:54 TS2322", "src/größe.ts:1:14 TS2322"];
  const plain = output("tsc-6-plain");
  const RUNS = ["5-plain", "5-pretty", "5-build", "6-plain", "6-pretty", "7-plain", "7-pretty", "7-build"];

  test.each(RUNS)("%s, also without colours and with CRLF", (run) => {
    const text = output(`tsc-${run}`);
    for (const variant of [
      text,
      stripVTControlCharacters(text),
      text.replaceAll("\n", "\r\n"),
      text.replaceAll("\n", "  \n"),
      text.trimEnd(),
    ]) {
      expect(places("tsc", variant)).toEqual(ERRORS);
    }
  });

  test.each([
    ["inside the lines of npm", `\n> shop@1.0.0 types\n> tsc\n\n${plain}npm error code 2\n`],
    ["indented", plain.replace(/^(?=.)/gm, "    ")],
    ["from two projects that share the files", plain + plain],
  ])("%s", (_, text) => expect(places("tsc", text)).toEqual(ERRORS));

  test("a message may quote an error of the other style", () => {
    const text = `a.ts:1:2 - error TS2322: Type '"b.ts(3,4): error TS1: "' is wrong.\n\nFound 1 error in a.ts:1\n`;
    expect(places("tsc", text)).toEqual(["a.ts:1:2 TS2322"]);
  });

  test("a clean run is silent, unless it shows its work", () => {
    expect(read("tsc", "\n> tsc\n\n")).toEqual({ findings: [], silent: true });
    expect(read("tsc", "3:39:58 PM - Building project 'tsconfig.json'...\n\n")).toEqual({ findings: [] });
    expect(read("tsc", "/shop/a.ts\nC:/shop/b.ts\n")).toEqual({ findings: [], linted: ["/shop/a.ts", "C:/shop/b.ts"] });
  });

  test("pretty output is refused wherever it is cut", () => {
    const text = output("tsc-7-pretty");
    for (let length = 10; length < text.indexOf("Found") + "Found 3 error".length; length++) {
      expect(() => read("tsc", text.slice(0, length)), `at ${length}`).toThrow();
    }
  });

  test("a code that the parser shares with the checker is a finding beside others", () => {
    const text = "a.js(1,1): error TS1003: Identifier expected.\na.js(2,1): error TS7006: Any.\n";
    expect(places("tsc", text)).toHaveLength(2);
  });

  test.each([
    [output("tsc-6-syntax"), /syntax error, after which tsc checks no types: "src\/broken.ts:1: TS1134/],
    [plain + output("tsc-7-syntax"), /syntax error/],
    [output("tsc-7-no-file"), /failed: "error TS2688/],
    ["tsconfig.json(1,24): error TS5023: Unknown compiler option 'x'.\n", /failed: "tsconfig.json:1: TS5023/],
    [`${plain}3:41:43 PM - Skipping build of project 'b' because its dependency 'a' has errors\n`, /Skipping/],
    [`${plain}FATAL ERROR: Reached heap limit\n`, /failed: "FATAL ERROR/],
    ["sh: 1: tsc: not found\n", /not the output of tsc: it has the line "sh: 1/],
    ["Version 6.0.3\ntsc: The TypeScript Compiler\n", /not the output of tsc/],
    [plain.replace("error TS2322", "error\u00A0TS2322"), /not the output of tsc/],
    [`${plain}src/a.`, /cut short/],
    [plain.slice(0, -12), /cut short/],
    [output("tsc-6-pretty").replace(/^.*TS7006.*$/m, ""), /holds 2 of the 3 errors/],
    [output("eslint-10"), /looks like the format "eslint"/],
  ])("refuses %#", (text, cause) => expect(() => read("tsc", text)).toThrow(cause));
});

describe("SARIF", () => {
  const at = (artifactLocation) => [{ physicalLocation: { artifactLocation, region: { startLine: 2 } } }];
  const result = (more) => ({ ruleId: "R", message: { text: "m" }, locations: at({ uri: "a.py" }), ...more });
  const run = (results, more) => ({ tool: { driver: { name: "t", rules: [{ id: "first" }] } }, results, ...more });
  const log = (...runs) => JSON.stringify({ version: "2.1.0", runs });
  const failure = (more) => ({ toolExecutionNotifications: [{ level: "error", message: { text: "No." }, ...more }] });

  test.each([
    ["biome", ["~/src/broken.js:1:14 parse-error", "~/src/cart (old).ts:3:3 lint/suspicious/noDebugger"]],
    ["oxlint", ["src/broken.js:1:14 parse-error", "src/cart (old).ts:3:3 eslint(no-debugger)"]],
    ["ruff", ["file://~/jobs/broken.py:1:7 parse-error", "file://~/jobs/my%20job.py:1:8 F401"]],
    ["golangci-lint", ["pay/pay.go:6:11 errcheck"]],
  ])("%s", (name, expected) => {
    const found = places("sarif", output(name));
    expect(found).toEqual(expect.arrayContaining(expected));
    expect(found.filter((place) => !expected.includes(place) && !place.endsWith("parse-error"))).toEqual([]);
  });

  test("rules by index, in the driver or an extension, over several runs", () => {
    const messageStrings = { odd: { text: "{0} is {{odd}}" } };
    const tool = { driver: { name: "t" }, extensions: [{ rules: [{ id: "x" }, { id: "packed", messageStrings }] }] };
    const rule = { index: 1, toolComponent: { index: 0 } };
    const packed = result({ ruleId: undefined, rule, message: { id: "odd", arguments: ["n"] } });
    const { findings } = read(
      "sarif",
      log(run([result({ ruleId: undefined, ruleIndex: 0 })]), run([packed], { tool })),
    );
    expect(findings.map(({ id, message }) => `${id}: ${message}`)).toEqual(["first: m", "packed: n is {odd}"]);
  });

  test("a message is found by its rule's id too", () => {
    const tool = { driver: { name: "t", rules: [{ id: "R", messageStrings: { odd: { text: "Odd." } } }] } };
    expect(read("sarif", log(run([result({ message: { id: "odd" } })], { tool }))).findings[0].message).toBe("Odd.");
  });

  test.each([
    ["t", undefined, 8],
    ["t", "unicodeCodePoints", 7],
    ["Biome", undefined, 7],
    ["oxlint", "unicodeCodePoints", 11],
    ["golangci-lint", undefined, 11],
  ])("the columns of %s, which says %s", (name, columnKind, startColumn) => {
    const region = { startLine: 2, startColumn };
    const locations = [{ physicalLocation: { artifactLocation: { uri: "a.js" }, region } }];
    const { findings } = read("sarif", log(run([result({ locations })], { tool: { driver: { name } }, columnKind })));
    expect(withOwnPositions(findings, '/*\u2028*/\n"é😀"; here();\n')).toMatchObject([{ line: 3, column: 8 }]);
  });

  test("files by index, and from a chain of bases", () => {
    const originalUriBaseIds = { SRC: { uri: "src/", uriBaseId: "TOP" }, TOP: { uri: "file:///top" }, OPEN: {} };
    const given = [{ index: 0 }, ...["SRC", "OPEN", "%SRCROOT%"].map((uriBaseId) => ({ uri: "a.py", uriBaseId }))];
    const results = given.map((artifact) => result({ locations: at(artifact) }));
    const text = log(
      run(results, { originalUriBaseIds, artifacts: [{ location: { uri: "b.py", uriBaseId: "TOP" } }] }),
    );
    const paths = read("sarif", text).findings.map(({ path }) => path);
    expect(paths).toEqual(["file:///top/b.py", "file:///top/src/a.py", "a.py", "a.py"]);
  });

  test("only accepted suppressions silence, and what passed or is gone is no finding", () => {
    const suppressions = [[], [{ kind: "inSource" }], [{ status: "accepted" }], [{}, { status: "rejected" }]];
    const results = suppressions.map((each) => result({ suppressions: each }));
    const text = log(run([...results, result({ kind: "pass" }), result({ baselineState: "absent" })]));
    expect(read("sarif", text).findings.map(({ suppressed }) => suppressed)).toEqual([false, true, true, false]);
  });

  test("an error of the tool in one file spoils only that file", () => {
    const invocations = [{ executionSuccessful: true, ...failure({ locations: at({ uri: "b.py" }) }) }];
    expect(places("sarif", log(run([result()], { invocations })))).toEqual([
      "b.py:2:null parse-error",
      "a.py:2:null R",
    ]);
  });

  const circle = { originalUriBaseIds: { A: { uri: "a/", uriBaseId: "A" } } };
  test.each([
    [log(run([]), run([], { invocations: [{ executionSuccessful: false }] })), /failed/],
    [log(run([], { invocations: [{ executionSuccessful: true, ...failure() }] })), /failed: "No."/],
    [output("golangci-lint-typecheck"), /failed: ".*cannot use/],
    [`${output("golangci-lint")}1 issues:\n* errcheck: 1\n`, /mixed with other output/],
    [log(run(null)), /did not start/],
    [log(run([], { externalPropertyFileReferences: { results: [{ itemCount: 9 }] } })), /in other files/],
    [log(), /has no run/],
    [log(run([])).replace("2.1.0", "1.0.0"), /"version" is not "2.1.0"/],
    [log(run([result({ locations: at({ uri: "a", uriBaseId: "A" }) })], circle)), /defined by itself/],
  ])("refuses %#", (text, cause) => expect(() => read("sarif", text)).toThrow(cause));
});

test("a format is guessed from the text, and else from the linter's name", () => {
  const guess = (linter, text) => guessFormat({ linter, origin: "report", text });
  const guesses = ["eslint-9", "tsc-5-build", "ruff"].map((name) => guess("sarif", output(name)));
  expect(guesses).toEqual(["eslint", "tsc", "sarif"]);
  expect(guess("tsc", "")).toBe("tsc");
  expect(() => guess("types", "")).toThrow(/none of the formats/);
});
