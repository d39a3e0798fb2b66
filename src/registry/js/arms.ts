import { ts } from "ts-morph";
import { evaluate } from "./evaluate.js";
import { isOperation, unwrap, walk } from "./nodes.js";
import { textOf } from "./values.js";

const { SyntaxKind } = ts;

/** The code that a dispatcher runs for one label. */
export interface Arm {
  /** Undefined where the label is computed at run time. */
  name: string | undefined;
  label: ts.Node;
  /** The value that the label is compared with. */
  tested: ts.Node;
  body: readonly ts.Node[];
}

/** The arms of the switches and `if`s under `root` that `accepts` takes for dispatch. One nested in an arm gives none. */
export function armsIn(root: ts.Node, accepts: (arms: Arm[]) => boolean): Arm[] {
  const arms: Arm[] = [];
  const bodies = new Set<ts.Node>();
  walk(root, (node) => {
    if (bodies.has(node)) return false;
    const found = armsOf(node, (tested, body, label) => ({
      tested,
      body,
      label,
      get name() {
        return textOf(evaluate(label));
      },
    }));
    if (found.length === 0 || !accepts(found)) return true;
    arms.push(...found);
    for (const statement of found.flatMap((arm) => arm.body)) bodies.add(statement);
    return true;
  });
  return arms;
}

type Make = (tested: ts.Node, body: readonly ts.Node[], label: ts.Node) => Arm;

function armsOf(node: ts.Node, make: Make): Arm[] {
  if (ts.isIfStatement(node)) return armsOfIf(node, make);
  if (!ts.isSwitchStatement(node)) return [];
  const { clauses } = node.caseBlock;
  return clauses.flatMap((clause, index) => {
    const body = clauses.slice(index).find(({ statements }) => statements.length > 0)?.statements ?? [];
    return ts.isCaseClause(clause) ? [make(unwrap(node.expression), body, clause.expression)] : [];
  });
}

function armsOfIf(node: ts.IfStatement, make: Make): Arm[] {
  const test = unwrap(node.expression);
  const last = lastStatementOf(node.thenStatement);
  // A server with one tool: `if (name !== "only") throw ...`, and the rest of the block is its arm.
  if (isOperation(test, SyntaxKind.ExclamationEqualsEqualsToken, SyntaxKind.ExclamationEqualsToken)) {
    if (!leaves(last) || !ts.isBlock(node.parent)) return [];
    const { statements } = node.parent;
    return [compared(test, statements.slice(statements.indexOf(node) + 1), make)];
  }
  const inChain =
    node.elseStatement !== undefined || (ts.isIfStatement(node.parent) && node.parent.elseStatement === node);
  if (!inChain && !returns(last)) return [];
  return equalitiesIn(test)?.map((equality) => compared(equality, [node.thenStatement], make)) ?? [];
}

function compared({ left, right }: ts.BinaryExpression, body: readonly ts.Node[], make: Make): Arm {
  return ts.isStringLiteralLike(left) ? make(unwrap(right), body, left) : make(unwrap(left), body, right);
}

/** Undefined unless the test is an equality, or several joined by `||`. */
function equalitiesIn(expression: ts.Node): ts.BinaryExpression[] | undefined {
  const test = unwrap(expression);
  if (isOperation(test, SyntaxKind.EqualsEqualsEqualsToken, SyntaxKind.EqualsEqualsToken)) return [test];
  if (!isOperation(test, SyntaxKind.BarBarToken)) return undefined;
  const [left, right] = [equalitiesIn(test.left), equalitiesIn(test.right)];
  return left && right && [...left, ...right];
}

export function lastStatementOf(statement: ts.Statement): ts.Statement {
  const last = ts.isBlock(statement) ? statement.statements.at(-1) : undefined;
  return last ? lastStatementOf(last) : statement;
}

function leaves(statement: ts.Statement): boolean {
  return ts.isReturnStatement(statement) || ts.isThrowStatement(statement);
}

function returns(statement: ts.Statement): boolean {
  return walk(statement, (node) => !ts.isExpression(node)).some(ts.isReturnStatement) || ts.isThrowStatement(statement);
}
