import { groupBy, remembered } from "../../../collections.js";
import { adoptionsOf } from "./adoption.js";
import type { ChosenCuts, CutOption } from "./choose.js";
import { commentsBeside } from "./comments.js";
import type { Piece } from "./piece.js";
import { overlap } from "./tree.js";

/** One function can serve for all pieces of the same shape. */
export const shapeOf = remembered((piece: Piece): string => {
  const { cut, home, ending, exits, inputs, outputs, locals, signature, isBoxed } = piece;
  const code = cut.first.getSourceFile().text.slice(cut.first.pos, commentsBeside(cut.last).at(-1)?.end ?? cut.span[1]);
  return JSON.stringify([
    [home.kind, home.beside.pos, home.beside.end],
    code.includes("`") || code.includes("\\\n") ? code.trim() : code.trim().replace(/\n\s*/g, "\n"),
    adoptionsOf(piece).map((statement) => statement.getText()),
    [
      ending.kind,
      piece.contribution,
      isBoxed,
      exits.quiet.length + exits.loud.length > 0 && cut.span,
      signature.returns?.text,
    ],
    [inputs, outputs, locals].map((some) =>
      some.map(({ variable }) => [variable.name, signature.variables.get(variable)?.text]),
    ),
  ]);
});

const FOR_REPEATING = 10;

/** Code that is written twice is worth a function, even if it is short. */
export function favouringTwins(options: readonly CutOption[]): CutOption[] {
  return [...groupBy(options, ({ piece }) => shapeOf(piece)).values()].flatMap((twins) =>
    twins.map(({ piece, faults }) => ({ piece, faults: faults - (twins.length > 1 ? FOR_REPEATING : 0) })),
  );
}

/** The chosen pieces and their twins. To leave a copy beside the function that is made of it would be half the job. */
export function withTwins(chosen: readonly ChosenCuts[], offered: readonly ChosenCuts[]): ChosenCuts[] {
  const shapes = new Set(chosen.filter(({ inner }) => inner.length === 0).map(({ piece }) => shapeOf(piece)));
  const all = [...chosen];
  for (const choice of offered.filter(({ piece, inner }) => inner.length === 0 && shapes.has(shapeOf(piece)))) {
    if (!all.some(({ piece }) => overlap(piece.cut.span, choice.piece.cut.span))) all.push(choice);
  }
  return all.sort((a, b) => a.piece.cut.span[0] - b.piece.cut.span[0]);
}
