import { NUMBERING } from "../comments.js";
import { isVerb, wordsOf } from "./words.js";

const LEAD_IN = /^[-=*#\s]*((first|then|next|now|finally|also|always|just|only),?\s+(?!pass))?/i;
const FILLERS = /^(the|a|an|any|all|our|its|their|this|these|each|some|s)$/;
const MANNER = /^(immediate|explicit|proper|safe|automatical|manual|insensitive|correct|graceful)ly$/;
const CLAUSE_ENDS =
  /^(if|when|so|because|since|that|which|while|unless|before|after|using|based|via|but|or|as|only|first|to|for|from|in|into|with|without|on|by|at|of|and|we|it|is|are|until|including|through|than|even|specifically|already|instead|here|again|now|where|per|like|against|between|across|within|during|up|out)$/;
const SENTENCE = /\b(is|are|was|has|have|can|may|must|should|will|not|no|we|it|if|todo|note|otherwise|else)\b/i;
/** A word before an article is a verb, whether or not it is known as one. */
const BEFORE_OBJECT =
  /^(?!(for|with|from|after|before|when|once|only|over|into|now|in|on|at|to|by|as|of)\b)[a-z]+(?<!ing|s) (the|an?|all|any|each) /i;

/** The most words that make a good name. */
export const LONGEST = 4;

export interface Phrase {
  words: string[];
  /** Whether no clause was dropped. */
  isWhole: boolean;
  isSentence: boolean;
  /** "Sum the items" */
  isOrder: boolean;
  /** "Retry delay" */
  isTitle: boolean;
}

/** The words with which a comment opens, up to its first clause. None if they are too many, or code. */
export function phraseOf(heading: string): Phrase {
  const opening = openingOf(heading);
  const plain = opening
    .replace(/^(try|attempt) to /i, "")
    .replace(/^return (?=an? |the )/i, "build ")
    .replace(/^(\w+) and (?=(\w+) )/, (all, one: string, other: string) =>
      isVerb(one.toLowerCase()) && isVerb(other) ? "" : all,
    )
    .replace(/ (\w+) by \1\b| \d+-\d+| used\b.*/, "")
    .replace(/^(check|see|determine) (if|whether|for|that) /i, "check ");
  const all = wordsOf(plain).filter((word) => !FILLERS.test(word) && !MANNER.test(word));
  const isSentence = SENTENCE.test(opening);
  const isShort = all.length <= LONGEST && !CLAUSE_ENDS.test(all.at(-1) ?? "") && !isSentence;
  const words = isShort ? all : firstClauseOf(all);
  const isWhole = words.length === all.length;
  const isOrder = isVerb(words[0]) || (!isSentence && BEFORE_OBJECT.test(plain));
  const isTitle = isWhole && !isSentence && !CLAUSE_ENDS.test(words[0] ?? "");
  const isUsable = words.length <= LONGEST + (isOrder ? 1 : 2) && !/[=`{}<>]|^["']/.test(opening);
  return { words: isUsable ? words : [], isWhole, isSentence, isOrder, isTitle };
}

/** Up to the first stop, without a number or a label such as "Fallback:". */
function openingOf(heading: string): string {
  const unnumbered = heading.replace(NUMBERING, "").replace(LEAD_IN, "");
  const afterLabel = /^[\w -]{1,24}: (.*)/s.exec(unnumbered)?.[1];
  const isLabelled = !isVerb(wordsOf(unnumbered)[0]) && isVerb(wordsOf(afterLabel?.replace(/^try to /i, ""))[0]);
  return ((isLabelled && afterLabel) || unnumbered).split(/[.,:;](?:\s|$)|\(| [-–—] |\n/)[0] ?? "";
}

function firstClauseOf(words: string[]): string[] {
  const end = words.findIndex((word, index) => index > (/^(up|out)$/.test(word) ? 1 : 0) && CLAUSE_ENDS.test(word));
  return end === -1 ? words : words.slice(0, end);
}
