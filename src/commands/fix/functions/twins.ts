import { groupBy } from "../../../collections.js";
import { adoptionsOf } from "./adoption.js";
import type { CutOption } from "./choose.js";
import { commentsBeside } from "./comments.js";
import type { Piece } from "./piece.js";

/** One function can serve for all pieces of the same shape. */
export function shapeOf(piece: Piece): string {
  const { cut, home, ending, exits, inputs, outputs, locals, signature, isBoxed } = piece;
  const code = cut.first.getSourceFile().text.slice(cut.first.pos, commentsBeside(cut.last).at(-1)?.end ?? cut.span[1]);
  return JSON.stringify([
    [home.kind, home.beside.pos, home.beside.end],
    code.includes("`") || code.includes("\\\n") ? code.trim() : code.trim().replace(/\n\s*/g, "\n"),
    adoptionsOf(piece).map((statement) => statement.getText()),
    [ending.kind, isBoxed, exits.quiet.length + exits.loud.length > 0 && cut.span, signature.returns?.text],
    [inputs, outputs, locals].map((some) =>
      some.map(({ variable }) => [variable.name, signature.variables.get(variable)?.text]),
    ),
  ]);
}

const FOR_REPEATING = 15;

/** Code that is written twice is worth a function, even if it is short. */
export function favouringTwins(options: readonly CutOption[]): CutOption[] {
  return [...groupBy(options, ({ piece }) => shapeOf(piece)).values()].flatMap((twins) =>
    twins.map(({ piece, faults }) => ({ piece, faults: faults - (twins.length > 1 ? FOR_REPEATING : 0) })),
  );
}
