import { ts } from "ts-morph";
import { isChainEnd } from "../cuts/branches.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { testedBy } from "./guards.js";
import { situationOf } from "./situations.js";
import { verbAround } from "./verbs.js";
import { isGeneric, isVague, named, plural, type Idea } from "./words.js";

/** By the labels of a row of `if` statements: `handleMoveKeys` where they test `MOVE_LEFT` and `MOVE_RIGHT`. */
export function fromLadder(subject: CutSubject, piece: Piece): Idea[] {
  const { cut, ending } = piece;
  const rungs = cut.nodes.flatMap(rungsOf);
  const situations = rungs.map(({ expression }) => situationOf(expression));
  const labels = situations.filter(({ isLabel }) => isLabel).map(({ words }) => words);
  const [first = [], second = []] = labels;
  if (labels.length < 2 || labels.length < rungs.length * 0.7) return [];
  // The labels speak for the piece only where little else is in it.
  if (cut.nodes.filter((node) => !ts.isIfStatement(node)).length > labels.length) return [];
  const verb = verbAround(piece) ?? "handle";
  const noun = testedBy(subject, piece, rungs).slice(-1);
  const tested = isVague(noun) ? ["input"] : plural(noun);
  const isCommon = (word: string): boolean =>
    labels.filter((label) => label.includes(word)).length > labels.length * 0.6;
  const common = [...new Set(labels.flat())].filter((word) => isCommon(word) && plural([word])[0] !== tested[0]);
  const isRest = ending.kind === "tail" || isChainEnd(cut.first);
  const either = [...first.filter((word) => !second.includes(word)), "or", ...second];
  return [
    ...(isGeneric(common) ? [] : named([verb], [...common, ...tested], 3)),
    ...(rungs.length === 2 && either.length <= 5 ? named([verb], either, 3.5) : []),
    ...(isRest ? named([verb], ["other", ...tested], 5.5) : named([verb], [...first.slice(0, 2), ...tested], 7)),
  ];
}

function rungsOf(node: ts.Node | undefined): ts.IfStatement[] {
  return node && ts.isIfStatement(node) ? [node, ...rungsOf(node.elseStatement)] : [];
}
