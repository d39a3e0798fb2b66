import { ts } from "ts-morph";
import { commentsAbove, headingOf, opensParagraph } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { closesParagraph } from "../cuts/runs.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isStatementList } from "../tree.js";
import { isVague, isVerb, wordsOf, type Idea } from "./words.js";

const NUMBERING =
  /^[-=*#\s]*((step|phase|pass|case|priority|strategy)?\s*\d+[a-z]?\s*[.):-]\s*)?((first|then|next|now|finally|also|always|just),?\s+)?/i;
const FILLERS = /^(the|a|an|any|all|our|its|their|this|these|each|some|s)$/;
const CLAUSE_ENDS =
  /^(if|when|so|because|since|that|which|while|unless|before|after|using|based|via|but|or|as|only|first|to|for|from|in|into|with|without|on|by|at|of|and|we|it|is|are|until|including|through|as|than)$/;
const SENTENCE = /\b(is|are|was|has|have|can|may|must|should|will|not|no|we|it|if|todo|note|otherwise|else)\b/i;
const GIVES_VALUE = /^(find|get|determine|calculate|compute|extract|detect|resolve|look)$/;
const LONGEST = 4;

/** Whether the comments above a cut speak of all of it, and of no more. */
export function coversHeading({ first, last }: Cut): boolean {
  return (
    isStatementList(first.parent) &&
    commentsAbove(first).length > 0 &&
    (closesParagraph(last) || last.getText().endsWith("}"))
  );
}

/** `// Sum the items` gives `sumItems`. */
export function fromHeading(_: CutSubject, piece: Piece): Idea[] {
  const { cut, outputs } = piece;
  if (!coversHeading(cut) || cut.nodes.slice(1).some((node) => headingOf(node) !== "")) return [];
  const { words, isWhole, isSentence } = phraseOf(headingOf(cut.first));
  const doubt = (words.length > LONGEST ? 2 : 0) + (isWhole ? 0 : 1) + misfitOf(piece, words);
  const kept = words.filter((word) => !/^(handling|logic|case|section|phase|specific)$/.test(word));
  if (isVerb(words[0]) && words.at(-1) !== "handling")
    return isVague(kept.slice(1)) ? [] : [{ words: kept, doubt, fromHeading: true }];
  if (isSentence || !isWhole || kept.length >= LONGEST || isVague(kept)) return [];
  return [{ words: [outputs.length > 0 ? "resolve" : "handle", ...kept], doubt: doubt + 3, fromHeading: true }];
}

/** The words with which a comment opens, up to its first clause. None if they are too many, or code. */
function phraseOf(heading: string): { words: string[]; isWhole: boolean; isSentence: boolean } {
  const [opening = ""] = heading.replace(NUMBERING, "").split(/[.,:;](?:\s|$)|\(| [-–—] |\n/);
  const plain = opening
    .replace(/^(try|attempt) to /i, "")
    .replace(/^(check|see|determine) (if|whether|for|that) /i, "check ");
  const all = wordsOf(plain).filter((word) => !FILLERS.test(word));
  const isSentence = SENTENCE.test(opening);
  const isShort = all.length <= LONGEST && !CLAUSE_ENDS.test(all.at(-1) ?? "") && !isSentence;
  const end = all.findIndex((word, index) => index > 0 && CLAUSE_ENDS.test(word));
  const words = isShort || end === -1 ? all : all.slice(0, end);
  const isUsable = words.length <= LONGEST + 1 && !/[=`{}<>]/.test(opening);
  return { words: isUsable ? words : [], isWhole: words.length === all.length, isSentence };
}

/** How likely it is that a comment speaks only of the piece's first lines. */
function misfitOf({ cut, outputs, ending }: Piece, words: readonly string[]): number {
  const paragraphs = cut.nodes.slice(1).filter((node) => opensParagraph(node) && !ts.isReturnStatement(node)).length;
  const isReturned = ending.kind === "tail" || ending.kind === "early-return";
  const isAboutResult = outputs.some(({ variable }) => wordsOf(variable.name).some((word) => words.includes(word)));
  if (isAboutResult) return 0;
  const promisesValue = GIVES_VALUE.test(words[0] ?? "") && !outputs.some(({ declared }) => declared);
  const declaresIt = ts.isVariableStatement(cut.first) && promisesValue;
  return (
    Math.min(5, paragraphs * 2.5) +
    (declaresIt || (promisesValue && !isReturned) ? 5 : 0) +
    (outputs.length > 0 ? 0.8 : 0)
  );
}
