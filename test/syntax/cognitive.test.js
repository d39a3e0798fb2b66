import { describe, expect, test } from "vitest";
import { factsOf } from "../support/measure.js";
import { factsOf as factsOfGo } from "./go/measure.js";

const ALL = { cognitiveAbove: -1 };
const brief = ({ cognitive }) => cognitive.map(({ name, value }) => `${name} ${value}`);
const marksOf = ({ cognitive: [{ anatomy }] }) =>
  anatomy.marks.toSorted((a, b) => a.at - b.at).map(({ kind, nesting }) => [kind, nesting]);

describe("in JavaScript, as by eslint-plugin-sonarjs", () => {
  test.each([
    ["run(a?.b, a || b, a ?? b, (a &&= b)); f();", 0],
    ["a && b && c", 1],
    ["a && (b && c)!", 1],
    ["a && b || c && d", 2],
    ["a && (b ?? c) && d", 2],
    ["a && !(b && c)", 2],
    ["a ? 1 : b ? 2 : 3", 3],
    ["if (a ? 1 : 2) {}", 2],
    ["if (a) {} else if (b) { if (c) {} } else { if (d) {} }", 7],
    ["if (z) { if (a) {} else if (b) {} else {} }", 5],
    ["for (x of a ? 1 : 2) { while (b) do {} while (c); }", 7],
    ["switch (a ? 1 : 2) { case b ? 1 : 2: if (c) {} default: if (d) {} }", 8],
    ["try { if (a) {} } catch { if (b) {} } finally { if (c) {} }", 5],
    ["l: for (;;) { break l; continue l; break; }", 3],
    ["if (a) { class A { x = b ? 1 : 2; } }", 3],
    ["return <a b={c && d}>{e && f && <g />}</a>", 0],
    ["return <a>{(b || c) && d}</a>", 1],
    ["return <a>{b && (c ? d : e)}</a>", 2],
  ])("%s is %i", (body, value) => {
    expect(brief(factsOf(`function f() { ${body} }`, ALL, "a.tsx"))).toEqual([`f ${value}`]);
  });

  test("a function inside another starts afresh, and the module's own code is not counted", () => {
    const text = "if (z) { function f() { if (a) { rows.map(() => (b ? 1 : 2)); } } }";
    expect(brief(factsOf(text, ALL))).toEqual(["f 1", "f.map() 1"]);
  });

  test("the marks say what each part pays for its nesting", () => {
    const text = "function f() { for (;;) { if (a && b) {} else if (c) {} else { break; } } }";
    const facts = factsOf(text, { ...ALL, explain: true, outline: true });
    expect(marksOf(facts)).toEqual([
      ["for", 0],
      ["if", 1],
      ["&&", undefined],
      ["else if", undefined],
      ["else", undefined],
    ]);
    expect(facts.outline).toMatchObject([{ cognitive: 6, complexity: 5 }]);
  });

  test("nothing is measured unless it is asked for", () => {
    expect(factsOf("function f() { if (a) {} }").cognitive).toBeUndefined();
  });
});

describe("in Go, as by gocognit", () => {
  test.each([
    ["_ = a || b || c", 1],
    ["_ = a && b || c && d", 3],
    ["_ = a && (b && c)", 2],
    ["if a {} else if b { if c {} } else { if d {} }", 6],
    ["if a { if b {} else if c {} else {} }", 5],
    ["if k(func() { if b {} }) {}", 3],
    ["switch { case a: if b {}; default: if c {} }", 5],
    ["switch k(func() { if b {} }) {}", 3],
    ["select { default: for {} }", 3],
    ["L: for { if a { continue L }; break L; break }; goto L", 6],
    ["go func() { defer func() { if a {} }() }()", 3],
    ["f(); f()", 2],
    ["f := func() {}; f()", 0],
  ])("%s is %i", (body, value) => {
    expect(brief(factsOfGo(`func f() { ${body} }`, ALL))).toEqual([`f ${value}`]);
  });

  test("a method recurses only by a name that its file does not declare", () => {
    const code = "func (t T) a() { t.a() }\nfunc (t T) b() { b() }\nfunc b() {}\nfunc (t T) close() { close(t.c) }";
    expect(brief(factsOfGo(code, ALL))).toEqual(["(T).a 0", "(T).b 0", "b 0", "(T).close 1"]);
  });

  test("the marks say what each part pays for its nesting", () => {
    const facts = factsOfGo("func f() { for { if a || b {} else {} } }", { ...ALL, explain: true, outline: true });
    expect(marksOf(facts)).toEqual([
      ["for", 0],
      ["if", 1],
      ["||", undefined],
      ["else", undefined],
    ]);
    expect(facts.outline).toMatchObject([{ cognitive: 5, complexity: 4 }]);
  });
});
