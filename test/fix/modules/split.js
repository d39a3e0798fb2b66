import { expect } from "vitest";
import { measure } from "../../../src/commands/fix/measure.js";
import { splitModule } from "../../../src/commands/fix/modules/index.js";
import { Settings } from "../../../src/project/config/settings.js";
import { project } from "../../support/project.js";
import { workspaceOf } from "../workspace.js";

/** Parsing the default libraries would take most of a test's time. */
const TSCONFIG = JSON.stringify({ compilerOptions: { noLib: true, module: "preserve", jsx: "react", types: [] } });

/** The texts after the first plan that takes at least `by` lines out of a file, or the reason for the skip. */
export function split(files, file, by = 8) {
  const settings = new Settings({ version: 2 });
  const workspace = workspaceOf({ "tsconfig.json": TSCONFIG, ...files });
  const value = measure(settings, file, files[file]).lines;
  const goal = value - by;
  const target = { rule: "module-size", goal, debt: { file, subject: null, value, limit: Math.max(goal, 30) } };
  const { done, value: result } = splitModule.plans({ file, workspace, settings, targets: [target] }).next();
  return done ? result : Object.fromEntries(workspace.with(result.changes).texts);
}

/** Runs a script before and after a split, and gives the texts. */
export function expectSameOutput(files, file, main, by) {
  const texts = split(files, file, by);
  expect(texts).toBeTypeOf("object");
  const run = (edits) => {
    const { stdout, stderr } = project({ ...files, ...edits }).spawn(process.execPath, ["-e", main]);
    expect(stderr).toBe("");
    return stdout;
  };
  expect(run(texts)).toBe(run({}));
  return texts;
}

export const filler = (count) => Array.from({ length: count }, (_, index) => `  trace.push(${index});\n`).join("");

/** A file in which only `parseDate` could leave. `uses` is an expression inside it. */
export function calendar({ above = "", uses = "0", below = "", keyword = "export " } = {}) {
  const parse = `function parseDate(text) {\n  const trace = [];\n${filler(8)}  return [text, trace.length, ${uses}];\n}\n`;
  const main = `${keyword}function calendar() {\n  const trace = [];\n${filler(20)}  return parseDate("x");\n}\n`;
  return `${above}\n${parse}\n${main}${below}`;
}
