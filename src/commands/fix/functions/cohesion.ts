import { ts } from "ts-morph";
import { clustersOf, remembered } from "../../../collections.js";
import { canComplete } from "./flow/exits.js";
import { isChanged } from "./flow/state.js";
import { isLocal, type Use, type Variable } from "./flow/variables.js";
import type { PieceDraft } from "./piece.js";
import { perSubject, type CutSubject } from "./subject.js";
import { contains, holds, lastName, nodesIn, ownNodesIn, pathOf, unwrap } from "./tree.js";

// Whether a piece does one thing. These are a reader's questions, so a wrong answer costs taste, never safety.

/** The names of the local variables and the fields that a statement has to do with. */
interface Dealings {
  sets: Set<string>;
  gets: Set<string>;
}

const dealingsOf = perSubject(({ uses }: CutSubject, statement: ts.Node): Dealings => {
  const local = uses.filter(({ node, variable }) => isLocal(variable) && contains(statement, node));
  const outer = local.filter(({ variable }) => !contains(statement, variable.scope));
  const named = [...outer.map(({ node }) => node), ...nodesIn([statement]).filter(isField)];
  const declared = outer.filter(({ declares }) => declares).map(({ node }) => node);
  const namesOf = (nodes: readonly ts.Node[]): Set<string> => new Set(nodes.map((node) => node.getText()));
  return { sets: namesOf([...declared, ...named.filter(isChanged)]), gets: namesOf(named) };
});

function isField(node: ts.Node): node is ts.PropertyAccessExpression {
  return ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
}

const meet = (a: ReadonlySet<string>, b: ReadonlySet<string>): boolean => [...a].some((name) => b.has(name));

export const widthOf = (nodes: readonly ts.Node[]): number => nodes.reduce((sum, node) => sum + node.getWidth(), 0);

export function isGuard(node: ts.Node): node is ts.IfStatement {
  return ts.isIfStatement(node) && !canComplete([node.thenStatement]);
}

/** One statement feeds the other, or both are tests of one thing. */
function areRelated(subject: CutSubject, earlier: ts.Node, later: ts.Node): boolean {
  if (meet(dealingsOf(subject, earlier).sets, dealingsOf(subject, later).gets)) return true;
  if (!ts.isIfStatement(earlier) || !ts.isIfStatement(later) || isGuard(earlier) !== isGuard(later)) return false;
  return meet(dealingsOf(subject, earlier.expression).gets, dealingsOf(subject, later.expression).gets);
}

/** The statements in groups that have nothing to do with each other, the longest first. */
export function strandsOf(subject: CutSubject, statements: readonly ts.Node[]): ts.Node[][] {
  const strands = clustersOf(statements, (earlier, later) => areRelated(subject, earlier, later));
  return strands.sort((a, b) => widthOf(b) - widthOf(a));
}

/** A line for the log is no second job, but a whole report is. */
const LONGEST_REMARK = 200;

/** The share of a piece's text that lies outside its longest strand, or with results, that does nothing for them. */
export function strayShareOf(subject: CutSubject, { cut: { nodes }, outputs }: PieceDraft): number {
  if (nodes.length === 1) return 0;
  if (outputs.length === 0) return 1 - widthOf(strandsOf(subject, nodes)[0] ?? []) / widthOf(nodes);
  const needed = new Set(outputs.map(({ variable }) => variable.name));
  const strays = nodes.toReversed().filter((statement) => {
    const { sets, gets } = dealingsOf(subject, statement);
    const helps = meet(sets, needed) || (isGuard(statement) && meet(gets, needed));
    const isRemark = !isGuard(statement) && sets.size === 0 && statement.getWidth() < LONGEST_REMARK;
    if (!helps) return !isRemark || actionsIn(statement).length > 0;
    for (const name of gets) needed.add(name);
    return false;
  });
  return widthOf(strays) / widthOf(nodes);
}

/** Whether one statement does the work for all the results, as an `if` that picks a colour and a label does. */
export function setsResultsTogether({ cut, outputs }: PieceDraft): boolean {
  return cut.nodes.some((node) =>
    outputs.every(({ inside }) =>
      inside.some((use) => contains(node, use.node) && (use.writes || isChanged(use.node))),
    ),
  );
}

const LOGGING = /^((\w+\.)*_?(console|\w*log(ger)?|debug\w*)\.\w+|(log|debug|warn|trace)([A-Z]\w*)?)$/i;

export function isLogging(expression: ts.Expression): boolean {
  return ts.isCallExpression(expression) && LOGGING.test(pathOf(expression.expression) ?? "");
}

/** The expressions that are evaluated for their effect, other than logging. */
const actionsIn = remembered((root: ts.Node): ts.Expression[] => {
  const statements = ownNodesIn([root]).filter(ts.isExpressionStatement);
  return statements.flatMap(({ expression }) => actionsFor(withoutWait(expression)));
});

/** `list.forEach(…)` does what its callback does. */
function actionsFor(expression: ts.Expression): ts.Expression[] {
  const [callback] = ts.isCallExpression(expression) && lastName(expression) === "forEach" ? expression.arguments : [];
  if (!callback || !ts.isArrowFunction(callback)) return isLogging(expression) ? [] : [expression];
  return ts.isBlock(callback.body) ? actionsIn(callback.body) : actionsFor(withoutWait(callback.body));
}

function withoutWait(expression: ts.Expression): ts.Expression {
  const node = unwrap(expression);
  return ts.isAwaitExpression(node) || ts.isVoidExpression(node) ? withoutWait(node.expression) : node;
}

/** What a piece does to anything but its own variables and its results. One that does nothing is named after these. */
export function effectsOf(subject: CutSubject, { cut, outputs }: PieceDraft): ts.Expression[] {
  const results = outputs.map(({ variable }) => variable);
  const isOwn = ({ variable, writes }: Use): boolean =>
    (results.includes(variable) || holds(cut.span, variable.declaration)) && (writes || !isAlias(variable));
  return cut.nodes.flatMap(actionsIn).filter((action) => {
    const target = targetOf(subject, action);
    return !target || !isOwn(target);
  });
}

/** `const part = parts[i]`: to change it is to change something of the caller's. */
function isAlias({ declaration }: Variable): boolean {
  const value = (declaration as Partial<ts.VariableDeclaration>).initializer;
  return value ? pathOf(value) !== undefined : ts.isForOfStatement(declaration.parent.parent);
}

/** The variable with which an action begins, as `list` in `list.push(item)`, if it is not simply called. */
const targetOf = perSubject(
  ({ uses }: CutSubject, action: ts.Expression) =>
    uses.find(
      ({ node }) => contains(action, node) && node.getStart() <= action.getStart() + 2 && node.parent !== action,
    ) ?? uses.find(({ node, writes }) => writes && contains(action, node)),
);
