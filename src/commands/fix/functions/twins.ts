import { ts } from "ts-morph";
import { groupBy, remembered } from "../../../collections.js";
import { adoptionsOf } from "./adoption.js";
import type { ChosenCuts, CutOption } from "./choose.js";
import { commentsBeside } from "./comments.js";
import { isCondition } from "./cuts/expressions.js";
import { needsStrictDirective } from "./hazards/directives.js";
import type { Piece } from "./piece.js";
import { nodesIn, overlap } from "./tree.js";

/** One function can serve for all pieces of the same shape. */
export const shapeOf = remembered((piece: Piece): string => {
  const { cut, home, ending, exits, inputs, outputs, locals, signature, isBoxed, contribution } = piece;
  const jumps = exits.quiet.length + exits.loud.length;
  return JSON.stringify([
    [home.kind, home.beside.pos, home.beside.end, needsStrictDirective(piece)],
    codeOf(cut),
    adoptionsOf(piece).map((statement) => statement.getText()),
    // A condition may be converted to a boolean, which the same text as a value must not be.
    [ending.kind, isCondition(cut.first), contribution, isBoxed, jumps > 0 && cut.span, signature.returns?.text],
    [inputs, outputs, locals].map((some) =>
      some.map(({ variable }) => [variable.name, signature.variables.get(variable)?.text]),
    ),
  ]);
});

/** Without its indentation, unless some of that is in a string. */
function codeOf({ nodes, first, last, span }: Piece["cut"]): string {
  const code = first
    .getSourceFile()
    .text.slice(first.pos, commentsBeside(last).at(-1)?.end ?? span[1])
    .trim();
  return nodes.some(holdsTallText) ? code : code.replace(/\n\s*/g, "\n");
}

const holdsTallText = remembered((root: ts.Node): boolean =>
  nodesIn([root]).some(
    (node) => (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) && node.getText().includes("\n"),
  ),
);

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
