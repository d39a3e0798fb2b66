import { ts } from "ts-morph";
import { lineEnd, lineStart } from "../../text/edits.js";
import { commentsIn, governsNextLine, governsOwnLine, marksRange } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { writeTo } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, directivesOf, isEsModule, isFunction, isStatementList, nodesIn } from "../tree.js";

const directivesIn = perSubject(({ top }: CutSubject) => {
  const comments = commentsIn(top);
  return {
    bounds: comments.filter(marksRange),
    ofLines: comments.filter((comment) => governsNextLine(comment) || governsOwnLine(comment)),
  };
});

/** A comment for a linter or the compiler has to go on covering the code that it covers now. */
export function commentDirectives(subject: CutSubject, { kind, first, span: [start, end] }: Cut): Obstacle | undefined {
  const { text } = subject.source;
  const { bounds, ofLines } = directivesIn(subject, undefined);
  const isOdd = (from: number, to: number): boolean =>
    bounds.filter((each) => from <= each.start && each.start < to).length % 2 === 1;
  if (isOdd(0, start) || isOdd(start, end)) return new Obstacle(first, "a comment for another tool covers the code");
  if (kind.takes === "statements" && isStatementList(first.parent)) return undefined;
  const governs = ofLines.some((comment) => {
    if (governsNextLine(comment)) return lineEnd(text, comment.end) === lineStart(text, start);
    return comment.start >= end && comment.start < lineEnd(text, end);
  });
  return governs ? new Obstacle(first, "a comment for another tool covers the line") : undefined;
}

/** `"use server"`, `"worklet"` and the like hold for one function and what stands in it. */
export function directivesLeftBehind(_: CutSubject, { cut, home }: PieceDraft): Obstacle | undefined {
  for (const holder of ancestorsOf(cut.first, home.beside.parent).filter(isFunction)) {
    const directive = directivesOf(holder).find((each) => each !== "use strict");
    if (directive) return new Obstacle(holder, `the directive "${directive}" would not hold for a new function`);
  }
  return undefined;
}

/** Whether the piece leaves strict mode, as from a class in a script, with code that can tell. */
export function needsStrictDirective({ cut, home }: PieceDraft): boolean {
  if (home.kind === "method" || isStrictAt(home.beside) || !isStrictAt(cut.first)) return false;
  return nodesIn(cut.nodes).some(
    (node) =>
      writeTo(node) ??
      (ts.isDeleteExpression(node) ||
        (ts.isFunctionLike(node) && !ts.isArrowFunction(node)) ||
        node.kind === ts.SyntaxKind.ThisKeyword),
  );
}

export function isStrictAt(node: ts.Node): boolean {
  const source = node.getSourceFile();
  if (isEsModule(source)) return true;
  return ancestorsOf(node).some((each) => ts.isClassLike(each) || directivesOf(each).includes("use strict"));
}
