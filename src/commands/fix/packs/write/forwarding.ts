import { ts } from "ts-morph";
import { isArguments } from "../../functions/hazards/constructs.js";
import { isAsync, nodesIn } from "../../functions/tree.js";
import type { Case } from "../plan/cases.js";
import type { CaseMove } from "../plan/move.js";
import type { HandlerSignature } from "../plan/signature.js";
import { functionOf, type Declared } from "../read/scope.js";
import { commentsOf } from "./comments.js";

/** The function that a case only hands its arguments to, if it moves into the same pack and can be the handler itself. */
export function forwardedTo(move: CaseMove, one: Case, file: string): Declared | undefined {
  const call = onlyCallIn(one);
  const declared = one.mentions.find(({ node }) => node === call?.expression)?.declared;
  if (!call || !declared || move.fileOf.get(declared) !== file || declared.mentions.length > 1) return undefined;
  const routine = functionOf(declared);
  return routine && fits(routine, call, move.signature) && commentsOf(move, one).length === 0 ? declared : undefined;
}

/** It must take just what the case gave it, so as not to notice that a handler is given `deps` too. */
function fits(routine: ts.FunctionLikeDeclaration, call: ts.CallExpression, signature: HandlerSignature): boolean {
  const { parameters } = routine;
  const [args, ...others] = signature.parameters;
  if (others.length !== 1 || args === signature.deps || (signature.alwaysAsync && !isAsync(routine))) return false;
  const passesArgs = call.arguments.every((each, index) => index === 0 && each.getText() === args?.declared?.name);
  const isPlain = parameters.every((each) => !each.dotDotDotToken && !each.questionToken);
  return passesArgs && isPlain && parameters.length === call.arguments.length && !nodesIn([routine]).some(isArguments);
}

function onlyCallIn({ arm, endings }: Case): ts.CallExpression | undefined {
  const [statement, other] = arm.body;
  if (!statement || other || endings.finals || endings.keepsResult || /\/[/*]/.test(statement.getFullText()))
    return undefined;
  const value = ts.isReturnStatement(statement)
    ? statement.expression
    : endings.edits.length > 0 && assignedIn(statement);
  const call = value && ts.isAwaitExpression(value) ? value.expression : value;
  return call && ts.isCallExpression(call) ? call : undefined;
}

function assignedIn(statement: ts.Statement): ts.Expression | undefined {
  return ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression)
    ? statement.expression.right
    : undefined;
}
