import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import type { Span } from "../../../../syntax/facts.js";
import { countBelow } from "../../../../syntax/lines.js";
import type { Cut } from "../cuts/cut.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, holds, isStatementList, overlap, spanOf } from "../tree.js";
import { canComplete, jumpsOutOf, type Jump } from "./exits.js";
import { alwaysAssigns, closureOf, loopsAround, momentOf, originAt, originOf, ownerOf } from "./order.js";
import type { Use, Variable } from "./variables.js";

/** A variable that lives beyond a cut and is named in it. */
export interface Crossing {
  variable: Variable;
  inside: [Use, ...Use[]];
  outside: Use[];
  /** Whether the cut holds a declaration of it. */
  declared: boolean;
  /** The reads that may see what the cut wrote, once it has been left. */
  readers: Use[];
}

const startsOf = perSubject(({ uses }: CutSubject) => uses.map(({ node }) => node.getStart()));

export function crossingsOf(subject: CutSubject, cut: Cut): Crossing[] {
  const starts = startsOf(subject, undefined);
  const within = subject.uses.slice(countBelow(starts, cut.span[0]), countBelow(starts, cut.span[1]));
  const named = groupBy(within, ({ variable }) => variable);
  return [...named]
    .filter(([{ scope }]) => !cut.nodes.some((node) => contains(node, scope)))
    .map(([variable, uses]) => {
      const inside = uses as Crossing["inside"];
      const outside = variable.uses.filter(({ node }) => !holds(cut.span, node));
      const isWritten = inside.some(({ writes }) => writes);
      const readers = isWritten ? variable.uses.filter((use) => use.reads && maySee(subject, use, cut)) : [];
      return { variable, inside, outside, declared: inside.some(({ declares }) => declares), readers };
    });
}

function maySee(subject: CutSubject, read: Use, cut: Cut): boolean {
  const owner = ownerOf(read.variable);
  const horizon = owner === cut.unit ? horizonOf(subject, cut) : spanOf(subject.source);
  const isRepeated = loopsAround(cut.first, read.variable).some(
    (loop) => contains(loop, read.node) && holds(horizon, loop),
  );
  if (holds(cut.span, read.node)) {
    const isRenewed = read.variable.kind !== "var" && holds(cut.span, read.variable.declaration);
    return !isRenewed && isRepeated && !isFromWithin(originOf(subject, read), cut);
  }
  if (closureOf(subject, read.node, owner)) return true;
  const origin = originOf(subject, read);
  const isLater = isRepeated || (read.node.end > cut.span[1] && holds(horizon, read.node));
  return isLater && (!origin || overlap(origin, cut.span));
}

/** The code that can still run once the cut has begun. It ends with a block that is only left for the function's caller. */
const horizonOf = perSubject((_: CutSubject, { first, unit }: Cut): Span => {
  const way = [first, ...ancestorsOf(first, unit)];
  const unguarded = way.slice(Math.max(0, way.findLastIndex(ts.isTryStatement)));
  for (const node of unguarded) {
    const rest = isStatementList(node.parent) ? node.parent.statements.filter(({ pos }) => pos >= node.pos) : [];
    if (!canComplete(rest) && jumpsOutOf(rest).every(ts.isReturnStatement)) return [node.getStart(), node.parent.end];
  }
  return spanOf(unit);
});

function isFromWithin(origin: readonly [number, number] | undefined, { span }: Cut): boolean {
  return origin !== undefined && origin[0] >= span[0];
}

/** Whether the piece has to be given the variable's value. `exits` are the jumps at which it hands the value back. */
export function needsValue(subject: CutSubject, cut: Cut, crossing: Crossing, exits: readonly Jump[]): boolean {
  const { variable, inside, readers } = crossing;
  if (inside.some(({ writes, declares }) => writes || declares) && !mayHaveValue(subject, cut, crossing)) return false;
  if (inside.some((use) => use.reads && !isFromWithin(originOf(subject, use), cut))) return true;
  const assigns = cut.nodes.some((node) => alwaysAssigns(node, variable));
  return readers.length > 0 && !(assigns && exits.every((exit) => isFromWithin(originAt(exit, variable), cut)));
}

/** False for a variable that is surely still undefined, or not yet declared, when the cut begins. */
function mayHaveValue(subject: CutSubject, cut: Cut, { variable, outside, inside, declared }: Crossing): boolean {
  if (declared && variable.kind !== "var" && variable.kind !== "parameter") return false;
  if (!["let", "var"].includes(variable.kind) || ownerOf(variable) !== cut.unit) return true;
  const isEarlier = (write: Use): boolean =>
    (momentOf(write) <= cut.span[0] && !isInOtherBranch(write.node, cut)) ||
    ts.isFunctionDeclaration(write.node.parent) ||
    closureOf(subject, write.node, cut.unit) !== undefined;
  const isRepeated = loopsAround(cut.first, variable).length > 0;
  return (
    outside.some((use) => use.writes && isEarlier(use)) ||
    (isRepeated && [...inside, ...outside].some(({ writes }) => writes))
  );
}

/** Whether a node runs only when the test of an `if` holds, and the cut only when it does not. */
function isInOtherBranch(node: ts.Node, { first, unit }: Cut): boolean {
  return ancestorsOf(first, unit)
    .filter(ts.isIfStatement)
    .some(
      ({ thenStatement, elseStatement }) =>
        contains(thenStatement, node) && first.pos >= (elseStatement?.pos ?? Infinity),
    );
}

/** Whether the call has to declare a result again. Another `var` of its name may leave with another piece. */
export function declaresAtCall({ declared, outside, variable }: Crossing): boolean {
  return declared && (variable.kind === "var" || !outside.some(({ declares }) => declares));
}
