import { ts } from "ts-morph";
import { headingOf, opensParagraph } from "../comments.js";
import { following, isJump, valueOf } from "../flow/exits.js";
import { isFunction, isStatementList, unwrap } from "../tree.js";
import type { CutKind, Stretch } from "./cut.js";

/** A longer run has to begin and end with a paragraph. That keeps the number of runs in a long block in bounds. */
const LONGEST_RAGGED = 12;

/** In a block of more statements than this, such as a whole library in one function, every run is a short one. */
const HUGE_BLOCK = 150;

/** Statements that follow each other: a paragraph, a case, a branch, a loop's body, the end of a function. */
export const runs: CutKind = {
  takes: "statements",
  stretchesOf(node) {
    const places = isStatementList(node) ? node.statements.map(placeOf) : [];
    const hasParagraphs = places.slice(1).some(({ opens }) => opens);
    const longest = places.length > HUGE_BLOCK ? LONGEST_RAGGED : places.length;
    return places.flatMap((first, from) =>
      places.slice(from, from + longest).flatMap((last, length): Stretch[] => {
        const run = places.slice(from, from + length + 1);
        const nodes = run.map(({ statement }) => statement);
        const isTooRagged = hasParagraphs && run.length > LONGEST_RAGGED && !(first.opens && last.closes);
        if (isTooRagged || !canOpen(first.statement) || !canClose(nodes) || emptiesFunction(nodes)) return [];
        return [{ nodes, awkwardness: isWholeBlock(nodes) ? 0 : raggednessOf(first, last) + mixtureOf(run) }];
      }),
    );
  },
};

/** How a statement stands among the paragraphs of its block. */
interface Place {
  statement: ts.Statement;
  opens: boolean;
  closes: boolean;
  isHeaded: boolean;
  /** Whether a cut just above it, or just below, would part a row of like statements. */
  isInRowAbove: boolean;
  isInRowBelow: boolean;
}

function placeOf(statement: ts.Statement, index: number, statements: readonly ts.Statement[]): Place {
  const [previous, next] = [statements[index - 1], statements[index + 1]];
  const [opens, closes] = [opensParagraph(statement), closesParagraph(statement)];
  return {
    statement,
    opens,
    closes,
    isHeaded: headingOf(statement) !== "",
    isInRowAbove: (!opens && previous?.kind === statement.kind) || areRow(previous, statement),
    isInRowBelow: (!closes && next?.kind === statement.kind) || areRow(statement, next),
  };
}

/** Two `if` statements of about one size, whether or not a blank line parts them. */
function areRow(one: ts.Statement | undefined, next: ts.Statement | undefined): boolean {
  if (!one || !next || !ts.isIfStatement(one) || !ts.isIfStatement(next) || headingOf(next) !== "") return false;
  return Math.max(one.getWidth(), next.getWidth()) < 2 * Math.min(one.getWidth(), next.getWidth());
}

/** For ends in the middle of a paragraph, and more in the middle of a row of like statements. */
function raggednessOf(first: Place, last: Place): number {
  const ends = Number(!first.opens) + Number(!last.closes);
  if (first === last) return ends;
  return ends * 2.5 + (first.isInRowAbove || last.isInRowBelow ? 2 : 0);
}

/** For several paragraphs, which may be about several things. */
function mixtureOf([, ...rest]: readonly Place[]): number {
  const points = rest.reduce((sum, { opens, isHeaded }) => sum + (opens ? 0.8 : 0) + (isHeaded ? 2 : 0), 0);
  return Math.min(14, points);
}

/** A bare jump at the end stays where it is, so a block is whole without it. So does `process.exit()`. */
function isClosingJump(statement: ts.Node): boolean {
  if (isJump(statement)) return !valueOf(statement);
  return ts.isExpressionStatement(statement) && statement.getText().startsWith("process.exit(");
}

/** `const row = rows[i];` */
function picksItem(statement: ts.Statement): boolean {
  const [only, other] = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  return !other && only?.initializer !== undefined && ts.isElementAccessExpression(unwrap(only.initializer));
}

/** `changed = true;` */
function setsFlag(statement: ts.Node): boolean {
  return /^\w+ = (true|false);?$/.test(ts.isExpressionStatement(statement) ? statement.getText() : "");
}

function opensBlock(statement: ts.Node): boolean {
  if (!isStatementList(statement.parent)) return true;
  const [first, second] = statement.parent.statements;
  return first === statement || (second === statement && first !== undefined && picksItem(first));
}

function endsBlock(statement: ts.Node): boolean {
  const next = following(statement);
  return !next || isClosingJump(next) || (setsFlag(next) && endsBlock(next));
}

export function closesParagraph(statement: ts.Node): boolean {
  const next = following(statement);
  return !next || isJump(next) || opensParagraph(next);
}

/** All the work of a block. The line that picks its item may stay above it, and one that sets a flag below. */
export function isWholeBlock(nodes: readonly ts.Node[]): boolean {
  const [first] = nodes;
  return first !== undefined && opensBlock(first) && endsBlock(nodes.at(-1) ?? first);
}

/** A function that has a name is not left to call another with the same job. A callback may be. */
function emptiesFunction(nodes: readonly ts.Statement[]): boolean {
  const block = nodes[0]?.parent;
  if (!block || !ts.isBlock(block) || block.statements.length > nodes.length) return false;
  return (
    ts.isFunctionDeclaration(block.parent) ||
    (isFunction(block.parent) && ts.isVariableDeclaration(block.parent.parent))
  );
}

/** A string at the head of a function would be a directive. */
function canOpen(statement: ts.Statement): boolean {
  return (
    !ts.isEmptyStatement(statement) &&
    !(ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression))
  );
}

/** A lone block, declaration or `return` is cut by what it holds. */
function canClose(nodes: readonly ts.Statement[]): boolean {
  const last = nodes.at(-1);
  if (!last || isClosingJump(last) || ts.isEmptyStatement(last)) return false;
  return nodes.length > 1 || !(ts.isBlock(last) || ts.isVariableStatement(last) || ts.isReturnStatement(last));
}
