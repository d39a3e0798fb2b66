import { ts } from "ts-morph";
import { effectsOf, setsResultsTogether, strandsOf, strayShareOf } from "./cohesion.js";
import type { Cut } from "./cuts/cut.js";
import { isWholeBlock } from "./cuts/runs.js";
import type { Crossing } from "./flow/crossings.js";
import { preceding } from "./flow/exits.js";
import type { Name } from "./names/index.js";
import type { Piece } from "./piece.js";
import { SMELLS } from "./smells.js";
import type { CutSubject } from "./subject.js";
import { isFunction } from "./tree.js";
import type { Spelling } from "./types/spell.js";

// What a reviewer would hold against a piece, in points. Ten more make the odds of a merge worse by a factor of e.
// docs/accuracy.md says how the weights were fitted.

const PER_DOUBT = 2;
const PER_AWKWARDNESS = 1.5;
/** A piece that awaits returns a microtask later. */
const FOR_WAITING = 2;
const BY_PARAMETERS = [0, 0, 0, 2, 5, 10];
const BY_ENDING: Record<Piece["ending"]["kind"], number> = {
  value: 0,
  results: 0,
  tail: 1,
  flag: 8,
  "early-return": 9,
  "results-or-jump": 8,
  "results-or-return": 26,
};

/** With this many points, a piece is as likely to be turned down as merged. */
const EVEN_ODDS = 30;

/** From here on, most pieces were turned down in review. */
export const isRough = (faults: number): boolean => faults >= 20;

/** One more function to read, and one more name to doubt. */
const PER_PIECE = 5;

/** By the logarithm of its chance of a merge, so that costs add up. One bad piece then costs more than two good ones. */
export function costOf(faults: number): number {
  return PER_PIECE + 24 * Math.log1p(Math.exp((faults - EVEN_ODDS) / 10));
}

export function faultsOf(subject: CutSubject, piece: Piece, name: Name): number {
  const { cut, inputs, outputs, locals } = piece;
  return (
    cut.awkwardness * PER_AWKWARDNESS +
    forBrevity(cut) +
    (piece.isAsync ? FOR_WAITING : 0) +
    name.doubt * PER_DOUBT +
    (BY_PARAMETERS[inputs.length] ?? 0) +
    (isParsing(piece, name) ? BY_ENDING["early-return"] : forEnding(piece)) +
    forHome(piece) +
    forMixture(subject, piece, name) +
    sum(SMELLS, ([has, points]) => (has(piece) ? points : 0)) +
    sum(outputs, (output) => forResult(piece, output)) +
    sum(locals, (local) => (outputs.includes(local) ? 0 : local.variable.kind === "var" ? 0.5 : 3)) +
    sum(inputs, (input) => forParameter(piece, input)) +
    forTypes(piece)
  );
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

/** Checking the arguments is one job, however many of them there are. */
function isParsing({ cut, ending }: Piece, name: Name): boolean {
  return name.words[0] === "parse" && ending.kind === "results-or-return" && !preceding(cut.first);
}

/** One result in an object is plumbing that no author would write. */
function forEnding({ ending, isBoxed, outputs }: Piece): number {
  return BY_ENDING[ending.kind] + (isBoxed && outputs.length === 1 ? 12 : 0);
}

/** For code that is hardly longer than the call. A long message does not make it more. */
function forBrevity({ nodes }: Cut): number {
  const text = nodes.map((node) => node.getText().slice(0, 600)).join(" ");
  const code = text.replace(/\s+/g, " ").replace(/("[^"]{20})[^"]*"|('[^']{20})[^']*'/g, "$1$2");
  return Math.max(0, 80 - code.length) * 0.65;
}

/** A closure is at home above a component's markup. Elsewhere it leaves its function as long as it was. */
function forHome({ home: { kind, beside, receiver, isWithin } }: Piece): number {
  if (kind === "closure") return ts.isReturnStatement(beside) ? 16 : 28;
  return (isWithin ? 16 : kind === "local" ? 6 : 0) + (receiver ? 4 : 0);
}

/** For doing several things. Braces or a comment around the code are its author's word that it is one. */
function forMixture(subject: CutSubject, piece: Piece, name: Name): number {
  const { cut, outputs } = piece;
  if (cut.kind.takes === "expression") return 0;
  const isWhole = isWholeBlock(cut.nodes) || (name.fromHeading === true && outputs.length === 0);
  const strands = strandsOf(subject, cut.nodes).length;
  const strays = isWhole ? 0 : strayShareOf(subject, piece) * 10 + Math.min(4, strands - 1) * 7;
  const sideEffects = outputs.length > 0 ? Math.min(2, effectsOf(subject, piece).length) * 4 : 0;
  return strays + sideEffects + (isParsing(piece, name) || setsResultsTogether(piece) ? 0 : 17);
}

/** A result reads best as `const total = …`. What is left of a `let` that is set once would offend a linter. */
function forResult({ inputs, isBoxed }: Piece, output: Crossing): number {
  const { variable, declared, outside, inside } = output;
  if (declared && isBoxed && outside.some(({ writes }) => writes)) return 4;
  const value = (variable.declaration as Partial<ts.VariableDeclaration>).initializer;
  if (declared) return inside.some(({ writes }) => writes) && !(value && isFunction(value)) ? 0 : 15;
  const isSetElsewhere = outside.some(({ writes }) => writes);
  return (inputs.includes(output) ? 10 : 2) + (isSetElsewhere ? 0 : 6);
}

/** A variable that only the piece uses belongs in the piece, and an item says more than its index. */
function forParameter({ cut, outputs }: Piece, input: Crossing): number {
  const { variable, outside, inside } = input;
  const isIndex = inside.length === 1 && ts.isElementAccessExpression(inside[0].node.parent) && isCounter(variable);
  const isOnlyForPiece =
    outside.length === 1 && ts.findAncestor(variable.declaration, ts.isStatement)?.parent === cut.first.parent;
  const isReassigned = inside.some(({ writes }) => writes) && !outputs.includes(input);
  const misplaced = isIndex ? 2 : Number(isOnlyForPiece && variable.kind !== "parameter");
  return misplaced * 4 + (isReassigned ? 10 : 0) + (input.declared ? 20 : 0);
}

const isCounter = ({ scope }: Crossing["variable"]): boolean => ts.isForStatement(scope);

function forTypes({ signature: { variables, returns, typeParameters } }: Piece): number {
  const spellings = [...variables.values(), ...(returns ? [returns] : [])];
  return typeParameters.length + sum(spellings, forType);
}

function forType({ text, structural, hasAny }: Spelling): number {
  const detours = text.match(/\b(Extract|NonNullable|ReturnType|Awaited|typeof)\b/g)?.length ?? 0;
  // `boolean | ""` is what is left of a test, and no type that an author would write.
  const isResidue = /\bboolean \| (""|''|0)|(""|''|0) \| boolean/.test(text);
  const length = Math.max(0, text.length - 40) / 15;
  return (hasAny ? 20 : 0) + (structural ? 2 : 0) + detours ** 2 + (isResidue ? 5 : 0) + length;
}
