import { ts } from "ts-morph";
import { effectsOf } from "../cohesion.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isLoop, lastName, ownNodesIn } from "../tree.js";
import { isGeneric, isVerb, plural, wordsOf, type Idea } from "./words.js";

/** Calls that put something somewhere, and do not say what. */
const PLUMBING = /^(set[A-Z]\w*|\w+(Child|Listener|Sync))$/;

/** By the one call that is all that the piece does: `registerTools` where it is repeated, or `maybeRegisterTool`. */
export function fromAction(subject: CutSubject, piece: Piece): Idea[] {
  const { cut, outputs, ending } = piece;
  if (outputs.length > 0 || ending.kind !== "results") return [];
  const effects = effectsOf(subject, piece);
  const [callee = "", other] = new Set(effects.map((effect) => (ts.isCallExpression(effect) ? lastName(effect) : "")));
  const words = wordsOf(callee);
  if (other !== undefined || PLUMBING.test(callee) || !isVerb(words[0]) || isGeneric(words.slice(1))) return [];
  const nodes = ownNodesIn(cut.nodes);
  const isRepeated = nodes.some(isLoop) || new Set(effects.map((effect) => effect.getText())).size > 1;
  if (isRepeated) return words.length === 2 ? [{ words: plural(words), doubt: 2.5 }] : [];
  const isOptional = mayDoNothing(cut.last) && !nodes.some(ts.isThrowStatement);
  return isOptional ? [{ words: ["maybe", ...words.filter((word) => word !== "try")], doubt: 2.9 }] : [];
}

const mayDoNothing = (node: ts.Node): boolean =>
  ts.isIfStatement(node) && (!node.elseStatement || mayDoNothing(node.elseStatement));
