import { commentsAbove, headingOf } from "../comments.js";
import type { Cut } from "../cuts/cut.js";
import { closesParagraph } from "../cuts/runs.js";
import type { Piece } from "../piece.js";
import type { Subject } from "../subject.js";
import { isStatementList } from "../tree.js";
import { isVague, isVerb, wordsOf, type Idea } from "./words.js";

const NUMBERING =
  /^[-=*#\s]*((step|phase|pass|case|priority|strategy)?\s*\d+[a-z]?\s*[.):-]\s*)?((first|then|next|now|finally|also|always|just),?\s+)?/i;
const FILLERS = /^(the|a|an|any|all|our|its|their|this|these|each|some|s)$/;
const CLAUSE_ENDS =
  /^(if|when|so|because|since|that|which|while|unless|before|after|using|based|via|but|or|as|only|first|to|for|from|in|into|with|without|on|by|at|of|and|we|it|is|are|until|through|as|than)$/;
const SENTENCE = /\b(is|are|was|has|have|can|may|must|should|will|not|no|we|it|if|todo|note|otherwise|else)\b/i;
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
export function fromHeading(_: Subject, { cut, outputs }: Piece): Idea[] {
  if (!coversHeading(cut) || cut.nodes.slice(1).some((node) => headingOf(node) !== "")) return [];
  const [sentence = ""] = headingOf(cut.first)
    .replace(NUMBERING, "")
    .split(/[.,:;(](?:\s|$)|\(| [-–—] |\n/);
  const all = wordsOf(
    sentence.replace(/^(try|attempt) to /i, "").replace(/^(check|see|determine) (if|whether|for|that) /i, "check "),
  ).filter((word) => !FILLERS.test(word));
  const end = all.findIndex((word, index) => index > 0 && CLAUSE_ENDS.test(word));
  const isShort = all.length <= LONGEST && !CLAUSE_ENDS.test(all.at(-1) ?? "") && !SENTENCE.test(sentence);
  const words = isShort || end === -1 ? all : all.slice(0, end);
  if (words.length > LONGEST + 1 || /[=`{}<>]/.test(sentence)) return [];
  const doubt = (words.length > LONGEST ? 2 : 0) + (words.length < all.length ? 1 : 0);
  if (isVerb(words[0])) {
    const isCutShort = words[0] === "check" && /^(is|are)$/.test(all[words.length] ?? "");
    return isVague(words.slice(1)) ? [] : [{ words, doubt: doubt + (isCutShort ? 2 : 0), fromHeading: true }];
  }
  if (SENTENCE.test(sentence) || words.length >= LONGEST || isVague(words) || words.length < all.length) return [];
  const noun = words.filter((word) => !/^(handling|logic|case|section|phase)$/.test(word));
  return noun.length > 0
    ? [{ words: [outputs.length > 0 ? "resolve" : "handle", ...noun], doubt: 3, fromHeading: true }]
    : [];
}
