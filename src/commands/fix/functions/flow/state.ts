import { ts } from "ts-morph";
import { perSubject, type CutSubject } from "../subject.js";
import { contains, ownNodesIn, wrapped } from "../tree.js";
import { ownerOf } from "./order.js";
import { writeTo } from "./variables.js";

/** A use of something that other calls can reach too: a field, an argument, or a variable from outside. */
export interface Touch {
  node: ts.Node;
  state: string;
  changes: boolean;
}

const CHANGERS = /^(set|add|delete|clear|push|pop|shift|unshift|splice|sort|reverse|fill)$/;

export const touchesOf = perSubject(({ uses }: CutSubject, unit: ts.Node): Touch[] => {
  const shared = uses.filter(
    ({ node, variable, declares }) =>
      !declares && contains(unit, node) && (variable.kind === "parameter" || ownerOf(variable) !== unit),
  );
  const fields = ownNodesIn(unit.getChildren()).filter(
    (node) => ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword,
  );
  return [...shared.map(({ node }) => node), ...fields].map((node) => ({
    node,
    state: node.getText(),
    changes: isChanged(node),
  }));
});

/** Whether an expression is assigned, or what it holds is. */
export function isChanged(expression: ts.Node): boolean {
  const node = wrapped(expression);
  const { parent } = node;
  if (writeTo(node) || ts.isDeleteExpression(parent)) return true;
  if (!(ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)) || parent.expression !== node)
    return false;
  const isCalled = ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
  return isCalled && ts.isPropertyAccessExpression(parent) ? CHANGERS.test(parent.name.text) : isChanged(parent);
}
