import { ts } from "ts-morph";
import { evaluate } from "./evaluate.js";
import { isCall, walk } from "./nodes.js";
import { statementsUsing } from "./reach.js";
import { isCode } from "./scope.js";

/** The objects that registering declarations list, loop over or pass on. A pack that servers share is among them. */
export function objectsComposedBy(roots: readonly ts.Node[]): ts.ObjectLiteralExpression[] {
  return roots
    .flatMap((root) => [root, ...statementsUsing(root, false)])
    .flatMap((code) => walk(code, isCode))
    .flatMap(operandsOf)
    .map((operand) => evaluate(ts.isSpreadElement(operand) ? operand.expression : operand))
    .flatMap((value) => (value.kind === "list" ? value.items.map((item) => item.value()) : value))
    .map(({ node }) => node)
    .filter(ts.isObjectLiteralExpression);
}

function operandsOf(node: ts.Node): readonly ts.Node[] {
  if (isCall(node)) return node.arguments ?? [];
  if (ts.isForOfStatement(node)) return [node.expression];
  return ts.isArrayLiteralExpression(node) ? [node] : [];
}
