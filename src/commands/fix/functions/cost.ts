import { ts } from "ts-morph";
import type { Crossing } from "./flow/crossings.js";
import type { Name } from "./names/index.js";
import type { Piece } from "./piece.js";
import { isFunction } from "./tree.js";

// What a reviewer would hold against a piece, in points. One more function to read is 10.

const PER_PIECE = 10;
const BY_PARAMETERS = [0, 0, 0, 0.7, 2, 4];
const BY_ENDING: Record<Piece["ending"]["kind"], number> = {
  value: 0,
  results: 0,
  tail: 0.5,
  flag: 4,
  "early-return": 3,
  "results-or-jump": 4,
};
const BY_HOME: Record<Piece["home"]["kind"], number> = { module: 0, method: 0, local: 4 };

export function costOf(piece: Piece, name: Name): number {
  const { cut, inputs, outputs, locals, ending, home, exits } = piece;
  return (
    PER_PIECE +
    cut.awkwardness +
    name.doubt * 1.3 +
    (BY_PARAMETERS[inputs.length] ?? 0) +
    BY_ENDING[ending.kind] +
    BY_HOME[home.kind] +
    (home.receiver ? 2 : 0) +
    (piece.isAsync ? 3 : 0) +
    (piece.isBoxed ? 4 : 0) +
    (outputs.length > 1 && cut.nodes.every(ts.isVariableStatement) ? 4 : 0) +
    Math.min(2, exits.quiet.length * 0.5) +
    sum(outputs, (output) => costOfResult(piece, output)) +
    sum(locals, (local) => (outputs.includes(local) ? 0 : local.variable.kind === "var" ? 0.5 : 3)) +
    sum(inputs, (input) => costOfParameter(piece, input)) +
    costOfTypes(piece)
  );
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

/** A result reads best as `const total = …`. What is left of a `let` that is set once would offend a linter. */
function costOfResult({ inputs, isBoxed }: Piece, output: Crossing): number {
  const { variable, declared, outside, inside } = output;
  if (declared && isBoxed && outside.some(({ writes }) => writes)) return 4;
  const value = (variable.declaration as Partial<ts.VariableDeclaration>).initializer;
  if (declared) return inside.some(({ writes }) => writes) && !(value && isFunction(value)) ? 0 : 15;
  const isSetElsewhere = outside.some(({ writes }) => writes);
  return (inputs.includes(output) ? 3 : 2) + (isSetElsewhere ? 0 : 6);
}

/** A variable that only the piece uses belongs in the piece. */
function costOfParameter({ cut, outputs }: Piece, input: Crossing): number {
  const { variable, outside, inside } = input;
  const isOnlyForPiece =
    outside.length === 1 && ts.findAncestor(variable.declaration, ts.isStatement)?.parent === cut.first.parent;
  const isReassigned = inside.some(({ writes }) => writes) && !outputs.includes(input);
  return (isOnlyForPiece && variable.kind !== "parameter" ? 1 : 0) + (isReassigned ? 4 : 0) + (input.declared ? 10 : 0);
}

function costOfTypes({ signature: { variables, returns, typeParameters } }: Piece): number {
  const spellings = [...variables.values(), ...(returns ? [returns] : [])];
  return (
    typeParameters.length +
    sum(
      spellings,
      ({ text, structural, hasAny }) => (hasAny ? 12 : 0) + (structural ? 3 : 0) + Math.max(0, text.length - 40) / 15,
    )
  );
}
