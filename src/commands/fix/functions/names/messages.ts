import { ts } from "ts-morph";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { nodesIn } from "../tree.js";
import { orderIn } from "./headings.js";
import { bodyOf, mainStatementOf } from "./places.js";
import { doubted, verbBehind, type Idea } from "./words.js";

const FAILURE = /\b(?:(?:failed|unable) to|could not|cannot|error(?: while)?(?= \w+ing\b)) (\w+)( [^.:"'`]*)/i;

/** By what a `catch` says has failed, where its `try` does the piece's work: `loadAgent` for "Error loading agent". */
export function fromFailure(_: CutSubject, piece: Piece): Idea[] {
  const clause = attemptOf(piece)?.catchClause;
  return nodesIn(clause ? [clause] : [])
    .flatMap((node) => (ts.isStringLiteralLike(node) || ts.isTemplateHead(node) ? orderIn(failedIn(node.text)) : []))
    .map((idea) => doubted(idea, 2));
}

/** The `try` that is most of the piece, or whose whole block the piece is. */
function attemptOf(piece: Piece): ts.TryStatement | undefined {
  const main = mainStatementOf(piece);
  if (main && ts.isTryStatement(main)) return main;
  const body = bodyOf(piece);
  return body && ts.isTryStatement(body.parent) && body.parent.tryBlock === body ? body.parent : undefined;
}

function failedIn(message: string): string {
  const [, verb = "", object = ""] = FAILURE.exec(message) ?? [];
  return (verbBehind(verb.replace(/ing$/, "ed")) ?? verb) + object;
}
