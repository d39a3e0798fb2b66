import { ts } from "ts-morph";
import { canComplete } from "../../functions/flow/exits.js";
import type { Variable } from "../../functions/flow/variables.js";
import { obstacleToReturning } from "../../functions/hazards/jumps.js";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, operatorOf } from "../../functions/tree.js";
import { insert, replace, type Edit } from "../../text/edits.js";
import { styleOf } from "../../text/style.js";
import { statementOf, type CaseArm, type Dispatcher } from "../read/dispatcher.js";
import { exitsOf, isGuarded, isPromise, mayBePromise, type CaseExits } from "../read/exits.js";
import { allowsAsync, type Protocol } from "../read/protocol.js";
import { FINAL_ANSWER } from "../names.js";

/** How an arm's exits become those of a function. */
export interface Endings {
  edits: Edit[];
  /** Whether the function declares the result variable for itself, and whether it must return it at its end. */
  keepsResult: boolean;
  returnsResult: boolean;
  /** What it returns: plain values, promises of them, `FinalAnswer`s. */
  plain: boolean;
  promises: boolean;
  finals: boolean;
  awaits: boolean;
}

export function endingsOf(
  arm: CaseArm,
  dispatcher: Dispatcher,
  protocol: Protocol,
  checker: ts.TypeChecker,
): Endings | Obstacle {
  const exits = exitsOf(arm);
  const guarded = protocol.awaited && isGuarded(dispatcher);
  const isFinal = ({ expression }: ts.ReturnStatement): boolean =>
    protocol.ending !== "return" || (guarded && mayBePromise(expression, checker));
  const finals = exits.returns.filter(isFinal);
  const plain = exits.returns.filter((statement) => !isFinal(statement));
  const obstacle =
    unawaited(arm, exits, dispatcher, protocol) ??
    misfit(arm, exits, finals, protocol) ??
    laterElse(dispatcher, exits, protocol);
  if (obstacle) return obstacle;
  const promises = plain.filter(({ expression }) => expression && isPromise(expression, checker));
  const result = protocol.result && resultEndings(arm, exits, protocol.result, protocol.awaited, checker);
  if (result instanceof Obstacle) return result;
  const { semicolon } = styleOf(arm.head.getSourceFile());
  return {
    keepsResult: false,
    returnsResult: false,
    ...result,
    edits: [
      ...finals.flatMap(wrap),
      ...(result?.edits ?? exits.breaks.map((each) => replace(each, `return${semicolon}`))),
    ],
    plain: plain.length > promises.length || exits.completes || exits.breaks.length > 0,
    promises: promises.length > 0,
    finals: finals.length > 0,
    awaits: exits.awaits,
  };
}

function unawaited(
  arm: CaseArm,
  { awaits }: CaseExits,
  dispatcher: Dispatcher,
  protocol: Protocol,
): Obstacle | undefined {
  if (!awaits || allowsAsync(protocol, dispatcher)) return undefined;
  return new Obstacle(arm.head, "it awaits, and the dispatcher awaits no handler");
}

function misfit(arm: CaseArm, exits: CaseExits, finals: readonly ts.Node[], protocol: Protocol): Obstacle | undefined {
  const [final] = finals;
  if (protocol.ending === "return" && exits.goesOn) {
    const end = exits.breaks[0] ?? arm.closing ?? arm.body.at(-1) ?? arm.head;
    return new Obstacle(end, "it goes on after the dispatch, where handlers return");
  }
  if (!final || protocol.finals) return undefined;
  return protocol.ending === "return"
    ? new Obstacle(final, "it returns without `await` inside a `try`, which would see a handler's rejection")
    : new Obstacle(final, "it returns, where the dispatcher goes on after a handler");
}

/** Among separate `if`s, the handler's takes the place of the first, and the `else` of the last would follow it. */
function laterElse({ arms }: Dispatcher, exits: CaseExits, { ending }: Protocol): Obstacle | undefined {
  const lastElse = arms.map(({ head }) => head).findLast(ts.isIfStatement)?.elseStatement;
  const isReached = exits.completes && ending !== "return" && new Set(arms.map(statementOf)).size > 1;
  return isReached && lastElse ? new Obstacle(lastElse, "a later `else` may run after it") : undefined;
}

function wrap(statement: ts.ReturnStatement): Edit[] {
  const { expression } = statement;
  if (!expression) return [insert(statement.getStart() + "return".length, ` new ${FINAL_ANSWER}(undefined)`)];
  const isList = operatorOf(expression) === ",";
  const opening = insert(expression.getStart(), `new ${FINAL_ANSWER}(${isList ? "(" : ""}`);
  return [opening, insert(expression.end, isList ? "))" : ")")];
}

type ResultEndings = Pick<Endings, "edits" | "keepsResult" | "returnsResult">;

/** Where handlers are `awaited`, that would unwrap a promise that an arm assigns. */
function resultEndings(
  arm: CaseArm,
  exits: CaseExits,
  result: Variable,
  awaited: boolean,
  checker: ts.TypeChecker,
): ResultEndings | Obstacle {
  const uses = result.uses.filter(({ node }) => contains(arm.holder, node));
  const assignments = uses.flatMap(({ node }) => assignmentTo(node) ?? []);
  const pending = awaited && assignments.find(({ right }) => mayBePromise(right, checker));
  if (pending) return new Obstacle(pending, `it may assign a promise to \`${result.name}\`, which would be awaited`);
  const last = exits.breaks.length === 0 ? lastAssignments(arm.body, assignments) : undefined;
  if (last?.length === uses.length) {
    const edits = last.map(({ left, right }) => ({ start: left.getStart(), end: right.getStart(), text: "return " }));
    return { edits, keepsResult: false, returnsResult: false };
  }
  const obstacle = obstacleToReturning(result, exits.breaks, arm.holder.parent, checker);
  if (obstacle) return obstacle;
  const { semicolon } = styleOf(arm.head.getSourceFile());
  const edits = exits.breaks.map((each) => replace(each, `return ${result.name}${semicolon}`));
  return { edits, keepsResult: true, returnsResult: exits.completes };
}

function assignmentTo(name: ts.Node): ts.BinaryExpression | undefined {
  const { parent } = name;
  return ts.isBinaryExpression(parent) && parent.left === name && operatorOf(parent) === "=" ? parent : undefined;
}

/** The assignments that end the statements, if every path to their end has one. */
function lastAssignments(
  statements: readonly ts.Statement[],
  assignments: readonly ts.BinaryExpression[],
): ts.BinaryExpression[] | undefined {
  const last = statements.at(-1);
  if (!canComplete(statements)) return [];
  if (!last) return undefined;
  if (ts.isBlock(last)) return lastAssignments(last.statements, assignments);
  const own = assignments.find(({ parent }) => parent === last && ts.isExpressionStatement(last));
  const branches = branchesOf(last)?.map((branch) => lastAssignments([branch], assignments));
  if (own) return [own];
  return branches?.every((each) => each !== undefined) ? branches.flat() : undefined;
}

function branchesOf(statement: ts.Statement): ts.Statement[] | undefined {
  if (ts.isIfStatement(statement)) return statement.elseStatement && [statement.thenStatement, statement.elseStatement];
  if (!ts.isTryStatement(statement) || statement.finallyBlock || !statement.catchClause) return undefined;
  return [statement.tryBlock, statement.catchClause.block];
}
