import { ts } from "ts-morph";
import { isTestFile } from "../../../syntax/languages.js";
import { isEsModule } from "../functions/tree.js";
import { isDirective } from "../imports/bindings.js";
import { lineOf } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { whyNoNewModule } from "./outsiders.js";

/** Why nothing at all may leave a file. */
type Hazard = (module: TypedModule, workspace: Workspace) => string | undefined;

/** Whatever its package says, since it may be pasted into a page. */
const isScript: Hazard = ({ source }) =>
  isEsModule(source) || styleOf(source).modules === "commonjs"
    ? undefined
    : "It is a script with no import or export, so its declarations may be globals.";

/** Only in a folder of tests that are found by their names is a new module neither run as a test nor shipped. */
const isTest: Hazard = ({ file }) =>
  isTestFile(file, 2) && !/(^|\/)tests?\/(?!.*__tests__).*\.(test|spec)\.\w+$/.test(file)
    ? "It is a test file, and a new module beside it might be run as a test or shipped. Divide it by its suites."
    : undefined;

const mocks: Hazard = ({ source }) => {
  const call = findAll(source, ts.isCallExpression).find((each) =>
    /^(vi|jest)\.(mock|hoisted)$|^eval$/.test(each.expression.getText()),
  );
  return call && `\`${call.expression.getText()}\` on line ${lineOf(call)} may depend on all that the file declares.`;
};

const exportsActions: Hazard = ({ source }) => {
  const directive = source.statements.filter(isDirective).find((each) => /use (server|cache)/.test(each.getText()));
  return directive && `The directive on line ${lineOf(directive)} would expose all that a new module exports.`;
};

const HAZARDS: readonly Hazard[] = [isScript, isTest, mocks, exportsActions, whyNoNewModule];

export function whyWhole(module: TypedModule, workspace: Workspace): string | undefined {
  let reason: string | undefined;
  for (const hazard of HAZARDS) reason ??= hazard(module, workspace);
  return reason;
}
