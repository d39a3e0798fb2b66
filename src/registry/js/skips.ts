import { ts } from "ts-morph";
import type { SilentSkip } from "../model.js";
import { isFunction, isNegation, isOperation, lastName, namedAt, unwrap, walk } from "./nodes.js";
import { declarationOf } from "./scope.js";

const EXISTS = /^(exists|existsSync|(path|file|dir|directory)Exists(Sync)?)$/;
const MAX_QUOTE = 40;

/** The places in a registering declaration, called `name`, that leave something out and tell nobody. */
export function skipsIn(name: string, code: readonly ts.Node[]): SilentSkip[] {
  const skip = (form: SilentSkip["form"], at: ts.Node, what: ts.Node | undefined): SilentSkip => ({
    ...namedAt(name, at),
    form,
    what: quote(what).slice(0, MAX_QUOTE),
  });
  const nodes = [...new Set(code.flatMap((root) => walk(root)))];
  const answered = new Set(nodes.filter(ts.isIfStatement).flatMap(answeredPath));
  return nodes.flatMap((node) => {
    const tried = swallowed(node);
    if (tried) return [skip("catch", node, walk(tried).find(ts.isCallExpression)?.expression)];
    const test = silentTest(node);
    return test && !answered.has(quote(pathIn(test))) ? [skip("exists", node, pathIn(test))] : [];
  });
}

function quote(node: ts.Node | undefined): string {
  return node?.getText().replace(/\s+/g, "").replaceAll("'", '"') ?? "";
}

function pathIn(test: ts.Node): ts.Node | undefined {
  return ts.isCallExpression(test) ? test.arguments[0] : test;
}

/** The path of `if (!exists(path)) warn()`. A name that is local to a loop or a block may be another path elsewhere. */
function answeredPath({ expression, thenStatement, parent }: ts.IfStatement): string[] {
  const found = existenceTest(expression);
  const isOutermost = ts.isSourceFile(parent) || isFunction(parent.parent);
  return found?.negated && isOutermost && !saysNothing(thenStatement) ? [quote(pathIn(found.test))] : [];
}

/** The code whose failure this node swallows. */
function swallowed(node: ts.Node): ts.Node | undefined {
  if (ts.isCatchClause(node)) return saysNothing(node.block) ? node.parent.tryBlock : undefined;
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const [callback] = node.arguments;
  const swallows =
    node.expression.name.text === "catch" && callback && isFunction(callback) && saysNothing(callback.body);
  return swallows ? node.expression.expression : undefined;
}

/** The existence test whose failure this node passes over. */
function silentTest(node: ts.Node): ts.Node | undefined {
  if (ts.isIfStatement(node))
    return silentBranch(node.expression, node.thenStatement, node.elseStatement ?? afterExit(node));
  if (ts.isConditionalExpression(node)) return silentBranch(node.condition, node.whenTrue, node.whenFalse);
  if (isOperation(node, ts.SyntaxKind.AmpersandAmpersandToken) && !isCondition(node))
    return silentBranch(node.left, node.right, undefined);
  const [predicate] = ts.isCallExpression(node) && lastName(node.expression) === "filter" ? node.arguments : [];
  if (!predicate) return undefined;
  return isFunction(predicate)
    ? existenceTest(predicate.body)?.test
    : [predicate].find((named) => EXISTS.test(lastName(named)));
}

function silentBranch(condition: ts.Node, whenTrue: ts.Node, whenFalse: ts.Node | undefined): ts.Node | undefined {
  const found = existenceTest(condition);
  // `if (exists(lock)) throw` wants the file to be missing.
  if (!found?.negated && ts.isStatement(whenTrue) && ts.isThrowStatement(lastStatementOf(whenTrue))) return undefined;
  const whenMissing = found?.negated ? whenTrue : whenFalse;
  return !whenMissing || saysNothing(whenMissing) ? found?.test : undefined;
}

/** After `if (exists) return load();`, the next statement is the `else`. */
function afterExit(node: ts.IfStatement): ts.Node | undefined {
  const last = lastStatementOf(node.thenStatement);
  if (!ts.isBlock(node.parent) || !(ts.isReturnStatement(last) || ts.isContinueStatement(last))) return undefined;
  return node.parent.statements[node.parent.statements.indexOf(node) + 1];
}

function isCondition(node: ts.Node): boolean {
  const user = ts.findAncestor(node, (outer) => !ts.isBinaryExpression(outer) && !ts.isParenthesizedExpression(outer));
  return (
    !user ||
    ![ts.isExpressionStatement, ts.isSpreadElement, ts.isSpreadAssignment, ts.isArrayLiteralExpression].some((is) =>
      is(user),
    )
  );
}

function existenceTest(
  expression: ts.Node,
  seen: readonly ts.Node[] = [],
): { test: ts.Node; negated: boolean } | undefined {
  const node = unwrap(expression);
  if (seen.includes(node)) return undefined;
  const inner = (part: ts.Node): ReturnType<typeof existenceTest> => existenceTest(part, [...seen, node]);
  if (ts.isCallExpression(node))
    return EXISTS.test(lastName(node.expression)) ? { test: node, negated: false } : undefined;
  if (ts.isBinaryExpression(node)) return inner(node.left) ?? inner(node.right);
  if (isNegation(node)) {
    const found = inner(node.operand);
    return found && { ...found, negated: !found.negated };
  }
  const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  return declaration && ts.isVariableDeclaration(declaration) && declaration.initializer
    ? inner(declaration.initializer)
    : undefined;
}

/** Nothing but a jump or an empty value: no call, no throw and no fallback. */
function saysNothing(code: ts.Node): boolean {
  const node = unwrap(code);
  if (ts.isBlock(node)) return node.statements.every(saysNothing);
  if (ts.isReturnStatement(node))
    return !node.expression || saysNothing(node.expression) || ts.isIdentifier(node.expression);
  return (
    ts.isBreakOrContinueStatement(node) ||
    ts.isEmptyStatement(node) ||
    /^(undefined|null|false|\[\s*\]|\{\s*\})$/.test(node.getText())
  );
}

function lastStatementOf(statement: ts.Statement): ts.Statement {
  const last = ts.isBlock(statement) ? statement.statements.at(-1) : undefined;
  return last ? lastStatementOf(last) : statement;
}
