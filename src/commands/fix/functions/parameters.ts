import { ts } from "ts-morph";
import type { Cut } from "./cuts/cut.js";
import type { Crossing } from "./flow/crossings.js";
import { ownerOf } from "./flow/order.js";
import { isChanged } from "./flow/state.js";
import type { CutSubject } from "./subject.js";
import { contains, isLoop } from "./tree.js";
import { isBoolean } from "./types/narrowed.js";

/** First what the piece is about, then what it works with, its switches, what it fills, and what it is lent. */
export function inOrderOfParameters(subject: CutSubject, cut: Cut, inputs: readonly Crossing[]): Crossing[] {
  const ranked = inputs.map((input) => ({
    input,
    rank: rankOf(subject, cut, input),
    at: input.variable.declaration.pos,
  }));
  return ranked.sort((a, b) => a.rank - b.rank || a.at - b.at).map(({ input }) => input);
}

function rankOf({ checker }: CutSubject, { first, unit }: Cut, { variable, inside }: Crossing): number {
  const { scope, declaration } = variable;
  // The item of a loop or the error of a `catch`, the innermost first.
  const isHeadOfScope = (isLoop(scope) || ts.isCatchClause(scope)) && contains(scope, first);
  if (isHeadOfScope && !ts.isForStatement(declaration.parent.parent)) return -declaration.pos;
  if (ownerOf(variable) !== unit) return 4;
  if (inside.some(({ node }) => isChanged(node))) return 3;
  if (isBoolean(checker.getTypeOfSymbol(variable.symbol)) || /signal$/i.test(variable.name)) return 2;
  return inside.some(({ node }) => isGoneThrough(node)) ? 0 : 1;
}

/** `order` in `for (const line of order.lines)` or in `switch (order.state)`. */
function isGoneThrough(node: ts.Node): boolean {
  const { parent } = node;
  const isHead = ts.isForOfStatement(parent) || ts.isSwitchStatement(parent) || ts.isPropertyAccessExpression(parent);
  return isHead && parent.expression === node && (!ts.isPropertyAccessExpression(parent) || isGoneThrough(parent));
}
