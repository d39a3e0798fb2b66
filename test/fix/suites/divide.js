import { measure } from "../../../src/commands/fix/measure.js";
import { splitModule } from "../../../src/commands/fix/modules/index.js";
import { Settings } from "../../../src/project/config/settings.js";
import { workspaceOf } from "../workspace.js";

/** Parsing the default libraries would take most of a test's time. */
const TSCONFIG = JSON.stringify({ compilerOptions: { noLib: true, module: "preserve", types: [] } });

/** The texts after the first plan that takes at least `by` lines out of the first file, or the reason for the skip. */
export function divide(files, { by = 1, limit = 100 } = {}) {
  const [file] = Object.keys(files);
  const settings = new Settings({ version: 2 });
  const workspace = workspaceOf({ "tsconfig.json": TSCONFIG, ...files });
  const value = measure(settings, file, files[file]).lines;
  const target = { rule: "module-size", goal: value - by, debt: { file, subject: null, value, limit } };
  const { done, value: result } = splitModule.plans({ file, workspace, settings, targets: [target] }).next();
  return done ? result : Object.fromEntries(workspace.with(result.changes).texts);
}
