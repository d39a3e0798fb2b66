import type { Span } from "../../../../syntax/facts.js";
import type { Measure } from "../measure.js";
import type { CutSubject } from "../subject.js";
import { contains, endOf, nodesIn, overlap, unitOf } from "../tree.js";
import { bareBranches, chainEnds } from "./branches.js";
import type { Cut, CutKind, Stretch } from "./cut.js";
import { conditions, markup, markupTests, values } from "./expressions.js";
import { runs } from "./runs.js";

const KINDS: readonly CutKind[] = [runs, bareBranches, chainEnds, conditions, values, markup, markupTests];

/** Every cut that would take something off the measure, whether or not it can be made. */
export function findCuts(subject: CutSubject, measure: Measure): Cut[] {
  const [start, end] = subject.extent;
  const nodes = nodesIn([subject.node], (node) => measure.hasMarksIn([node.pos, node.end]));
  return nodes
    .filter((node) => overlap(subject.extent, [node.pos, node.end]) && measure.hasMarksIn([node.pos, node.end]))
    .flatMap((node) => KINDS.flatMap((kind) => kind.stretchesOf(node).flatMap((stretch) => cutOf(kind, stretch) ?? [])))
    .filter(({ span }) => start <= span[0] && span[1] <= end && measure.hasMarksIn(span));
}

function cutOf(kind: CutKind, stretch: Stretch): Cut | undefined {
  const first = stretch.nodes[0];
  const last = stretch.nodes.at(-1);
  const unit = first && unitOf(first);
  if (!first || !last || !unit) return undefined;
  if ("parameters" in unit && unit.parameters.some((parameter) => contains(parameter, first))) return undefined;
  const span: Span = [first.getStart(), endOf(last)];
  return { ...stretch, kind, first, last, unit, span };
}
