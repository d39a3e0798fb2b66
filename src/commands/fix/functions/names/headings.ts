import { ts } from "ts-morph";
import { isGuard, strayShareOf } from "../cohesion.js";
import { commentsAbove, headingOf, opensParagraph } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { closesParagraph } from "../cuts/runs.js";
import { following } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isLoop, isStatementList } from "../tree.js";
import { LONGEST, phraseOf, type Phrase } from "./phrases.js";
import { bodyOf, mainStatementOf } from "./places.js";
import { holderOf } from "./results.js";
import { answers, verbAround, verbForValue, verbOfEffects } from "./verbs.js";
import { doubted, isVague, named, singular, wordsOf, type Idea } from "./words.js";

const GIVES_VALUE = /^(find|get|determine|calculate|compute|extract|detect|resolve|look)$/;

/** Whether the comments above a cut speak of all of it, and of no more. */
export function coversHeading({ first, last }: Cut): boolean {
  return (
    isStatementList(first.parent) &&
    commentsAbove(first).length > 0 &&
    (closesParagraph(last) || last.getText().endsWith("}"))
  );
}

/** `// Sum the items` gives `sumItems`. */
export function fromHeading(subject: CutSubject, piece: Piece): Idea[] {
  const { cut } = piece;
  if (!coversHeading(cut)) return forResult(subject, piece);
  if (cut.nodes.slice(1).some((node) => headingOf(node) !== "") || hasHeadedElse(cut.first)) {
    // The first of several comments in a block is a better guess than none, and stays where it is.
    return bodyOf(piece) ? ideasIn(subject, piece, headingOf(cut.first)).map((idea) => doubted(idea, 4.5)) : [];
  }
  return ideasIn(subject, piece, headingOf(cut.first)).map(({ words, doubt }) => ({
    words,
    doubt: doubt + misfitOf(subject, piece, words),
    fromHeading: true,
  }));
}

/** Where a comment stands above an `else`, the one above its `if` speaks of the first branch alone. */
export function hasHeadedElse(node: ts.Node): boolean {
  return ts.isIfStatement(node) && /^\s*\/[/*]/.test(node.getSourceFile().text.slice(node.thenStatement.end, node.end));
}

/** A comment over more than the piece still says how its result comes about, if it names that. It stays where it is. */
function forResult(subject: CutSubject, piece: Piece): Idea[] {
  const ideas = piece.outputs.length > 0 ? ideasIn(subject, piece, headingOf(piece.cut.first)) : [];
  return ideas.filter(({ words }) => namesResult(piece, words.slice(-1))).map((idea) => doubted(idea, 1));
}

const namesResult = ({ outputs }: Piece, words: readonly string[]): boolean =>
  outputs.some(({ variable }) => wordsOf(variable.name).some((word) => words.includes(word)));

/** By the comment above the `if` or the loop whose body the piece is. That comment stays where it is. */
export function fromHeadingAround(subject: CutSubject, piece: Piece): Idea[] {
  const holder = bodyOf(piece)?.parent;
  if (!holder || !closesParagraph(holder)) return [];
  if (isLoop(holder)) {
    return ideasIn(subject, piece, headingOf(holder)).map(({ words, doubt }) => ({
      words: singular(words),
      doubt: doubt + 2,
    }));
  }
  if (!ts.isIfStatement(holder) || holder.thenStatement !== bodyOf(piece)) return [];
  // "Check for a paste" speaks of the test. The body is what follows from it.
  const heading = headingOf(holder).replace(/^(check|test|look|detect)( (for|if|whether))? /i, "Handle ");
  return ideasIn(subject, piece, heading).map((idea) => doubted(idea, holder.elseStatement ? 3 : 0.8));
}

/** By the comment above the statement that does most of the piece's work, where others lead up to it. */
export function fromMainHeading(subject: CutSubject, piece: Piece): Idea[] {
  const main = mainStatementOf(piece);
  const [headed, other] = piece.cut.nodes.filter((node) => headingOf(node) !== "");
  if (!main || main === piece.cut.first || headed !== main || other) return [];
  return ideasIn(subject, piece, headingOf(main)).map((idea) => doubted(idea, 2.5 + piece.outputs.length));
}

/** The name in a text that opens with a verb. */
export function orderIn(text: string): Idea[] {
  const phrase = phraseOf(text);
  return phrase.isOrder ? forOrder(phrase) : [];
}

function ideasIn(subject: CutSubject, piece: Piece, heading: string): Idea[] {
  const phrase = phraseOf(heading);
  const { words, isWhole, isOrder } = phrase;
  // "Exhaustive check"
  if (isWhole && words.length === 2 && words[1] === "check") return [{ words: words.toReversed(), doubt: 2 }];
  const kept = {
    ...phrase,
    words: words.filter((word) => !/^(handling|logic|case|section|phase|specific)$/.test(word)),
  };
  if (!isOrder || words.at(-1) === "handling") return forTitle(subject, piece, kept);
  return forOrder(kept).map((idea) => doubted(idea, (words.length > LONGEST ? 2 : 0) + (isWhole ? 0 : 1)));
}

/** "Sum the items" */
function forOrder({ words, isWhole, isSentence }: Phrase): Idea[] {
  // What is left of "Check if there is a lock" is no noun.
  const isClause = isSentence && /^(check|handle|ensure|verify)$/.test(words[0] ?? "") && !isWhole;
  const lacksNoun = isVague(words.slice(1)) || /^(original|other|remaining|existing)$/.test(words.at(-1) ?? "");
  return lacksNoun ? [] : [{ words, doubt: isClause ? 4 : 0 }];
}

/** "Retry delay" */
function forTitle(subject: CutSubject, piece: Piece, { words, isTitle }: Phrase): Idea[] {
  if (!isTitle || isVague(words)) return [];
  const [result] = piece.outputs;
  const verb = result
    ? verbForValue(subject, piece, holderOf(result))
    : (verbAround(piece) ?? verbOfEffects(subject, piece));
  // The last words of a long title say what it is, and the first only which.
  return named([verb ?? "handle"], words.slice(1 - LONGEST), words.length < LONGEST ? 2 : 2.7);
}

/** How likely it is that a comment speaks only of the piece's first lines. */
function misfitOf(subject: CutSubject, piece: Piece, words: readonly string[]): number {
  const { cut, outputs, ending } = piece;
  const later = cut.nodes.slice(1).filter((node) => opensParagraph(node) && !ts.isReturnStatement(node));
  const paragraphs = later.length;
  const [start, end] = cut.span;
  const laterShare = (end - (later[0]?.pos ?? end)) / (end - start);
  if (namesResult(piece, words) || isHeadedRow(cut)) return 0;
  return (
    Math.min(ending.kind === "tail" ? 8 : 5, paragraphs * 2.5) +
    Math.max(0, laterShare - 0.6) * 15 +
    strayShareOf(subject, piece) * (paragraphs > 0 ? 6 : 4) +
    unkeptPromiseOf(piece, words) +
    (outputs.length > 0 ? 0.8 : 0)
  );
}

/** "Find the user" speaks of a value. If the piece's first line declares that, the rest goes on to something else. */
function unkeptPromiseOf(piece: Piece, words: readonly string[]): number {
  const { cut, outputs } = piece;
  if (!GIVES_VALUE.test(words[0] ?? "") || outputs.some(({ declared }) => declared)) return 0;
  const [first] = ts.isVariableStatement(cut.first) ? cut.first.declarationList.declarations : [];
  if (wordsOf(first?.name.getText()).some((word) => words.includes(word))) return answers(piece) ? 8 : 5;
  return answers(piece) ? 0 : 2.5;
}

/** Tests in a row that reaches to the next comment. Blank lines between them begin no new subject. */
function isHeadedRow({ nodes, last }: Cut): boolean {
  const next = following(last);
  return nodes.length > 2 && nodes.every(isGuard) && next !== undefined && headingOf(next) !== "";
}
