import { ts } from "ts-morph";
import type { Span } from "../../../syntax/facts.js";
import { effectsOf, setsResultsTogether, strandsOf, strayShareOf } from "./cohesion.js";
import type { Cut } from "./cuts/cut.js";
import { isWholeBlock } from "./cuts/runs.js";
import type { Crossing } from "./flow/crossings.js";
import { following } from "./flow/exits.js";
import { isChanged } from "./flow/state.js";
import type { Name } from "./names/index.js";
import type { Piece } from "./piece.js";
import type { CutSubject } from "./subject.js";
import { holds, isFunction, isLoop } from "./tree.js";

// What a reviewer would hold against a piece, in points. One more function to read is 8.

const PER_PIECE = 8;
const PER_DOUBT = 1.8;
const BY_PARAMETERS = [0, 0, 0, 0.7, 2, 4];
const BY_ENDING: Record<Piece["ending"]["kind"], number> = {
  value: 0,
  results: 0,
  tail: 0.5,
  flag: 4,
  "early-return": 3,
  "results-or-jump": 4,
  "results-or-return": 8,
};

export function costOf(subject: CutSubject, piece: Piece, name: Name): number {
  const { cut, inputs, outputs, locals, ending, exits } = piece;
  return (
    PER_PIECE +
    cut.awkwardness +
    costOfBrevity(cut) +
    name.doubt * PER_DOUBT +
    (BY_PARAMETERS[inputs.length] ?? 0) +
    BY_ENDING[ending.kind] +
    costOfHome(piece) +
    costOfMixture(subject, piece, name) +
    (piece.isAsync ? 2 : 0) +
    Math.min(2, exits.quiet.length * 0.5) * (outputs.length > 0 ? 3 : 1) +
    (isReturnedNext(piece) ? 5 : 0) +
    (isUnfinished(piece) && !name.fromHeading ? 4 : 0) +
    sum(outputs, (output) => costOfResult(piece, output)) +
    sum(locals, (local) => (outputs.includes(local) ? 0 : local.variable.kind === "var" ? 0.5 : 3)) +
    sum(inputs, (input) => costOfParameter(piece, input)) +
    costOfTypes(piece)
  );
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

/** For code that is hardly longer than the call. */
function costOfBrevity({ nodes }: Cut): number {
  const text = nodes.map((node) => node.getText().slice(0, 400)).join(" ");
  return Math.max(0, 80 - text.replace(/\s+/g, " ").length) / 4;
}

/** A closure is at home above a component's markup. Elsewhere it leaves its function as long as it was. */
function costOfHome({ home: { kind, beside, receiver } }: Piece): number {
  if (kind === "closure")
    return ts.isReturnStatement(beside) ? 9 : isLoop(beside) || ts.isSwitchStatement(beside) ? 17 : 22;
  return (kind === "local" ? 4 : 0) + (receiver ? 2 : 0);
}

/** For doing several things. Braces or a comment around the code are its author's word that it is one. */
function costOfMixture(subject: CutSubject, piece: Piece, name: Name): number {
  const { cut, outputs, isBoxed } = piece;
  if (cut.kind.takes === "expression") return 0;
  const isWhole = isWholeBlock(cut.nodes) || (name.fromHeading === true && outputs.length === 0);
  const strands = strandsOf(subject, cut.nodes).length;
  const strays = isWhole ? 0 : strayShareOf(subject, piece) * 20 + Math.min(6, (strands - 1) * 1.5);
  // Checking the arguments is one job, however many of them there are.
  const isParsing = name.words[0] === "parse" && piece.ending.kind === "results-or-return";
  const sideEffects = outputs.length > 0 ? Math.min(4, effectsOf(subject, piece).length * 2) : 0;
  return (
    strays +
    sideEffects +
    (isBoxed ? 4 : 0) +
    (isBoxed && outputs.length === 1 && !isParsing ? 4 : 0) +
    (isParsing || setsResultsTogether(piece) ? 0 : 12)
  );
}

/** A result reads best as `const total = …`. What is left of a `let` that is set once would offend a linter. */
function costOfResult({ inputs, isBoxed }: Piece, output: Crossing): number {
  const { variable, declared, outside, inside } = output;
  if (declared && isBoxed && outside.some(({ writes }) => writes)) return 4;
  const value = (variable.declaration as Partial<ts.VariableDeclaration>).initializer;
  if (declared) return inside.some(({ writes }) => writes) && !(value && isFunction(value)) ? 0 : 15;
  const isSetElsewhere = outside.some(({ writes }) => writes);
  return (inputs.includes(output) ? 4 : 2) + (isSetElsewhere ? 0 : 6);
}

/** `const total = sum(); return total;` */
function isReturnedNext({ cut, outputs }: Piece): boolean {
  const next = following(cut.last);
  return (
    next !== undefined &&
    ts.isReturnStatement(next) &&
    outputs.some(({ variable }) => variable.name === next.expression?.getText())
  );
}

/** Whether the very next code goes on with the result that the piece has begun, other than to give it a default. */
function isUnfinished({ cut, outputs }: Piece): boolean {
  const next = following(cut.last);
  const after = next && ts.isVariableStatement(next) ? (following(next) ?? next) : next;
  const span: Span = [cut.span[1], after?.end ?? 0];
  return outputs.some(({ declared, outside }) => {
    const use = outside.find(({ node }) => holds(span, node));
    return declared && use !== undefined && isChanged(use.node);
  });
}

/** A variable that only the piece uses belongs in the piece, and an item says more than its index. */
function costOfParameter({ cut, outputs }: Piece, input: Crossing): number {
  const { variable, outside, inside } = input;
  const isIndex = inside.length === 1 && ts.isElementAccessExpression(inside[0].node.parent) && isCounter(variable);
  const isOnlyForPiece =
    outside.length === 1 && ts.findAncestor(variable.declaration, ts.isStatement)?.parent === cut.first.parent;
  const isReassigned = inside.some(({ writes }) => writes) && !outputs.includes(input);
  const misplaced = isIndex ? 2 : Number(isOnlyForPiece && variable.kind !== "parameter");
  return misplaced + (isReassigned ? 4 : 0) + (input.declared ? 10 : 0);
}

const isCounter = ({ scope }: Crossing["variable"]): boolean => ts.isForStatement(scope);

function costOfTypes({ signature: { variables, returns, typeParameters } }: Piece): number {
  const spellings = [...variables.values(), ...(returns ? [returns] : [])];
  return (
    typeParameters.length +
    sum(
      spellings,
      ({ text, structural, hasAny }) => (hasAny ? 12 : 0) + (structural ? 3 : 0) + Math.max(0, text.length - 40) / 10,
    )
  );
}
