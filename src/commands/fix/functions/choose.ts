import { memoize } from "../../../collections.js";
import type { Span } from "../../../syntax/facts.js";
import { countBelow } from "../../../syntax/lines.js";
import { FORWARDER_SIZE } from "../../../syntax/measured.js";
import { adoptionsOf } from "./adoption.js";
import { costOf } from "./cost.js";
import { isChainEnd } from "./cuts/branches.js";
import { isMarkup, outermost } from "./cuts/expressions.js";
import { handsValueOn, needsAnswer } from "./endings.js";
import type { Crossing } from "./flow/crossings.js";
import { valueOf } from "./flow/exits.js";
import type { Measure } from "./measure.js";
import type { Piece } from "./piece.js";
import { isLogical, spanOf } from "./tree.js";
import { withTwins } from "./twins.js";

export interface CutOption {
  piece: Piece;
  faults: number;
}

/** A piece that is to be made, and those that are cut out of it in turn. */
export interface ChosenCuts {
  piece: Piece;
  inner: ChosenCuts[];
}

/** What the subject has to get down to. */
export interface Goal {
  measure: Measure;
  value: number;
  /** The text that the value was counted in. */
  span: Span;
  /** For a debt that grew, a small change counts for more than a thorough one. */
  sparing: boolean;
}

interface Selection {
  cost: number;
  choices: readonly ChosenCuts[];
}

/** A function to cut: the subject, or a piece that is over the limit itself. */
interface Whole {
  outer: Piece | undefined;
  span: Span;
  value: number;
  excess: number;
}

const PER_SURPLUS_STATEMENT = 1;

const lengthOf = ([start, end]: Span): number => end - start;

/** The cheapest pieces that do not overlap and together reach the goal. */
export function choose(options: readonly CutOption[], goal: Goal): readonly ChosenCuts[] | undefined {
  const { measure } = goal;
  const ordered = options.toSorted((a, b) => a.piece.cut.span[1] - b.piece.cut.span[1]);
  const innerOf = memoize((outer: Piece): Selection | undefined => {
    const { span, awkwardness } = outer.cut;
    const value = measure.alone(span);
    const excess = value - measure.limit;
    const divided = excess > 0 && awkwardness > 4 ? undefined : select({ outer, span, value, excess });
    // No rule limits the statements of a plain function, so one long piece may be better than several odd ones.
    const whole =
      measure.counts === "statements" ? { cost: Math.max(0, excess) * PER_SURPLUS_STATEMENT, choices: [] } : undefined;
    return whole && !(divided && divided.cost < whole.cost) ? whole : divided;
  });
  const select = (whole: Whole): Selection | undefined => {
    if (whole.excess <= 0) return { cost: 0, choices: [] };
    const offers = ordered.flatMap((option): Offer[] => {
      const { piece } = option;
      const gain = fitsIn(piece, whole) ? gainOf(piece, measure, whole.outer?.cut.span) : 0;
      const cost = gain > 0 ? costIn(whole, option, gain, goal) : Infinity;
      const inner = cost < Infinity ? innerOf(piece) : undefined;
      return inner ? [{ choice: { piece, inner: [...inner.choices] }, gain, cost: cost + inner.cost }] : [];
    });
    const best = selectionAmong(offers, whole);
    const pieces = best?.choices.map(({ piece }) => piece) ?? [];
    const isLongEnd = (piece: Piece): boolean => piece.ending.kind === "tail" && isOver(piece, measure);
    if (!pieces.some(isLongEnd) || !isEmptiedBy(pieces, whole, measure)) return best;
    const others = offers.filter(({ choice }) => !isLongEnd(choice.piece));
    return selectionAmong(others, whole);
  };
  return select({ outer: undefined, span: goal.span, value: measure.value, excess: measure.value - goal.value })
    ?.choices;
}

function selectionAmong(offers: readonly Offer[], { excess }: Whole): Selection | undefined {
  const best = cheapest(offers, excess);
  const offered = offers.map(({ choice }) => choice);
  return best && { cost: best.cost, choices: withTwins(best.choices, offered) };
}

const isOver = ({ cut }: Piece, measure: Measure): boolean => measure.alone(cut.span) > measure.limit;

/** Whether a handler would keep next to nothing. It is then judged by the function whose result it returns. */
function isEmptiedBy(pieces: readonly Piece[], { value, outer }: Whole, measure: Measure): boolean {
  const taken = pieces.map((piece) => gainOf(piece, measure, outer?.cut.span) + adoptionsOf(piece).length);
  return measure.counts === "statements" && taken.reduce((left, each) => left - each, value) <= FORWARDER_SIZE;
}

function fitsIn(piece: Piece, { outer, span }: Whole): boolean {
  const { cut } = piece;
  if (cut.span[0] < span[0] || cut.span[1] > span[1] || lengthOf(cut.span) === lengthOf(span)) return false;
  if (!outer) return true;
  if (outer.ending.kind === "value" && isLogical(outermost(cut.first).parent) && !isMarkup(cut.first)) return false;
  if (!isInReachOf(piece, outer) || adoptionsOf(piece).some(({ end }) => end <= span[0])) return false;
  return cut.unit !== outer.cut.unit || returnsThrough(piece, outer);
}

/** Whether the outer piece can call this one, and has no copy of its own of a variable that this one shares. */
function isInReachOf({ home, shared }: Piece, outer: Piece): boolean {
  if (home.kind === "module") return true;
  if (home.kind === "method") return outer.home.kind === "method" || outer.home.kind === "closure";
  const isCopied = ({ variable }: Crossing): boolean =>
    variable.kind !== "const" && outer.crossings.some((copy) => copy.variable === variable);
  return home.kind === outer.home.kind && home.beside === outer.home.beside && !shared.some(isCopied);
}

/** A value that is returned through two functions has to mean the same in both. */
function returnsThrough({ ending, exits }: Piece, outer: Piece): boolean {
  if (!handsValueOn(ending)) return true;
  const isAlwaysValue = exits.loud.every(valueOf) && (ending.kind !== "tail" || !exits.completes);
  return outer.ending.kind === "tail" || (outer.ending.kind === "early-return" && isAlwaysValue);
}

/** What the piece takes with it, less what its call adds. */
function gainOf(piece: Piece, measure: Measure, within: Span | undefined): number {
  const { cut, ending, isBoxed, outputs } = piece;
  const { span } = cut;
  if (measure.counts === "branches") return measure.shareOf(span, within) - branchesAtCall(piece, measure, within);
  const statements = {
    value: 0,
    tail: 1,
    results: 1 + Number("jump" in ending) + Number(piece.contribution === "flag"),
    flag: 2,
    "early-return": 3,
    "results-or-jump": isBoxed ? 4 : 3,
    "results-or-return": 3 + outputs.length,
  };
  return measure.shareOf(span) - statements[ending.kind];
}

function branchesAtCall({ cut, ending, contribution }: Piece, measure: Measure, within: Span | undefined): number {
  // An `else if` pays nothing for its depth, so the marks do not say what the rest of a chain would count alone.
  if (isChainEnd(cut.first) && measure.weighsNesting) return Infinity;
  const tests = ending.kind === "flag" || contribution === "flag" || needsAnswer(ending);
  const jump = "jump" in ending ? ending.jump : undefined;
  return (tests ? measure.branchAt(cut.span, within) : 0) + (jump ? measure.shareOf(spanOf(jump), within) : 0);
}

/** A piece is neither a shred nor the whole under another name. */
function costIn(whole: Whole, { piece, faults }: CutOption, gain: number, { measure, sparing }: Goal): number {
  const { cut } = piece;
  const ofText = lengthOf(cut.span) / lengthOf(whole.span);
  const ofValue = gain / whole.value;
  const left = whole.value - gain;
  if (ofText > 0.9 || (ofText > 0.75 && left <= 2 && measure.limit > 5)) return Infinity;
  const isOverLimit = isOver(piece, measure);
  if (isOverLimit && isEmptiedBy([piece], whole, measure)) return Infinity;
  if (gain < Math.min(Math.floor(measure.limit / 7), whole.excess)) return Infinity;
  const shred = Math.min(1, 3 / linesIn(cut)) * (sparing ? 12 : 18);
  const lopsided = (Math.max(0, ofText - 0.5) + Math.max(0, ofValue - 0.6)) * 20;
  // Code that has to be cut again has only moved the debt.
  const moved = isOverLimit && measure.counts === "branches" ? 12 : 0;
  const surplus = sparing ? lengthOf(cut.span) / 200 + Math.max(0, gain - whole.excess) / 2 : 0;
  return costOf(faults + shred + lopsided + moved) + surplus;
}

interface Offer {
  choice: ChosenCuts;
  gain: number;
  cost: number;
}

/** Weighted interval scheduling, once for each gain up to the one needed. The offers are ordered by their ends. */
function cheapest(offers: readonly Offer[], needed: number): Selection | undefined {
  const ends = offers.map(({ choice }) => choice.piece.cut.span[1]);
  // `rows[n][gain]` is the cheapest way to gain at least that much with the first `n` offers.
  const rows: (Selection | undefined)[][] = [[{ cost: 0, choices: [] }]];
  for (const { choice, gain, cost } of offers) {
    const compatible = rows[countBelow(ends, choice.piece.cut.span[0] + 1)] ?? [];
    const row = [...(rows.at(-1) ?? [])];
    for (let wanted = 1; wanted <= needed; wanted++) {
      const rest = compatible[Math.max(0, wanted - gain)];
      if (!rest) break;
      if (rest.cost + cost < (row[wanted]?.cost ?? Infinity))
        row[wanted] = { cost: rest.cost + cost, choices: [...rest.choices, choice] };
    }
    rows.push(row);
  }
  return rows.at(-1)?.[needed];
}

function linesIn({ first, span }: Piece["cut"]): number {
  const lineAt = (offset: number): number => first.getSourceFile().getLineAndCharacterOfPosition(offset).line;
  return lineAt(span[1]) - lineAt(span[0]) + 1;
}

/** A line, or a few with hardly a branch. One or two such pieces can finish a job, and more are no refactoring. */
export function isShred({ cut }: Piece, measure: Measure): boolean {
  return linesIn(cut) <= 5 && measure.shareOf(cut.span) < measure.limit / (linesIn(cut) === 1 ? 4 : 6);
}
