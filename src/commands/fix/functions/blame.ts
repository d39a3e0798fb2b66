import { ts } from "ts-morph";
import { thinExecute } from "../../../rules/thin-execute.js";
import type { Span } from "../../../syntax/facts.js";
import type { Rejection } from "../refactoring.js";
import type { Diagnostic } from "../workspace/diagnostics.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Home } from "./homes.js";
import type { Piece } from "./piece.js";
import { contains, isFunction, nodesIn } from "./tree.js";
import type { WrittenStep } from "./write/step.js";

/** Tells the pieces that would be rejected for the same reason as a plan of these steps was. */
export function faultOf(
  rejection: Rejection,
  steps: readonly WrittenStep[],
  file: string,
  edited: Workspace,
): (piece: Piece) => boolean {
  const homes = homesAtFault(rejection, file);
  const livesThere = ({ home }: Piece): boolean => homes.includes(home.kind);
  if (steps.some(({ piece }) => livesThere(piece))) return livesThere;
  const blamed = blamedFor(rejection.diagnostics, steps, file, edited.parse(file));
  return (piece) => blamed.some((step) => resembles(piece, step.piece));
}

/** A piece that stays inside a long handler adds to its statements. Only a new method shows in other files. */
function homesAtFault({ findings = [], diagnostics }: Rejection, file: string): Home["kind"][] {
  if (findings.some(({ rule }) => rule === thinExecute.name)) return ["closure", "local"];
  return diagnostics.some((each) => each.file !== file) ? ["method"] : [];
}

/** The steps that caused some diagnostics: the one that holds each, or else the one that was called last before it. */
function blamedFor(
  diagnostics: readonly Diagnostic[],
  steps: readonly WrittenStep[],
  file: string,
  edited: ts.SourceFile,
): WrittenStep[] {
  const mentions = nodesIn([edited])
    .filter(ts.isMemberName)
    .filter(({ text }) => steps.some(({ name }) => name.text === text));
  const culpritOf = ({ start }: Diagnostic): string | undefined => {
    const earlier = mentions.filter(({ parent, pos }) => pos <= start && !isFunction(parent));
    const holder = mentions.find(({ parent }) => isFunction(parent) && parent.pos <= start && start < parent.end);
    return (holder ? (earlier.findLast((call) => contains(holder.parent, call)) ?? holder) : earlier.at(-1))?.text;
  };
  const names = new Set(diagnostics.filter((each) => each.file === file).map(culpritOf));
  const blamed = steps.filter(({ name }) => names.has(name.text));
  return blamed.length > 0 ? blamed : [...steps];
}

/** Whether two pieces are so much the same code that what is wrong with one is likely wrong with the other. */
function resembles({ cut: a }: Piece, { cut: b }: Piece): boolean {
  const lengthOf = ([start, end]: Span): number => end - start;
  const shared = lengthOf([Math.max(a.span[0], b.span[0]), Math.min(a.span[1], b.span[1])]);
  return a.first.parent === b.first.parent && shared > 0.7 * Math.max(lengthOf(a.span), lengthOf(b.span));
}
