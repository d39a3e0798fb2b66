import { expect, test } from "vitest";
import { cut } from "./cut.js";

/** Branches that `arguments` ties to their function, so that the code under test is what leaves. */
const TIED = "  if (arguments[3] || arguments[4] || arguments[5] || arguments[6]) return arguments[7];\n";

const cutOf = (parameters, body, max = 7) =>
  cut({ "main.js": `export function run(${parameters}) {\n${body}}\n` }, { max });

test.each([
  ["Error loading A2A agent: ", "loadA2aAgent"],
  ["Failed to write the lock file. ", "writeLockFile"],
])("a `try` is named after what its `catch` says has failed: %s", (message, name) => {
  const body = `${TIED}
  try {
    for (const part of job.parts) if (part.isOpen && part.size > 9) job.take(part);
  } catch (error) {
    console.warn("${message}" + error);
  }
`;
  expect(cutOf("job", body, 6).names).toEqual([name]);
});

test("a loop's body is given its item, and not the index", () => {
  const body = `${TIED}
  for (let i = 0; i < arguments[1]; i++) {
    const row = rows[i];
    if (row.isOpen && row.size > 9) row.shrink();
    if (row.isClosed || row.size < 2) row.grow();
  }
`;
  expect(cutOf("rows", body).text).toContain("    const row = rows[i];\n    processRow(row);\n");
});

test("a flag that a case sets last stays with the case", () => {
  const body = `  let changed = false;
  switch (event.type) {
    case "resize":
      if (event.width > 9 && event.width < 99) view.widen(event);
      if (event.height > 9 && event.height < 99) view.heighten(event);
      changed = true;
      break;
  }
${TIED}  return changed;
`;
  expect(cutOf("event, view", body).text).toMatch(/ {6}handleResize\w*\(event, view\);\n {6}changed = true;\n/);
});

test("tests that answer false are not said to skip", () => {
  const body = `  if (rule.mode !== arguments[2]) return false;

  if (rule.tool && rule.tool !== call.tool) return false;
  if (rule.server && rule.server !== call.server) return false;

${TIED}  return true;
`;
  expect(cutOf("rule, call", body).text).toContain("if (failsRuleCheck(rule, call)) return false;");
});

test("the end of a function is not named as its opposite", () => {
  const source = `export function startRecording(options) {
${TIED}
  options.a?.(1);
  options.b?.(2);
  options.c?.(3);
  options.d?.(4);
  options.e?.(5, 6, 7, 8, 9, "and enough more for the code to be worth a function of its own");
}
`;
  expect(cut({ "main.js": source }, { max: 6 }).names).toEqual(["finishStartingRecording"]);
});

test("a named function in a handler is not left to call another with all its code", () => {
  const steps = Array.from({ length: 8 }, (_, index) => `    bytes.push(input.at(${index}) + offset);\n`).join("");
  const source = `export function runTool(args) {
  const toBytes = (input, offset, bytes) => {\n${steps}  };
  return toBytes(args.text, 1, []);
}
`;
  const { text = "" } = cut({ "main.js": source }, { rule: "thin-execute", max: 4, handlers: ["runTool"] });
  expect(text).not.toMatch(/=> \{\n.*\n {2}\};/);
});
