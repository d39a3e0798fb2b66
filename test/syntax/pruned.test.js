import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_FOCUS } from "../../src/syntax/facts.js";
import { parsePruned } from "../../src/syntax/js/oxc-memory.js";
import { factsOfScript } from "../../src/syntax/js/parse.js";
import { factsOfPruned } from "../../src/syntax/js/pruned.js";
import { statement } from "../support/statements.js";

const FOCUS = { ...EMPTY_FOCUS, skipTools: true, skipBlankLines: true, skipComments: true, skipImports: true };

const suiteOf = (...bodies) =>
  `import { it } from "vitest";\ndescribe("größe", () => {\n${bodies.map((body) => `it("x", () => { ${body} });\n`).join("")}});\n`;

const pruned = (text, focus) => factsOfPruned("a.test.ts", text, { ...FOCUS, complexityAbove: 1, ...focus });

test("the pinned parser's memory is laid out as expected", () => {
  const asked = [];
  const isDispensable = (code) => asked.push(code) === 2;
  const { program } = parsePruned("a.ts", suiteOf("first();", "second();"), {}, isDispensable);
  const statementsOf = ({ expression }) => expression.arguments[1].body.body;
  expect(asked.slice(1)).toEqual(["() => { first(); }", "() => { second(); }"]);
  expect(statementsOf(program.body[1]).map((each) => statementsOf(each).length)).toEqual([0, 1]);
});

test("a generated suite has the same facts as by its whole tree, and none if it has a debt", () => {
  const agrees = (bodies, complexityAbove, variant) => {
    const text = suiteOf(...bodies);
    const focus = { ...FOCUS, complexityAbove, variant };
    const whole = factsOfScript("a.test.ts", text, focus);
    expect(pruned(text, focus)).toEqual(whole.functions ? undefined : whole);
  };
  const bodies = fc.array(statement, { maxLength: 3 });
  const property = fc.property(bodies, fc.nat(8), fc.constantFrom("classic", "modified"), agrees);
  fc.assert(property, { seed: 18, numRuns: 300 });
});

test.each([
  "if (a) b();",
  "for (;;);",
  "do a(); while (b);",
  "switch (a) { case 1: }",
  "try {} catch {}",
  "a ? b : c;",
  "a?.b;",
  "a && b;",
  "a || b;",
  "const { a = 1 } = b;",
  "const f = (a: Array<T>= []) => a;",
])("the one branch in %j is seen", (body) => {
  expect(pruned(suiteOf(body))).toBeUndefined();
  expect(pruned(suiteOf(body), { complexityAbove: 2 })).toEqual({ lines: 3 });
});

test.each([
  ["a syntax error", "a b;", {}],
  ["a tree that is too deep", `${"a + ".repeat(9000)}a;`, {}],
  ["the search for tools", "", { skipTools: undefined }],
  ["cognitive complexity", "", { cognitiveAbove: 15 }],
  ["an outline", "", { outline: true }],
  ["the names of functions", "", { namedFunctions: true }],
  ["a file's composition", "", { composition: true }],
])("%s takes the whole tree", (_, body, focus) => {
  expect(pruned(suiteOf(body), focus)).toBeUndefined();
});
