import { expect, test } from "vitest";
import { split } from "./split.js";

const body = (count) => Array.from({ length: count }, (_, index) => `  console.log(${index});\n`).join("");

const STATE = "export const zones = [];\nexport const register = (zone) => zones.push(zone);\n";

/** Splits a file in which `parseDate` could only leave with the constant `zone`. */
function splitBelow(statements) {
  const parse = `function parseDate() {\n${body(10)}  return zone;\n}\n`;
  const main = `export function calendar() {\n${body(22)}  return parseDate();\n}\n`;
  const text = `import { register, zones } from "./state.js";\n${statements}\n${parse}\n${main}`;
  return split({ "calendar.js": text, "state.js": STATE }, "calendar.js");
}

test.each([
  ["a variable", "let now = 1;\nconst set = (value) => (now = value);\nset(2);\nconst zone = [now, set];"],
  ["a global", 'globalThis.window = {};\nconst zone = typeof window === "object";'],
  ["a polyfilled base class", 'await import("./dom.js");\nclass zone extends HTMLElement {}'],
  ["an object, through `in`", "register(1);\nconst zone = 0 in zones;"],
  ["an object, through `+`", 'register(1);\nconst zone = "" + zones;'],
  ["an object, through a constructor", "register(1);\nconst zone = new Set(zones ? zones : []);"],
  ["what a named callback changed", "const counts = [1].map(register);\nconst zone = zones.length;"],
  ["what a callback of Array.from changed", "const all = Array.from([1], () => register(1));\nconst zone = zones[0];"],
  ["what a call without a result changed", 'history.replace("/de");\nconst zone = history.path;'],
])("a constant that reads %s stays below the statement", (_name, statements) => {
  expect(splitBelow(statements)).toMatch(/`zone` \(line \d\), which would be evaluated before the statement/);
});

test.each([
  "const HOUR = 60;\nconst zone = HOUR * 2;",
  "class zone extends Error {}",
  'const zone = new Map([["add", register]]);',
])("%s may overtake a statement", (statements) => {
  expect(splitBelow(`register(1);\n${statements}`)["calendar.js"]).not.toContain("function parseDate");
});
