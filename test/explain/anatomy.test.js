import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { EMPTY_FOCUS } from "../../src/syntax/facts.ts";
import { factsOfScript } from "../../src/syntax/js/parse.ts";
import { locator } from "../../src/syntax/lines.ts";
import { dispatcher, toolClass } from "../support/code.js";
import { ROOT } from "../support/project.js";

const EVERYTHING = { ...EMPTY_FOCUS, complexityAbove: 0, statementsAbove: -1 };
const explained = (text, focus) => factsOfScript("a.ts", text, { ...EVERYTHING, explain: true, ...focus });

function marksOf(text, focus) {
  const lineOf = (at) => locator(text)([at, at]).line;
  const { marks } = explained(text, focus).functions[0].anatomy;
  return marks.toSorted((a, b) => a.at - b.at).map(({ at, kind }) => `${lineOf(at)} ${kind}`);
}

test("each branch is marked on the line of its own keyword or operator", () => {
  const text = `function f(a = 1) {
    const b = a
      && a?.b
      ? a.c?.()
      : () => a || 2;
    for (const c of b) try { c.d ??= 1; }
    catch { do {} while (c); }
  }`;
  expect(marksOf(text).join(", ")).toBe("1 default value, 3 &&, 3 ?., 4 ?:, 4 ?., 6 for, 6 ??=, 7 catch, 7 do");
});

test("the variant decides between the cases and their switch", () => {
  const text = "function f(a) {\nswitch (a) {\ncase 1:\ncase 2:\ndefault:\n}\n}";
  expect(marksOf(text)).toEqual(["3 case", "4 case"]);
  expect(marksOf(text, { variant: "modified" })).toEqual(["2 switch"]);
});

test("the marks add up to the complexity of every function in this project", () => {
  const files = readdirSync(path.join(ROOT, "src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const functions = files.flatMap(
    (name) => explained(readFileSync(path.join(ROOT, "src", name), "utf8")).functions ?? [],
  );
  expect(functions.length).toBeGreaterThan(500);
  expect(functions.filter(({ value, anatomy }) => value !== anatomy.marks.length + 1)).toEqual([]);
});

test("the marks add up to the statements of methods, arms and expression bodies", () => {
  const text = `${toolClass("ExportTool", 4)}${dispatcher("a")}server.tool("b", () => rows.map((row) => { log(row); }));`;
  const { handlers } = explained(text);
  expect(handlers.map(({ value }) => value)).toEqual([1, 4, 2]);
  expect(handlers.map(({ anatomy }) => anatomy.marks.length)).toEqual([1, 4, 2]);
});

test("none of it is gathered unless it is asked for", () => {
  expect(JSON.stringify(factsOfScript("a.ts", toolClass("ExportTool", 4), EVERYTHING))).not.toMatch(/anatomy|blocks/);
});
