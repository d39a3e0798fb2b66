import { describe, expect, test } from "vitest";
import { factsOf } from "../support/measure.js";
import { factsOf as factsOfGo } from "./go/measure.js";

const textsOf = (text, spans) => spans.map((span) => text.slice(...span));
const brief = ({ name, named, lines, complexity, statements }) => [name, named, lines, complexity, statements];

describe("the outline", () => {
  const text = `const load = (rows) => {
  if (!rows) return [];
  return rows.map((row) => row.id ?? 0);
};
class Store {
  size = 0;
  save = () => {};
  get [key]() {
    return 1;
  }
}
it("works", () => {});
it("works", () => {});
`;
  const { outline, functions } = factsOf(text, { outline: true, complexityAbove: 15 });

  test("has every function, whatever the limit", () => {
    expect(functions).toBeUndefined();
    expect(outline.map(brief)).toEqual([
      ["load", true, [1, 4], 2, 3],
      ["load.map()", false, [3, 3], 2, 1],
      ["Store.save", true, [7, 7], 1, 0],
      ["Store.[key]", true, [8, 10], 1, 1],
      ['it("works")', false, [12, 12], 1, 0],
      ['it("works")', false, [13, 13], 1, 0],
    ]);
    expect(outline.map(({ namesake }) => namesake)).toEqual([false, false, false, false, true, true]);
  });

  test("has a function's extent from its name on, and its own text without the functions inside", () => {
    expect(text.slice(...outline[0].extent)).toMatch(/^load = [^]*row\.id[^]*}$/);
    expect(textsOf(text, outline[0].spans)).toEqual([
      "(rows) => {\n  if (!rows) return [];\n  return rows.map(",
      ");\n}",
    ]);
  });

  test("counts statements as a handler's are counted", () => {
    const tool = 'server.tool("a", "b", {}, async (x) => { if (x) run(() => { go(); }); return x; });';
    const facts = factsOf(tool, { outline: true });
    expect(facts.outline[0]).toMatchObject({ name: facts.handlers[0].name, statements: facts.handlers[0].value });
  });

  test("has Go's declarations and its literals", () => {
    const code = "func (s *S) Run(a bool) {\n\teach(func() {\n\t\tif a {\n\t\t}\n\t})\n}\nvar stop = func() {}";
    expect(factsOfGo(code, { outline: true }).outline.map(brief)).toEqual([
      ["(*S).Run", true, [2, 7], 2, 2],
      ["(*S).Run.each()", false, [3, 6], undefined, 1],
      ["stop", true, [8, 8], 1, 0],
    ]);
  });

  test("is left out unless it is asked for", () => {
    expect(Object.keys(factsOf(text))).toEqual(["lines", "functions"]);
  });
});

describe("the composition", () => {
  test("has comments, imports, and the branches of module-level code too", () => {
    const text = 'import a from "a"; // why\nif (a) run(() => a?.b);\nswitch (a) { case 1: case 2: default: }\n';
    const { comments, imports, branches } = factsOf(text, { composition: true, variant: "modified" }).composition;
    expect(textsOf(text, comments)).toEqual(["// why"]);
    expect(textsOf(text, imports)).toEqual(['import a from "a";']);
    expect(branches).toBe(4);
  });

  test("is there for Go", () => {
    const { composition } = factsOfGo('import "os"\n// Why.\nvar on = a && b\nfunc f() { for {} }', {
      composition: true,
    });
    expect(composition).toEqual({ comments: [[22, 29]], imports: [[10, 21]], types: [], branches: 2 });
  });

  test.each([
    ["function f<T>(a: T, b?: number, ...c: T[]): void {}", "function f(a, b, ...c) {}"],
    ["const a = (b as C).d!.e<F>(<G>h, (i) satisfies J);", "const a = (b).d.e(h, (i));"],
    ["export interface A { b: 1 }\ntype C = 2;\ndeclare const d: 3;\nrun();", "run();"],
    ["function f(a: 1): 1;\nfunction f(a) { return a ? !a : a?.b; }", "function f(a) { return a ? !a : a?.b; }"],
    [
      "abstract class A<T> extends B<T> implements C { private readonly d?: T = 1; abstract e(): T; public f() {} }",
      "class A extends B { d = 1; f() {} }",
    ],
    ["class A { constructor(private b: B) {} }", "class A { constructor(b) {} }"],
    ["const f = ({ a }: P, [b]: Q = []): R => a;", "const f = ({ a }, [b] = []) => a;"],
  ])("without its types, %j is plain JavaScript", (text, plain) => {
    const { types } = factsOf(text, { composition: true }).composition;
    const erased = types.reduceRight((left, [start, end]) => left.slice(0, start) + left.slice(end), text);
    expect(erased.replace(/\s/g, "")).toBe(plain.replace(/\s/g, ""));
  });
});
