import { ts } from "ts-morph";
import { perSubject, type CutSubject } from "../subject.js";
import { contains, nodesIn, unitOf, wrapped } from "../tree.js";
import { namesVariable, writeTo } from "./variables.js";

const CHANGERS = /^(set|add|delete|clear|push|pop|shift|unshift|splice|sort|reverse|fill)$/;

/** Whether a node names a field, or a variable that outlives a call of `unit`, and its file changes that at some time. */
export function isSharedState(subject: CutSubject, node: ts.Node, unit: ts.Node): boolean {
  if (node.getSourceFile() !== subject.source || !namesState(node) || isInitialising(node)) return false;
  if (!changingNames(subject, undefined).has(node.getText())) return false;
  if (!ts.isIdentifier(node)) return true;
  const declaration = subject.checker.resolveName(node.text, node, ts.SymbolFlags.Value, true)?.valueDeclaration;
  const owner = declaration && unitOf(declaration);
  return !owner || (contains(owner, unit) && !isCalledOnceBy(unit, owner));
}

const changingNames = perSubject(({ source }: CutSubject) => {
  const changed = nodesIn([source]).filter((node) => namesState(node) && isChanged(node) && !isInitialising(node));
  return new Set(changed.map((node) => node.getText()));
});

function namesState(node: ts.Node): boolean {
  if (ts.isIdentifier(node)) return namesVariable(node);
  return ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
}

/** Whether code runs before any call can: as its module loads, or as its object is made. */
function isInitialising(node: ts.Node): boolean {
  const unit = unitOf(node);
  return !unit || (ts.isConstructorDeclaration(unit) && !ts.isIdentifier(node));
}

/** Whether a function is the owner, or is called where it stands in the owner. */
function isCalledOnceBy(unit: ts.Node, owner: ts.Node): boolean {
  const callee = wrapped(unit);
  const isCalled = ts.isCallExpression(callee.parent) && callee.parent.expression === callee;
  return unit === owner || (isCalled && unitOf(unit) === owner);
}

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
