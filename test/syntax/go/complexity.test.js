import { expect, test } from "vitest";
import { factsOf, functionsOf } from "./measure.js";

test.each([
  ["an else-if chain", "if a {} else if b {} else {}", 3],
  ["every kind of loop", "for {}; for a {}; for i := 0; i < 1; i++ {}; for range 3 {}", 5],
  ["a case, however many its labels", "switch a { case 1, 2, 3: case 4: default: }", 3],
  ["a type switch", "switch a.(type) { case int, nil: case *T: default: }", 3],
  ["a select", "select { case <-c: case d <- 1: default: }", 3],
  ["logical operators, but not bitwise ones", "_ = a && b || c&d|e > 0", 3],
  ["function literals", "defer func() { go func() { if a {} }() }()", 2],
  ["nothing in strings or comments", '_ = "if a && b" + `for`; /* case */ goto end; end:', 1],
])("counts %s", (_, body, value) => {
  expect(functionsOf(`func f() { ${body} }`)).toEqual([`f ${value}`]);
});

test("names functions as gocyclo does", () => {
  const code = `func Map[T any]() {}
    func (s Set) Len() {}
    func (*Set[K, V]) Add() {}
    func assembly()
    var first, second = func() {}, func() { if a {} }
    var (
      grouped Handler = func() {}
      table = map[string]func(){"unreported": func() { if a {} }}
    )`;
  expect(functionsOf(code).join(", ")).toBe(
    "Map 1, (Set).Len 1, (*Set).Add 1, assembly 1, first 1, first 2, grouped 1",
  );
});

test("neither a comment nor the variant changes the count", () => {
  const code = "//gocyclo:ignore\n//nolint:gocyclo\nfunc f() { switch a { case 1: case 2: } }";
  expect(functionsOf(code, { variant: "modified" })).toEqual(["f 3"]);
});

test("functions that share a name are namesakes", () => {
  const { functions } = factsOf("func init() {}\nfunc init() {}\nfunc main() {}");
  expect(functions.map(({ namesake }) => namesake)).toEqual([true, true, false]);
});

test("columns count UTF-16 units", () => {
  expect(factsOf("/* é😀 */ func größe() {}").functions[0].head).toEqual({ line: 2, column: 16, length: 5 });
});

test("the marks of an explanation are the tokens that were counted", () => {
  const code = "func f() {\nfor a ||\nb {\nswitch {\ncase c:\n}\n}\n}";
  const text = `package a\n${code}`;
  const { functions } = factsOf(code, { explain: true });
  const marks = functions[0].anatomy.marks.map(({ at, kind }) => text.slice(at, at + kind.length));
  expect(marks).toEqual(["for", "||", "case"]);
});

test("deep nesting is measured", () => {
  const chain = Array.from({ length: 3000 }, (_, i) => `if a == limit${i} { g() }`).join(" else ");
  const brackets = `${"(".repeat(50_000)}a && b${")".repeat(50_000)}`;
  expect(functionsOf(`func f() { ${chain} }\nfunc g() { _ = ${brackets} }`)).toEqual(["f 3001", "g 2"]);
});

test("a keyword counts only as a token of the code", () => {
  const code = "func f() { éif, forä, case_ := \"if a && b\", `for`, '|' /* if */; _ = a & &b // case\nif a {} }";
  expect(functionsOf(code)).toEqual(["f 2"]);
});

test("a function just above the floor is kept, and one at it is not", () => {
  expect(functionsOf("func f() { if a {} }", { complexityAbove: 1 })).toEqual(["f 2"]);
  expect(functionsOf("func f() { if a {} }", { complexityAbove: 2 })).toEqual([]);
});
