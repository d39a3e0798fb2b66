import { ts } from "ts-morph";
import { headingOf, opensParagraph } from "../comments.js";
import { following, isJump, valueOf } from "../flow/exits.js";
import { isStatementList } from "../tree.js";
import type { CutKind, Stretch } from "./cut.js";

/** A longer run has to begin and end with a paragraph. That keeps the number of runs in a long block in bounds. */
const LONGEST_RAGGED = 12;

/** Statements that follow each other: a paragraph, a case, a branch, a loop's body, the end of a function. */
export const runs: CutKind = {
  takes: "statements",
  stretchesOf(node) {
    if (!isStatementList(node)) return [];
    const statements = [...node.statements];
    const opens = statements.map(opensParagraph);
    const closes = statements.map(closesParagraph);
    const headed = statements.map((statement) => headingOf(statement) !== "");
    const stretches: Stretch[] = [];
    for (const [from, first] of statements.entries()) {
      for (let to = from; to < statements.length && canOpen(first); to++) {
        const nodes = statements.slice(from, to + 1);
        const ragged = Number(!opens[from]) + Number(!closes[to]);
        if (!canClose(nodes) || (ragged > 0 && nodes.length > LONGEST_RAGGED && opens.includes(true, 1))) continue;
        const topics = headed.slice(from + 1, to + 1).filter(Boolean).length;
        const paragraphs = opens.slice(from + 1, to + 1).filter(Boolean).length;
        const mixture = isWholeBlock(nodes) ? 0 : Math.min(6, topics * 1.5 + paragraphs * 0.5);
        const partsRow =
          nodes.length > 1 &&
          ((!opens[from] && isAlike(statements[from - 1], first)) ||
            (!closes[to] && isAlike(statements[to], statements[to + 1])));
        stretches.push({ nodes, awkwardness: mixture + ragged * (nodes.length === 1 ? 1 : 2.5) + (partsRow ? 2 : 0) });
      }
    }
    return stretches;
  },
};

function isAlike(one: ts.Node | undefined, other: ts.Node | undefined): boolean {
  return one?.kind === other?.kind;
}

/** A bare jump at the end stays where it is, so a block is whole without it. */
function isClosingJump(statement: ts.Node): boolean {
  return isJump(statement) && !valueOf(statement);
}

function endsBlock(statement: ts.Node): boolean {
  const next = following(statement);
  return !next || isClosingJump(next);
}

export function closesParagraph(statement: ts.Node): boolean {
  const next = following(statement);
  return !next || isJump(next) || opensParagraph(next);
}

export function isWholeBlock(nodes: readonly ts.Node[]): boolean {
  const [first] = nodes;
  if (!first) return false;
  const opens = !isStatementList(first.parent) || first.parent.statements[0] === first;
  return opens && endsBlock(nodes.at(-1) ?? first);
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
