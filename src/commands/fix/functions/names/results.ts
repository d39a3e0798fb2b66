import { ts } from "ts-morph";
import { effectsOf, strayShareOf } from "../cohesion.js";
import type { Crossing } from "../flow/crossings.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { operatorOf } from "../tree.js";
import { isBoolean } from "../types/narrowed.js";
import { focusOf } from "./focus.js";
import { verbForValue } from "./verbs.js";
import {
  doubted,
  isGeneric,
  isVague,
  named,
  telling,
  topicOf,
  verbBehind,
  withoutVerb,
  wordsOf,
  type Idea,
} from "./words.js";

/** Participles that say what a thing is like, not what was done to make it. */
const DESCRIBING =
  /^(cached|selected|updated|skipped|added|removed|applied|created|enabled|disabled|included|excluded|matched|saved|stored|downloaded|installed)$/;

/** A use at which a result has its type. */
export const holderOf = ({ readers, inside }: Crossing): ts.Node => readers[0]?.node ?? inside[0].node;

export const isFlag = ({ checker }: CutSubject, holder: ts.Node): boolean =>
  isBoolean(checker.getTypeAtLocation(holder));

/** Names for code that works out the value of `name`, with a verb that fits the kind of value. */
export function forValue(subject: CutSubject, piece: Piece, name: string, holder: ts.Node): Idea[] {
  const words = wordsOf(name);
  const [first = "", ...rest] = words;
  const questions = forQuestion(subject, piece, words, isFlag(subject, holder));
  if (questions.length > 0) return questions;
  // `mergedSettings` comes from `mergeSettings`.
  const done = isFlag(subject, holder) || DESCRIBING.test(first) ? undefined : verbBehind(first);
  const own = done || (!isGeneric(rest) && /^(new|final|get|found)$/.test(first)) ? rest : words;
  const noun = telling(subject, own, holder);
  const verb = done ?? verbForValue(subject, piece, holder);
  const doubt = isVague(own) || (rest.length === 0 && first.endsWith("ed") && !done) ? 4.5 : 1.5;
  return [verb, verb === "build" ? "create" : "get"].map((each, index) => ({
    words: [each, ...(noun[0] === each ? withoutVerb(noun) : noun)],
    doubt: doubt + index,
  }));
}

const ASKING = /^(is|has|should|can|needs|was)$/;

/** For `isReady`, and for flags such as `showMenu`, `rowIsEmpty` and `atEnd`. */
function forQuestion(subject: CutSubject, piece: Piece, words: string[], isBoolean: boolean): Idea[] {
  const [first = "", ...rest] = words;
  if (rest.length > 0 && ASKING.test(first)) {
    // The variable has taken the plain name.
    const noun =
      first === "is" && /(ed|ive|ic|le|ing|ty|al|ct)$/.test(rest.at(-1) ?? "") ? askedOf(subject, piece) : [];
    return [
      { words, doubt: 1.5 },
      ...(noun.some((word) => words.includes(word)) ? [] : named(words, noun, 1.8)),
      { words: ["compute", ...words], doubt: 2.5 },
    ];
  }
  if (!isBoolean) return [];
  if (/^(show|hide|use|allow|enable|include|skip)$/.test(first)) return named(["should"], words, 1.5);
  const verb = rest.find((word) => ASKING.test(word));
  const isState = /^(at|in|on|inside|within)$/.test(first) || /(abled|ive|ible|valid)$/.test(words.at(-1) ?? "");
  return verb || isState ? named([verb ?? "is"], words, 1.5) : [];
}

/** What a question is about. */
function askedOf(subject: CutSubject, { inputs }: Piece): string[] {
  const focus = focusOf(inputs);
  const isClear = focus && (inputs.length === 1 || focus.inside.length > 1);
  return isClear ? telling(subject, wordsOf(focus.variable.name), focus.inside[0].node).slice(-1) : [];
}

/** By the variables that the piece hands back. Such a name hides whatever else it does. */
export function fromResults(subject: CutSubject, piece: Piece): Idea[] {
  const [first, second] = piece.outputs;
  if (!first) return [];
  const prints = piece.cut.nodes.some((node) => node.getText().includes("console.log("));
  const hidden =
    Math.min(9, (effectsOf(subject, piece).length + Number(prints)) * 3) + strayShareOf(subject, piece) * 6;
  const ideas = second ? forPair(subject, piece, first, second) : forResult(subject, piece, first);
  return ideas.map((idea) => doubted(idea, hidden));
}

function forResult(subject: CutSubject, piece: Piece, result: Crossing): Idea[] {
  const ideas = forValue(subject, piece, result.variable.name, holderOf(result));
  if (!piece.inputs.includes(result)) return ideas;
  const grows = result.inside.every(({ writes, node }) => !writes || operatorOf(node.parent) === "+=");
  return ideas.map(({ words, doubt }) => ({ words: ["update", ...words.slice(1)], doubt: doubt + (grows ? 5 : 2) }));
}

function forPair(subject: CutSubject, piece: Piece, first: Crossing, second: Crossing): Idea[] {
  const one = wordsOf(first.variable.name);
  const other = wordsOf(second.variable.name);
  const common = one.filter((word) => other.includes(word));
  const both = one.length + other.length <= 4 && common.length === 0 ? [...one, "and", ...other] : [];
  const verb = verbForValue(subject, piece, holderOf(first)).replace(/format|render/, "resolve");
  // `image` says too little of `imageParts` and `imagePaths`.
  const kind = one.at(-1) === other.at(-1) ? common : [];
  const ideas = [both, kind].flatMap((noun, rank) =>
    isVague(noun.filter((word) => word !== "and")) ? [] : [{ words: [verb, ...noun], doubt: 3.5 + rank }],
  );
  const whole = wholeOf([...one, ...other]);
  if (whole)
    return [{ words: [verb, ...(common.length > 0 ? common : topicOf(piece.cut.first)), whole], doubt: 2 }, ...ideas];
  const [main, rival] = [first, second].filter((result) => !isFlag(subject, holderOf(result)));
  const shared = common.filter((word) => word !== "is");
  if (!main && shared.length > 0) return [...ideas, { words: [verb, ...shared, "flags"], doubt: 4 }];
  // A flag only remarks on the result beside it.
  return [...ideas, ...forResult(subject, piece, main ?? first).map((idea) => doubted(idea, main && !rival ? 1.5 : 5))];
}

const PAIRS = {
  size: ["width height"],
  range: ["start end", "first last", "min max", "from to"],
  position: ["row col", "row column", "line column", "line col", "x y"],
};

/** `size`, where the words of two results hold `width` and `height`. */
function wholeOf(words: readonly string[]): string | undefined {
  const isAmong = (pair: string): boolean => pair.split(" ").every((word) => words.includes(word));
  return Object.entries(PAIRS).find(([, pairs]) => pairs.some(isAmong))?.[0];
}
