import { ts } from "ts-morph";
import { following } from "../../functions/flow/exits.js";
import type { Use } from "../../functions/flow/variables.js";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, lastName, operatorOf, ownNodesIn, pathOf, unwrap, wrapped } from "../../functions/tree.js";
import type { TypedModule, Workspace } from "../../workspace/workspace.js";
import { DEPS_NAME, FINAL_ANSWER } from "../names.js";
import { bodyOf, type Dispatcher } from "./dispatcher.js";
import { isResult, type Protocol } from "./protocol.js";
import { registryOf, type ExistingRegistry } from "./registry.js";

/** Where a dispatcher already asks a registry: `const handler = registry.handlerOf(name)`, and the call of that. */
export interface Lookup {
  statement: ts.Node;
  /** The name that it starts with. */
  root: ts.Identifier;
  call: ts.CallExpression;
  registry: ExistingRegistry;
  protocol: Protocol;
}

/** An obstacle where there is one, but a case would not run through it as it runs now. */
export function lookupOf(
  dispatcher: Dispatcher,
  uses: readonly Use[],
  { checker }: TypedModule,
  workspace: Workspace,
): Lookup | Obstacle | undefined {
  for (const declaration of ownNodesIn([dispatcher.unit.body ?? dispatcher.unit]).filter(ts.isVariableDeclaration)) {
    const root = declaration.initializer && rootOfLookup(declaration.initializer, dispatcher.tested);
    const reads = root && uses.find(({ node }) => node === declaration.name)?.variable.uses.map(({ node }) => node);
    const [call] = reads?.flatMap(({ parent }) => (isCallOf(parent, declaration.name) ? parent : [])) ?? [];
    const registry = root && call && registryOf(root, checker, workspace);
    if (!root || !call || !registry) continue;
    const statement = declaration.parent.parent;
    const protocol = protocolOf(call, dispatcher, uses);
    if (!protocol) return new Obstacle(call, "the dispatcher treats a handler's answer differently from a case's");
    const lookup = { statement, root, call, registry, protocol };
    return standsIn(lookup, dispatcher)
      ? lookup
      : new Obstacle(statement, "other code runs between it and the place where the registry is asked");
  }
  return undefined;
}

function isCallOf(node: ts.Node, name: ts.Node): node is ts.CallExpression {
  return ts.isCallExpression(node) && node.expression.getText() === name.getText();
}

/** Of `registry.handlerOf(name)`, `handlerOf(name)` or `registry.handlers[name]`. */
function rootOfLookup(expression: ts.Expression, tested: ts.Expression): ts.Identifier | undefined {
  const node = unwrap(expression);
  if (!ts.isCallExpression(node) && !ts.isElementAccessExpression(node)) return undefined;
  const keys: readonly ts.Expression[] = ts.isCallExpression(node) ? node.arguments : [node.argumentExpression];
  const [key] = keys;
  if (!key || keys.length > 1 || pathOf(key) !== pathOf(tested)) return undefined;
  let root: ts.Expression = node.expression;
  while (ts.isPropertyAccessExpression(root)) root = root.expression;
  return ts.isIdentifier(root) ? root : undefined;
}

function protocolOf(call: ts.CallExpression, dispatcher: Dispatcher, uses: readonly Use[]): Protocol | undefined {
  const awaited = ts.isAwaitExpression(wrapped(call).parent);
  const value = wrapped(awaited ? wrapped(call).parent : call);
  if (!ts.isVariableDeclaration(value.parent)) {
    const ending = endingOf(value, dispatcher, uses);
    return ending && { ...ending, awaited, finals: false };
  }
  const { name } = value.parent;
  const test = following(value.parent.parent.parent);
  if (!test || !ts.isIfStatement(test)) return undefined;
  if (test.expression.getText() !== `${name.getText()} instanceof ${FINAL_ANSWER}`) return undefined;
  const later = uses.find(({ node }) => node === name)?.variable.uses.find(({ node }) => node.pos >= test.end);
  const ending = later ? endingOf(later.node, dispatcher, uses) : ({ ending: "continue", result: undefined } as const);
  return ending && { ...ending, awaited, finals: true };
}

function endingOf(
  value: ts.Node,
  dispatcher: Dispatcher,
  uses: readonly Use[],
): Pick<Protocol, "ending" | "result"> | undefined {
  const { parent } = value;
  if (ts.isReturnStatement(parent)) return { ending: "return", result: undefined };
  if (ts.isExpressionStatement(parent)) return { ending: "continue", result: undefined };
  const target = ts.isBinaryExpression(parent) && operatorOf(parent) === "=" ? parent.left : undefined;
  const result = uses.find(({ node }) => node === target)?.variable;
  return result && isResult(result, dispatcher) ? { ending: "assign", result } : undefined;
}

/** Whether the handler is called, and no more is done, in place of the arms: in their `default`, or just before them. */
function standsIn({ statement, call, protocol }: Lookup, { start, arms }: Dispatcher): boolean {
  const handler = call.expression.getText();
  const returns = protocol.ending === "return";
  const isFound = (node: ts.Node | undefined): node is ts.IfStatement =>
    tests(node, [handler, `${handler} !== undefined`]) && onlyCalls(statementsIn(node.thenStatement), call, protocol);
  const fallback = ts.isSwitchStatement(start) ? start.caseBlock.clauses.find(ts.isDefaultClause) : undefined;
  if (fallback && contains(fallback, call)) {
    const [first, test, ...rest] = statementsIn(fallback);
    if (first !== statement) return false;
    return tests(test, [`!${handler}`])
      ? onlyCalls(rest, call, protocol)
      : isFound(test) && (returns || rest.length === 0);
  }
  const test = ts.findAncestor(call, ts.isIfStatement);
  if (!isFound(test)) return false;
  const last = arms.at(-1)?.head;
  const hasFallback = !last || !ts.isIfStatement(last) || last.elseStatement !== undefined;
  return test.elseStatement ? test.elseStatement === start : following(test) === start && (returns || !hasFallback);
}

function tests(node: ts.Node | undefined, conditions: readonly string[]): node is ts.IfStatement {
  return node !== undefined && ts.isIfStatement(node) && conditions.includes(node.expression.getText());
}

function statementsIn(holder: ts.DefaultClause | ts.Statement): ts.Statement[] {
  return bodyOf(holder).body.filter((each) => !isAliasOfThis(each) && !declaresDeps(each));
}

/** `const deps = { … }`, whose members run nothing but a method's `bind`. */
function declaresDeps(statement: ts.Statement): boolean {
  const [declaration, other] = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  const value = declaration?.initializer;
  if (!value || other || !ts.isObjectLiteralExpression(value) || !DEPS_NAME.test(declaration.name.getText()))
    return false;
  const calls = ownNodesIn([value]).filter(ts.isCallExpression);
  return calls.every((call) => lastName(call) === "bind");
}

/** A `FinalAnswer` takes a test, and a statement for the other values unless they are dropped. */
function onlyCalls(statements: readonly ts.Statement[], call: ts.Node, { finals, ending }: Protocol): boolean {
  const count = finals ? 2 + Number(ending !== "continue") : 1;
  return statements.length === count && statements[0] === ts.findAncestor(call, ts.isStatement);
}

export function isAliasOfThis(statement: ts.Node): statement is ts.VariableStatement {
  const [declaration] = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  return declaration?.initializer?.kind === ts.SyntaxKind.ThisKeyword && ts.isIdentifier(declaration.name);
}
