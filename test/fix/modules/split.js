import { measure } from "../../../src/commands/fix/measure.js";
import { splitModule } from "../../../src/commands/fix/modules/index.js";
import { Settings } from "../../../src/project/config/settings.js";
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
