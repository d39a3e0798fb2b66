import { ts } from "ts-morph";
import { remembered } from "../../../collections.js";
import type { Span } from "../../../syntax/facts.js";
import { isGuard, widthOf } from "./cohesion.js";
import { headingOf } from "./comments.js";
import type { Cut } from "./cuts/cut.js";
import { isMarkup, showsMarkup } from "./cuts/expressions.js";
import { isWholeBlock } from "./cuts/runs.js";
import { unblocked } from "./flow/certainty.js";
import { following, preceding } from "./flow/exits.js";
import { ownerOf } from "./flow/order.js";
import { isChanged } from "./flow/state.js";
import type { Use } from "./flow/variables.js";
import type { Piece } from "./piece.js";
import {
  contains,
  firstValueOf,
  holds,
  isAssignmentOperator,
  isFunction,
  isLogical,
  nodesIn,
  ownNodesIn,
  pathOf,
} from "./tree.js";

/** Shapes that are safe, and that a reviewer would ask to have changed. Each with its points. */
export const SMELLS: readonly [has: (piece: Piece) => boolean, points: number][] = [
  // It does a part of a job, or two jobs.
  [isUnfinished, 11],
  [givesFirstValue, 8],
  [overwritesFirstValue, 8],
  [crossesHeading, 8],
  [sharesField, 7],
  [isReturnedNext, 5],
  [isLastRung, 4],
  // It says no more than its call.
  [onlyWraps, 10],
  [isLoneGuard, 8],
  [isMostlyParameters, 5],
  [isNamedLine, 5],
  // It takes the wrong parameters.
  [changesParameter, 7],
  [takesOwnSwitch, 6],
  [takesLocalFunction, 6],
  [takesPartAndWhole, 3],
];

/** In characters. */
const LONGEST_DEFAULT = 250;

/** Whether the very next code goes on with the result that the piece has begun, other than to give it a default. */
function isUnfinished({ cut, outputs }: Piece): boolean {
  const next = following(cut.last);
  const after = next && ts.isVariableStatement(next) ? (following(next) ?? next) : next;
  const span: Span = [cut.span[1], after?.end ?? 0];
  const isLong = span[1] - span[0] > LONGEST_DEFAULT;
  return outputs.some(({ declared, outside }) => {
    const [first, ...later] = outside.filter(({ node }) => holds(span, node));
    return declared && first !== undefined && (isChanged(first.node) || (isLong && later.some(({ writes }) => writes)));
  });
}

/** `let text = piece(); text += …` */
function givesFirstValue({ cut: { first } }: Piece): boolean {
  const { parent } = first;
  if (!ts.isVariableDeclaration(parent)) return false;
  const next = following(parent.parent.parent);
  return next !== undefined && assignedIn([next]).has(parent.name.getText());
}

/** `let fits = true; fits = piece();` */
function overwritesFirstValue({ cut, outputs, inputs, contribution }: Piece): boolean {
  const above = preceding(cut.first);
  const replaced = outputs.filter((output) => !output.declared && !inputs.includes(output));
  return !contribution && above !== undefined && replaced.some(({ variable }) => contains(above, variable.declaration));
}

/** Two sections under comments of their own, which give no result together. */
function crossesHeading({ cut: { nodes }, outputs, ending }: Piece): boolean {
  const isLoose = outputs.every(({ declared }) => !declared) && ending.kind !== "tail" && !isWholeBlock(nodes);
  return (
    isLoose &&
    nodes.slice(1).some((node, index) => headingOf(node) !== "" && !ts.isVariableStatement(nodes[index] ?? node))
  );
}

/** The statement just above or below sets the same field, so the piece does a part of that job. */
function sharesField({ cut: { nodes, first, last } }: Piece): boolean {
  if (!ts.isStatement(first)) return false;
  const [field, other] = [...assignedIn(nodes)].filter((path) => path.includes("."));
  const beside = [preceding(first), following(last)].flatMap((node) => node ?? []);
  return field !== undefined && other === undefined && assignedIn(beside).has(field);
}

function assignedIn(roots: readonly ts.Node[]): Set<string> {
  return new Set(roots.flatMap(pathsAssignedIn));
}

const pathsAssignedIn = remembered((root: ts.Node): string[] =>
  ownNodesIn([root]).flatMap((node) =>
    ts.isBinaryExpression(node) && isAssignmentOperator(node.operatorToken) ? (pathOf(node.left) ?? []) : [],
  ),
);

/** `const total = sum(); return total;` */
function isReturnedNext({ cut, outputs }: Piece): boolean {
  const next = following(cut.last);
  return (
    next !== undefined &&
    ts.isReturnStatement(next) &&
    outputs.some(({ variable }) => variable.name === next.expression?.getText())
  );
}

/** The last of several tests, with the answer that is given where none holds. No name fits both. */
function isLastRung({ cut: { nodes, first }, ending }: Piece): boolean {
  const above = preceding(first);
  const [, last, more] = nodes;
  const isPair = last !== undefined && !more && ts.isReturnStatement(last);
  return ending.kind === "tail" && isPair && above !== undefined && ts.isIfStatement(above) && ts.isIfStatement(first);
}

/** `isReady && <Footer />` says as much as a call would. Its test may be worth a name. */
function onlyWraps({ cut: { first } }: Piece): boolean {
  const elements = isLogical(first) && showsMarkup(first) ? nodesIn([first]).filter(isMarkup) : [];
  return elements.length > 0 && elements.length <= 2 && first.getWidth() < 320;
}

/** `if (isBad) return true; return false;` is its own test in five lines. */
function isLoneGuard({ cut: { nodes, first, last }, ending }: Piece): boolean {
  const isAll =
    ending.kind === "tail" ? nodes.length === 2 && /^return (true|false);?$/.test(last.getText()) : first === last;
  return isAll && ending.kind !== "results" && isGuard(first) && unblocked([first.thenStatement]).length === 1;
}

/** The call is about as long as the code. */
function isMostlyParameters({ cut: { first, span }, inputs }: Piece): boolean {
  return ts.isStatement(first) && inputs.length >= 3 && span[1] - span[0] < inputs.length * 60;
}

/** `const isOpen = a && b;` has its name already, and reads no better as a call. */
function isNamedLine({ cut: { first } }: Piece): boolean {
  return ts.isVariableDeclaration(first.parent) && first.getText().replace(/\s+/g, " ").length < 110;
}

function changesParameter({ inputs }: Piece): boolean {
  return inputs.some(({ inside }) => inside.some(({ node }) => isChanged(node)));
}

/** A parameter that only says whether the piece is to do anything at all. That test belongs at the call. */
function takesOwnSwitch({ cut, inputs }: Piece): boolean {
  const gate = gateOf(cut);
  const isTested = ({ node }: Use): boolean =>
    gate !== undefined &&
    contains(gate, node) &&
    !ts.isPropertyAccessExpression(node.parent) &&
    !ts.isCallExpression(node.parent);
  return inputs.some(({ inside }) => inside.every(isTested));
}

/** The test under which most of a cut stands. */
function gateOf({ first, nodes }: Cut): ts.Expression | undefined {
  if (ts.isBinaryExpression(first)) return showsMarkup(first) ? first.left : undefined;
  const isGated = ts.isIfStatement(first) && !first.elseStatement && first.getWidth() > 0.8 * widthOf(nodes);
  return isGated ? first.expression : undefined;
}

/** A function beside the caller is handed over as a callback, though the piece could stand beside both. */
function takesLocalFunction({ cut, inputs }: Piece): boolean {
  return inputs.some(({ variable }) => {
    const value = firstValueOf(variable.declaration);
    return (
      ownerOf(variable) !== cut.unit && (variable.kind === "function" || (value !== undefined && isFunction(value)))
    );
  });
}

/** `piece(request, id)`, after `const id = request.id`. */
function takesPartAndWhole({ inputs }: Piece): boolean {
  return inputs.some((input) => {
    const value = firstValueOf(input.variable.declaration);
    const whole = value && pathOf(value)?.split(/[.[]/)[0];
    return inputs.some(({ variable }) => variable.name === whole);
  });
}
