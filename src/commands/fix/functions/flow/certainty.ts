import { ts } from "ts-morph";
import { ancestorsOf, isLogical, isStatementList, isUnit, operatorOf } from "../tree.js";
import { isJump, jumpsOutOf } from "./exits.js";

/** Whether `event` has happened on every path that reaches the end of `node`. In doubt, it has not. */
export function alwaysDoes(node: ts.Node, event: (node: ts.Node) => boolean): boolean {
  const does = (each: ts.Node | undefined): boolean => each !== undefined && alwaysDoes(each, event);
  if (event(node) || isJump(node) || ts.isThrowStatement(node)) return true;
  if (ts.isIfStatement(node)) return does(node.expression) || (does(node.thenStatement) && does(node.elseStatement));
  if (ts.isConditionalExpression(node)) return does(node.condition) || (does(node.whenTrue) && does(node.whenFalse));
  if (ts.isTryStatement(node)) return everyOutcomeDoes(node, does);
  if (ts.isSwitchStatement(node)) return does(node.expression) || everyCaseDoes(node.caseBlock, does);
  return certainParts(node).some(does);
}

function everyOutcomeDoes(
  { tryBlock, catchClause, finallyBlock }: ts.TryStatement,
  does: (node?: ts.Node) => boolean,
): boolean {
  return does(finallyBlock) || (does(tryBlock) && (!catchClause || does(catchClause.block)));
}

function everyCaseDoes({ clauses }: ts.CaseBlock, does: (node: ts.Node) => boolean): boolean {
  const clauseDoes = (statements: readonly ts.Statement[]): boolean => {
    const decisive = statements.find((statement) => breaks(statement) || does(statement));
    return decisive !== undefined && !breaks(decisive);
  };
  const bodies = clauses.filter((clause) => clause.statements.length > 0 || clause === clauses.at(-1));
  return clauses.some(ts.isDefaultClause) && bodies.every(({ statements }) => clauseDoes(unblocked(statements)));
}

function breaks(statement: ts.Statement): boolean {
  return jumpsOutOf([statement]).some(ts.isBreakStatement);
}

/** The statements of a case or a branch, whether or not they stand in braces. */
export function unblocked(statements: readonly ts.Statement[]): readonly ts.Statement[] {
  return statements.flatMap((statement) => (ts.isBlock(statement) ? statement.statements : [statement]));
}

/** The children that run whenever the node does. */
function certainParts(node: ts.Node): (ts.Node | undefined)[] {
  if (ts.isForStatement(node)) return [node.initializer];
  if (ts.isWhileStatement(node) || ts.isForOfStatement(node) || ts.isForInStatement(node)) return [node.expression];
  if (ts.isBinaryExpression(node) && isShortCircuit(node)) return [node.left];
  if (ts.isOptionalChain(node)) return [node.expression];
  if (ts.isBindingElement(node) || ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (isUnit(node) || ts.isLabeledStatement(node) || ts.isDoStatement(node)) return [];
  const children: ts.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

function isShortCircuit(node: ts.BinaryExpression): boolean {
  // The right side of `[a = b] = c` is a default value.
  const isDefault = ts.isArrayLiteralExpression(node.parent) || ts.isPropertyAssignment(node.parent);
  return isLogical(node) || ["&&=", "||=", "??=", ...(isDefault ? ["="] : [])].includes(operatorOf(node) ?? "");
}

/**
 * What has run to its end whenever `node` is reached, the nearest first, within the function. Each comes with the
 * ancestor of `node` that follows it: whatever runs between the two stands between their ends.
 */
export function predecessorsOf(node: ts.Node, unit: ts.Node | undefined): { before: ts.Node; upTo: ts.Node }[] {
  return [node, ...ancestorsOf(node, unit)].flatMap((upTo) => {
    const earlier = ts.isSourceFile(upTo) ? [] : earlierSiblings(upTo);
    return earlier.map((before) => ({
      before,
      upTo: ts.isIterationStatement(upTo.parent, false) ? upTo.parent : upTo,
    }));
  });
}

function earlierSiblings(node: ts.Node): ts.Node[] {
  const { parent } = node;
  const before = (siblings: readonly (ts.Node | undefined)[]): ts.Node[] =>
    siblings
      .slice(0, Math.max(0, siblings.indexOf(node)))
      .flatMap((each) => each ?? [])
      .reverse();
  if (isStatementList(parent)) return before(parent.statements);
  if (ts.isVariableDeclarationList(parent)) return before(parent.declarations);
  if (ts.isForStatement(parent)) return parent.initializer && parent.initializer !== node ? [parent.initializer] : [];
  if (ts.isForInStatement(parent) || ts.isForOfStatement(parent)) return before([parent.initializer, parent.statement]);
  const isTested = ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isSwitchStatement(parent);
  return isTested && parent.expression !== node ? [parent.expression] : [];
}
