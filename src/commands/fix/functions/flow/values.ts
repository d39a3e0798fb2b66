import { ts } from "ts-morph";
import type { Subject } from "../subject.js";
import { isAsync, isFunction, nodesIn, operatorOf, ownNodesIn, unwrap } from "../tree.js";
import { predecessorsOf } from "./certainty.js";
import { canComplete } from "./exits.js";
import { writeTo } from "./variables.js";

/** What is certain of a value. Types are no proof: `list[0]` is a string to the compiler, and may be undefined. */
export type Certainty = "unknown" | "defined" | "truthy";

const RANKS: readonly Certainty[] = ["unknown", "defined", "truthy"];
const DEEPEST = 4;

export function weakestOf(certainties: readonly Certainty[]): Certainty {
  return RANKS.find((rank) => certainties.includes(rank)) ?? "unknown";
}

export function certaintyOf(subject: Subject, expression: ts.Expression, depth = 0): Certainty {
  const node = unwrap(expression);
  const of = (each: ts.Expression): Certainty => certaintyOf(subject, each, depth);
  if (isObject(node)) return "truthy";
  if (ts.isStringLiteralLike(node)) return node.text ? "truthy" : "defined";
  if (ts.isTemplateExpression(node)) return node.head.text ? "truthy" : "defined";
  if (isPrimitive(node)) return "defined";
  if (ts.isConditionalExpression(node)) return weakestOf([of(node.whenTrue), of(node.whenFalse)]);
  if (ts.isBinaryExpression(node)) return certaintyOfOperation(node, of);
  if (depth >= DEEPEST) return "unknown";
  if (ts.isIdentifier(node)) return certaintyOfConstant(subject, node, depth);
  return ts.isCallExpression(node) ? certaintyOfCall(subject, node, depth) : "unknown";
}

function isObject(node: ts.Node): boolean {
  const isJsx = ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
  return isJsx || ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node) || ts.isNewExpression(node);
}

function isPrimitive(node: ts.Node): boolean {
  const keywords = [ts.SyntaxKind.TrueKeyword, ts.SyntaxKind.FalseKeyword, ts.SyntaxKind.NullKeyword];
  return ts.isLiteralExpression(node) || ts.isPrefixUnaryExpression(node) || keywords.includes(node.kind);
}

function certaintyOfOperation(node: ts.BinaryExpression, of: (each: ts.Expression) => Certainty): Certainty {
  const operator = operatorOf(node) ?? "";
  if (operator === "||") return of(node.right);
  if (operator === "??") return weakestOf(["defined", of(node.right)]);
  return /^([-+*/%<>]|[<>]=|[!=]==?)$/.test(operator) ? "defined" : "unknown";
}

function certaintyOfConstant(subject: Subject, name: ts.Identifier, depth: number): Certainty {
  const declaration = subject.checker.getSymbolAtLocation(name)?.valueDeclaration;
  if (!declaration || !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const)) return "unknown";
  if (isTestedAround(name)) return "truthy";
  const value = ts.isVariableDeclaration(declaration) && declaration.initializer;
  return value ? certaintyOf(subject, value, depth + 1) : "unknown";
}

/** `if (error) return error`, or a use after `if (!error) return`. */
function isTestedAround(name: ts.Identifier): boolean {
  const statement = ts.findAncestor(name, ts.isStatement) ?? name;
  const branch = ts.isBlock(statement.parent) ? statement.parent : statement;
  const { parent } = branch;
  if (ts.isIfStatement(parent) && parent.thenStatement === branch && parent.expression.getText() === name.text) {
    return !ownNodesIn([branch]).some(
      (node) => ts.isVariableDeclaration(node) && node.name.getText().includes(name.text),
    );
  }
  return predecessorsOf(statement, statement.parent).some(({ before }) => leavesWithout(before, name.text));
}

/** Whether a statement is `if (!name) …` and does not go on. */
export function leavesWithout(statement: ts.Node, name: string): boolean {
  if (!ts.isIfStatement(statement) || canComplete([statement.thenStatement])) return false;
  return (
    statement.expression.getText().split(/\s*\|\|\s*/)[0] === `!${name}` &&
    !statement.expression.getText().includes("?")
  );
}

/** A call of a plain function of the project gives what that function's `return`s give. */
function certaintyOfCall(subject: Subject, call: ts.CallExpression, depth: number): Certainty {
  const { checker } = subject;
  const named =
    ts.isIdentifier(call.expression) && !call.questionDotToken && checker.getSymbolAtLocation(call.expression);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const callee = symbol && symbol.declarations?.find(isFunction);
  if (!callee || !callee.body || !ts.isBlock(callee.body) || isAsync(callee) || isReassigned(callee)) return "unknown";
  if (callee.asteriskToken || canComplete([callee.body])) return "unknown";
  const returned = ownNodesIn([callee.body]).filter(ts.isReturnStatement);
  return weakestOf(
    returned.map(({ expression }) => (expression ? certaintyOf(subject, expression, depth + 1) : "unknown")),
  );
}

function isReassigned(callee: ts.FunctionLikeDeclaration): boolean {
  const name = callee.name?.getText();
  return nodesIn([callee.parent]).some((node) => ts.isIdentifier(node) && node.text === name && writeTo(node));
}

/** Whether `await` might do more with the value than hand it on. */
export function mayBeThenable({ checker }: Subject, expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isAwaitExpression(node) || ts.isArrayLiteralExpression(node) || ts.isTemplateExpression(node)) return false;
  const type = checker.getTypeAtLocation(node);
  const open = ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Instantiable;
  return (type.isUnion() ? type.types : [type]).some((each) => each.flags & open || each.getProperty("then"));
}
