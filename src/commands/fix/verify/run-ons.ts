import { ts } from "ts-morph";
import { indentAt, lineStart } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import { isScript } from "../workspace/files.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Guarantee } from "./verify.js";

/** Without semicolons, a line that opens with a bracket goes on from whatever an edit leaves above it. */
export const noLineRunsOn: Guarantee = ({ plan }, { workspace: before }, { workspace: after }) => {
  const files = [...plan.changes.keys()].filter(isScript);
  const countIn = (workspace: Workspace): number =>
    files.filter((file) => workspace.has(file)).reduce((sum, file) => sum + workspace.summary(file, runOnsIn), 0);
  const count = countIn(after);
  return count > 0 && count > countIn(before)
    ? "A line that opens with a bracket or a sign would go on from the one above it. Put a `;` before it."
    : undefined;
};

/** The lines that stand where a statement would, and go on with an expression instead. */
function runOnsIn(source: ts.SourceFile): number {
  const { text } = source;
  return findAll(source, (node) => {
    const at = continuationOf(node)?.getStart();
    if (at === undefined || text.slice(lineStart(text, at), at).trim() !== "") return false;
    return indentAt(text, at).length <= indentAt(text, node.getStart()).length;
  }).length;
}

/** The token after an expression's first part, where that token could also open a statement. */
function continuationOf(node: ts.Node): ts.Node | undefined {
  if (ts.isBinaryExpression(node))
    return /^[-+/<]$/.test(node.operatorToken.getText()) ? node.operatorToken : undefined;
  if (ts.isTaggedTemplateExpression(node)) return node.template;
  return ts.isCallExpression(node) || ts.isElementAccessExpression(node) ? node.getChildAt(1) : undefined;
}
