import { ts } from "ts-morph";
import { isLogging } from "../cohesion.js";
import { unblocked } from "../flow/certainty.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { nodesIn } from "../tree.js";
import { orderIn } from "./headings.js";
import { bodyOf, mainStatementOf } from "./places.js";
import { doubted, named, verbBehind, type Idea } from "./words.js";

const FAILURE = /\b(?:(?:failed|unable) to|could not|cannot|error(?: while)?(?= \w+ing\b)) (\w+)( [^.:"'`]*)/i;

/** By what a `catch` says has failed, where its `try` does the piece's work: `loadAgent` for "Error loading agent". */
export function fromFailure(_: CutSubject, piece: Piece): Idea[] {
  const clause = attemptOf(piece)?.catchClause;
  return clause ? ordersIn(clause, FAILURE).map((idea) => doubted(idea, 2)) : [];
}

const PROGRESS = /^\W*(?:\[[^\]]*\] *)?([A-Z][a-z]+ing)( [^.:"'`]*)/;

/** By what the piece first says that it is doing: `deleteBranches` for "Deleting branches...". */
export function fromProgress(_: CutSubject, { cut }: Piece): Idea[] {
  const { first, last, nodes } = cut;
  const isOptional = first === last && ts.isIfStatement(first) && !first.elseStatement;
  const all = isOptional ? unblocked([first.thenStatement]) : nodes;
  const statements = all.filter((node) => !ts.isVariableStatement(node));
  const work = statements.findIndex((node) => !ts.isExpressionStatement(node) || !isLogging(node.expression));
  const [idea] = statements.slice(0, Math.max(0, work)).flatMap((log) => ordersIn(log, PROGRESS));
  return named(isOptional ? ["maybe"] : [], idea?.words ?? [], (idea?.doubt ?? 0) + (isOptional ? 3.2 : 2.5));
}

function ordersIn(root: ts.Node, pattern: RegExp): Idea[] {
  return nodesIn([root]).flatMap((node) => {
    const text = ts.isStringLiteralLike(node) || ts.isTemplateHead(node) ? node.text : "";
    const [, verb = "", object = ""] = pattern.exec(text) ?? [];
    return orderIn((verbBehind(verb.toLowerCase().replace(/ing$/, "ed")) ?? verb) + object);
  });
}

/** The `try` that is most of the piece, or whose whole block the piece is. */
function attemptOf(piece: Piece): ts.TryStatement | undefined {
  const main = mainStatementOf(piece);
  if (main && ts.isTryStatement(main)) return main;
  const body = bodyOf(piece);
  return body && ts.isTryStatement(body.parent) && body.parent.tryBlock === body ? body.parent : undefined;
}
