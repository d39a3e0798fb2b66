import { ts } from "ts-morph";
import { remembered } from "../../../../collections.js";
import { contains, isLoop, isStatementList, isUnit, ownNodesIn } from "../tree.js";

export type Jump = ts.ReturnStatement | ts.BreakOrContinueStatement;

export function isJump(node: ts.Node): node is Jump {
  return ts.isReturnStatement(node) || ts.isBreakOrContinueStatement(node);
}

/** The function that a jump returns from, the statement that it breaks, or the loop that it continues. */
export function targetOf(jump: Jump): ts.Node {
  const isTarget = (node: ts.Node): boolean => {
    if (ts.isReturnStatement(jump)) return isUnit(node);
    if (jump.label) return ts.isLabeledStatement(node) && node.label.text === jump.label.text;
    return isLoop(node) || (ts.isBreakStatement(jump) && ts.isSwitchStatement(node));
  };
  let target = ts.findAncestor(jump, isTarget) ?? jump.getSourceFile();
  while (ts.isLabeledStatement(target)) target = target.statement;
  return target;
}

/** The `return`, `break` and `continue` statements that leave some statements. */
export function jumpsOutOf(nodes: readonly ts.Node[]): Jump[] {
  const stays = (jump: Jump): boolean => {
    const target = targetOf(jump);
    return !ts.isReturnStatement(jump) && nodes.some((node) => contains(node, labelled(target)));
  };
  return nodes.flatMap(jumpsIn).filter((jump) => !stays(jump));
}

/** A statement is in many cuts. */
const jumpsIn = remembered((node: ts.Node): Jump[] => ownNodesIn([node]).filter(isJump));

function labelled(node: ts.Node): ts.Node {
  return ts.isLabeledStatement(node.parent) ? labelled(node.parent) : node;
}

/** Whether control may reach the end of these statements. In doubt, it may. */
export function canComplete(statements: readonly ts.Node[]): boolean {
  return statements.every(completes);
}

function completes(node: ts.Node): boolean {
  if (isJump(node) || ts.isThrowStatement(node)) return false;
  if (ts.isBlock(node)) return canComplete(node.statements);
  if (ts.isIfStatement(node)) return !node.elseStatement || [node.thenStatement, node.elseStatement].some(completes);
  if (ts.isTryStatement(node)) return tryCompletes(node);
  if (ts.isSwitchStatement(node)) {
    const { clauses } = node.caseBlock;
    return !clauses.some(ts.isDefaultClause) || canComplete(clauses.at(-1)?.statements ?? []) || isBroken(node);
  }
  return !isEndless(node) || isBroken(node);
}

function tryCompletes({ tryBlock, catchClause, finallyBlock }: ts.TryStatement): boolean {
  if (finallyBlock && !completes(finallyBlock)) return false;
  return completes(tryBlock) || (catchClause !== undefined && completes(catchClause.block));
}

function isEndless(node: ts.Node): boolean {
  if (ts.isForStatement(node)) return !node.condition;
  return ts.isWhileStatement(node) && node.expression.kind === ts.SyntaxKind.TrueKeyword;
}

function isBroken(statement: ts.Node): boolean {
  return jumpsIn(statement).some((jump) => ts.isBreakStatement(jump) && targetOf(jump) === statement);
}

/** Whether a jump only does what running past the end of `last` would do. */
export function leadsPast(jump: Jump, last: ts.Node): boolean {
  return !valueOf(jump) && destinationOf(jump) === destinationAfter(last);
}

/** Whether nothing more runs in the function once this statement has. */
export function endsFunction(statement: ts.Node): boolean {
  return isUnit(destinationAfter(statement).parent);
}

/** Where control goes on: a statement, a loop's body for its next turn, or a function's body for its end. */
function destinationAfter(node: ts.Node): ts.Node {
  const next = following(node);
  if (!next) return endsWith(node.parent, node) ? destinationAfter(node.parent) : node;
  return isJump(next) && !valueOf(next) ? destinationOf(next) : next;
}

function destinationOf(jump: Jump): ts.Node {
  const target = targetOf(jump);
  if (ts.isBreakStatement(jump)) return destinationAfter(target);
  return isLoop(target) ? target.statement : ((target as ts.FunctionLikeDeclaration).body ?? target);
}

export function valueOf(jump: Jump): ts.Expression | undefined {
  return ts.isReturnStatement(jump) ? jump.expression : undefined;
}

export const following = (node: ts.Node): ts.Node | undefined => siblingOf(node, 1);

export const preceding = (node: ts.Node): ts.Node | undefined => siblingOf(node, -1);

/** Among the statements of a block, or the clauses of a `switch`. */
function siblingOf(node: ts.Node, step: number): ts.Node | undefined {
  const { parent } = node;
  const statements = isStatementList(parent) ? parent.statements : [];
  const siblings: readonly ts.Node[] = ts.isCaseBlock(parent) ? parent.clauses : statements;
  return siblings[siblings.indexOf(node) + step];
}

/** Whether `parent` is done once its last child is. A loop goes round, and a `finally` resumes what it interrupted. */
function endsWith(parent: ts.Node, child: ts.Node): boolean {
  if (ts.isTryStatement(parent)) return parent.finallyBlock !== child;
  return !isLoop(parent) && !isUnit(parent) && !ts.isSourceFile(parent);
}
