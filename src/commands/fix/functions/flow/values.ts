import { ts } from "ts-morph";
import { wordPattern } from "../mentions.js";
import type { CutSubject } from "../subject.js";
import {
  ancestorsOf,
  contains,
  firstValueOf,
  hasModifier,
  isAsync,
  isFunction,
  nodesIn,
  operatorOf,
  ownNodesIn,
  unitOf,
  unwrap,
} from "../tree.js";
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

export function certaintyOf(subject: CutSubject, expression: ts.Expression, depth = 0): Certainty {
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

function certaintyOfConstant(subject: CutSubject, name: ts.Identifier, depth: number): Certainty {
  const declaration = subject.checker.getSymbolAtLocation(name)?.valueDeclaration;
  if (!declaration || !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const)) return "unknown";
  const tested = certaintyByTest(name, declaration);
  const value = tested === "unknown" && firstValueOf(declaration);
  return value ? certaintyOf(subject, value, depth + 1) : tested;
}

/** `if (error) return error`, the same with `!== undefined`, or a use after `if (!error) return`. */
function certaintyByTest(name: ts.Identifier, declaration: ts.Node): Certainty {
  const tests = ancestorsOf(name, unitOf(name))
    .filter(ts.isIfStatement)
    .filter(({ thenStatement, pos }) => contains(thenStatement, name) && declaration.end <= pos)
    .flatMap(({ expression }) => conjunctsOf(expression).map((each) => each.getText()));
  const guards = predecessorsOf(name, unitOf(name)).filter(({ before }) => declaration.end <= before.pos);
  if (tests.includes(name.text) || guards.some(({ before }) => leavesWithout(before, name.text))) return "truthy";
  return tests.includes(`${name.text} !== undefined`) || tests.includes(`${name.text} != null`) ? "defined" : "unknown";
}

function conjunctsOf(test: ts.Expression): ts.Expression[] {
  return ts.isBinaryExpression(test) && operatorOf(test) === "&&"
    ? [test.left, test.right].flatMap(conjunctsOf)
    : [test];
}

/** Whether a statement is `if (!name) …` and does not go on. */
export function leavesWithout(statement: ts.Node, name: string): boolean {
  if (!ts.isIfStatement(statement) || canComplete([statement.thenStatement])) return false;
  return (
    statement.expression.getText().split(/\s*\|\|\s*/)[0] === `!${name}` &&
    !statement.expression.getText().includes("?")
  );
}

/** A call of one of the project's functions gives what that function's `return`s give. */
function certaintyOfCall(subject: CutSubject, call: ts.CallExpression, depth: number): Certainty {
  const callee = calleeOf(subject, call);
  const body = callee?.body;
  if (!body || isAsync(callee) || callee.asteriskToken) return "unknown";
  if (!ts.isBlock(body)) return certaintyOf(subject, body, depth + 1);
  if (canComplete([body])) return "unknown";
  const returned = ownNodesIn([body]).filter(ts.isReturnStatement);
  return weakestOf(
    returned.map(({ expression }) => (expression ? certaintyOf(subject, expression, depth + 1) : "unknown")),
  );
}

/** The function that a call surely runs: one that is never replaced, or a private method. */
function calleeOf({ checker }: CutSubject, call: ts.CallExpression): ts.FunctionLikeDeclaration | undefined {
  const named = ts.isOptionalChain(call) ? undefined : checker.getSymbolAtLocation(call.expression);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const declaration = symbol && soleDeclarationOf(symbol);
  if (!declaration) return undefined;
  if (!ts.isMethodDeclaration(declaration))
    return ts.isIdentifier(call.expression) ? constantFunctionOf(declaration) : undefined;
  return hasModifier(declaration, ts.SyntaxKind.PrivateKeyword) || ts.isPrivateIdentifier(declaration.name)
    ? declaration
    : undefined;
}

/** None where a second declaration or a decorator may put other code in its place. */
function soleDeclarationOf({ declarations = [], valueDeclaration }: ts.Symbol): ts.Declaration | undefined {
  const [declaration = valueDeclaration, twin] = declarations.filter(isFunction);
  const isDecorated = declaration && ts.canHaveDecorators(declaration) && ts.getDecorators(declaration);
  return twin || isDecorated ? undefined : declaration;
}

function constantFunctionOf(declaration: ts.Declaration): ts.FunctionLikeDeclaration | undefined {
  if (ts.isFunctionDeclaration(declaration)) return isReassigned(declaration) ? undefined : declaration;
  if (!ts.isVariableDeclaration(declaration) || !(declaration.parent.flags & ts.NodeFlags.Const)) return undefined;
  return declaration.initializer && isFunction(declaration.initializer) ? declaration.initializer : undefined;
}

function isReassigned(callee: ts.FunctionLikeDeclaration): boolean {
  const name = callee.name?.getText();
  const mayBe = new RegExp(`${wordPattern(name ?? "")}\\s*[^\\s(]`).test(callee.parent.getText());
  return mayBe && nodesIn([callee.parent]).some((node) => ts.isIdentifier(node) && node.text === name && writeTo(node));
}
