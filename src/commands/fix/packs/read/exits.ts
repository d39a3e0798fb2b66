import { ts } from "ts-morph";
import { canComplete, endsFunction, jumpsOutOf, targetOf } from "../../functions/flow/exits.js";
import { isWait } from "../../functions/flow/waits.js";
import { guardOf } from "../../functions/hazards/timing.js";
import { Obstacle } from "../../functions/obstacle.js";
import { isAsync, isStatementList, ownNodesIn, unwrap } from "../../functions/tree.js";
import { statementOf, type CaseArm, type Dispatcher } from "./dispatcher.js";

/** The ways in which control leaves an arm. */
export interface CaseExits {
  returns: ts.ReturnStatement[];
  /** Those that leave the switch from inside the body. */
  breaks: ts.BreakStatement[];
  /** Whether the end of the body can be reached. */
  completes: boolean;
  /** Whether the dispatcher may have more to do after the arm. */
  goesOn: boolean;
  awaits: boolean;
}

export function exitsOf(arm: CaseArm): CaseExits {
  const jumps = jumpsOutOf(arm.body);
  const breaks = jumps.filter(ts.isBreakStatement);
  const completes = canComplete(arm.body);
  return {
    returns: jumps.filter(ts.isReturnStatement),
    breaks,
    completes,
    goesOn: (completes || breaks.some(isReached)) && !endsFunction(statementOf(arm)),
    awaits: ownNodesIn(arm.body).some(isWait),
  };
}

/** What keeps control from leaving a function as it leaves the arm, or from entering it only by its labels. */
export function flowObstacle(arm: CaseArm, { arms }: Dispatcher): Obstacle | undefined {
  const { head, holder } = arm;
  if (arm.tools.length < arm.subjects.length) return new Obstacle(head, "its label is not a known string");
  const twin = arms.find((other) => other !== arm && other.tools.some((tool) => arm.tools.includes(tool)));
  if (twin) return new Obstacle(twin.head, "another case has the same label");
  const wildcard = arms.slice(0, arms.indexOf(arm)).find(mayMatchAnything);
  if (wildcard) return new Obstacle(wildcard.head, "an earlier case's label is a variable, and might be the same");
  const statement = statementOf(arm);
  if (!isStatementList(statement.parent)) return new Obstacle(statement, "its dispatcher is not in a block");
  const jump = jumpsOutOf(arm.body).find((each) => !ts.isReturnStatement(each) && !leavesSwitch(each, statement));
  if (jump) return new Obstacle(jump, `\`${jump.getText().replace(";", "")}\` jumps out of the dispatcher`);
  return ts.isIfStatement(head) ? undefined : fallThrough(head, holder, arm);
}

/** A name in capitals is a constant, even where its value cannot be found. */
const mayMatchAnything = ({ tools, subjects }: CaseArm): boolean =>
  tools.length < subjects.length &&
  !subjects.every((subject) => tools.includes(subject) || /(^|\.)[A-Z]/.test(subject));

/** A lookup may be put in the `default` clause, which must then be the whole answer to any other name. */
export function defaultObstacle({ start }: Dispatcher): Obstacle | undefined {
  const clauses = ts.isSwitchStatement(start) ? start.caseBlock.clauses.slice(0, -1) : [];
  const open = clauses.find((clause) => ts.isDefaultClause(clause) && canComplete(clause.statements));
  return open && new Obstacle(open, "`default` falls through into a case");
}

/** Whether a `try` or a `using` would see a rejection, were a promise that an arm returns awaited. */
export function isGuarded({ unit, start }: Dispatcher): boolean {
  return isAsync(unit) && guardOf({ first: start, unit }) !== undefined;
}

export function isPromise(expression: ts.Expression, checker: ts.TypeChecker): boolean {
  const type = checker.getTypeAtLocation(unwrap(expression));
  return (type.isUnion() ? type.types : [type]).some((member) => member.getProperty("then") !== undefined);
}

/** True also of a value whose type says nothing. */
export function mayBePromise(expression: ts.Expression | undefined, checker: ts.TypeChecker): boolean {
  const node = expression && unwrap(expression);
  if (!node || ts.isAwaitExpression(node) || ts.isObjectLiteralExpression(node)) return false;
  if (ts.isConditionalExpression(node))
    return [node.whenTrue, node.whenFalse].some((each) => mayBePromise(each, checker));
  const isUntyped = (checker.getTypeAtLocation(node).flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  return isUntyped ? !isAwaitedValue(node, checker) : isPromise(node, checker);
}

function isAwaitedValue(node: ts.Expression, checker: ts.TypeChecker): boolean {
  const declaration = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  return (declaration.parent.flags & ts.NodeFlags.Const) !== 0 && ts.isAwaitExpression(unwrap(declaration.initializer));
}

function fallThrough(head: ts.CaseOrDefaultClause, holder: ts.Node, arm: CaseArm): Obstacle | undefined {
  const { clauses } = head.parent;
  const first = clauses.indexOf(head);
  const last = clauses.findIndex((clause) => clause === holder);
  const stacked = clauses.slice(first, last + 1).find(ts.isDefaultClause);
  if (stacked) return new Obstacle(stacked, "it shares its code with `default`");
  const next = clauses[last + 1];
  if (next && !arm.closing && canComplete(arm.body)) return new Obstacle(next, "it falls through into the next case");
  const previous = clauses[first - 1];
  if (previous && canComplete(previous.statements)) return new Obstacle(previous, "another case falls through into it");
  return undefined;
}

function leavesSwitch(jump: ts.BreakOrContinueStatement, statement: ts.Node): boolean {
  return ts.isBreakStatement(jump) && !jump.label && targetOf(jump) === statement;
}

function isReached(statement: ts.Statement): boolean {
  const siblings: readonly ts.Statement[] = isStatementList(statement.parent) ? statement.parent.statements : [];
  return canComplete(siblings.slice(0, Math.max(0, siblings.indexOf(statement))));
}
