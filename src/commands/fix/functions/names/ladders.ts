import { ts } from "ts-morph";
import { widthOf } from "../cohesion.js";
import { isChainEnd } from "../cuts/branches.js";
import type { Cut } from "../cuts/cut.js";
import { following, preceding } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { operatorOf } from "../tree.js";
import { testedBy } from "./guards.js";
import { eitherOf, operandsOf, situationOf, taggedBy } from "./situations.js";
import { verbAround } from "./verbs.js";
import { isGeneric, isVague, named, plural, type Idea } from "./words.js";

/** By the labels of a row of `if` statements: `handleMoveKeys` where they test `MOVE_LEFT` and `MOVE_RIGHT`. */
export function fromLadder(subject: CutSubject, piece: Piece): Idea[] {
  const { cut, ending } = piece;
  const rungs = cut.nodes.flatMap(rungsOf);
  const labels = labelsOf(rungs);
  const [first = []] = labels;
  if (labels.length < 2 || labels.length < rungs.length * 0.7) return [];
  // The labels speak for the piece only where little else is in it.
  if (widthOf(cut.nodes.filter((node) => !ts.isIfStatement(node))) > widthOf(cut.nodes) / 5) return [];
  const verb = verbAround(piece) ?? "handle";
  const noun = testedBy(subject, piece, rungs).slice(-1);
  const tested = isVague(noun) ? ["input"] : plural(noun);
  const neighbours = neighboursOf(cut);
  const common = commonTo(labels).filter((word) => plural([word])[0] !== tested[0]);
  // The name of a group is wrong for a part of the group, and for the group with something else.
  const hasCommon = (label: readonly string[]): boolean => common.every((word) => label.includes(word));
  const misfits = labelsOf(neighbours).filter(hasCommon).length + rungs.length - labels.filter(hasCommon).length;
  const compared = comparedBy(rungs);
  const isWhole = compared.length > 0 && !neighbours.some((rung) => comparedBy([rung, ...rungs]).length > 0);
  const isRest = ending.kind === "tail" || isChainEnd(cut.first);
  return [
    ...(isGeneric(common) ? [] : named([verb], [...common, ...tested], 2.5 + Math.min(4.5, misfits * 2))),
    ...named([verb], rungs.length === 2 ? eitherOf(labels) : [], 3.5),
    ...named([verb], isWhole ? compared : [], isGeneric(compared) ? 3.5 : 2.4),
    ...(isRest ? named([verb], ["other", ...tested], 5.5) : named([verb], [...first.slice(0, 2), ...tested], 7)),
  ];
}

function rungsOf(node: ts.Node | undefined): ts.IfStatement[] {
  return node && ts.isIfStatement(node) ? [node, ...rungsOf(node.elseStatement)] : [];
}

function labelsOf(rungs: readonly ts.IfStatement[]): string[][] {
  return rungs
    .map(({ expression }) => situationOf(expression))
    .flatMap(({ words, isLabel }) => (isLabel ? [words] : []));
}

/** The rungs just above and below a cut. */
function neighboursOf({ first, last }: Cut): ts.IfStatement[] {
  const above = isChainEnd(first) ? first.parent : preceding(first);
  return [above, following(last)].filter((node) => node !== undefined && ts.isIfStatement(node));
}

/** The words that most labels have. */
function commonTo(labels: readonly string[][]): string[] {
  const isCommon = (word: string): boolean =>
    labels.filter((label) => label.includes(word)).length > labels.length * 0.6;
  return [...new Set(labels.flat())].filter((word) => word !== "or" && isCommon(word));
}

/** What nearly all the rungs compare with a label, as a `switch` would. */
function comparedBy(rungs: readonly ts.IfStatement[]): string[] {
  const lefts = rungs.map(({ expression }) => {
    const [test] = operandsOf(expression);
    return test && ts.isBinaryExpression(test) && /^===?$/.test(operatorOf(test) ?? "") ? test.left : undefined;
  });
  const [first] = lefts;
  const noun = first ? taggedBy(first) : [];
  const alike = lefts.filter((left) => left?.getText() === first?.getText());
  return alike.length >= rungs.length * 0.75 && !isVague(noun) ? noun : [];
}
