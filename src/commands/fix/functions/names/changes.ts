import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { effectsOf } from "../cohesion.js";
import { isWholeBlock } from "../cuts/runs.js";
import { isChanged } from "../flow/state.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { contains, isLoop, nodesIn } from "../tree.js";
import { listOf } from "./places.js";
import { situationOf } from "./situations.js";
import { isVague, named, nounOf, wordsOf, type Idea } from "./words.js";

/** By the object or list that the piece fills, and what it fills it from. */
export function fromChanges(subject: CutSubject, piece: Piece): Idea[] {
  const [uses = [], others = []] = changesIn(piece);
  const [target] = uses;
  if (!target || others.length === uses.length) return [];
  const doubt = others.length > 0 || piece.ending.kind !== "results" ? 7 : 2.8 + spreadOf(subject, piece, uses);
  return forChange(target, uses, sourceOf(piece), doubt);
}

function forChange(target: ts.Expression, uses: readonly ts.Node[], source: string[], doubt: number): Idea[] {
  const members = new Set(uses.map(({ parent }) => (ts.isPropertyAccessExpression(parent) ? parent.name.text : "")));
  const [member = ""] = members;
  const noun = nounOf(target).slice(-2);
  if (/^(push|add|set|unshift)$/.test(member))
    return forAdding(member === "push" ? "append" : "add", source, noun, doubt);
  if (/^(delete|splice|pop|shift|clear|sort|reverse|fill)$/.test(member)) {
    return named([member === "delete" ? "remove" : "update"], source.length > 0 ? source : noun, doubt + 2);
  }
  if (members.size === 1 && !isVague(wordsOf(member))) return named(["apply"], wordsOf(member), doubt);
  return source.length > 0
    ? named(["apply"], source, doubt + 1)
    : named(["update"], isVague(noun) ? [] : noun, doubt + 1);
}

/** For what else the piece does. */
function spreadOf(subject: CutSubject, piece: Piece, changes: readonly ts.Node[]): number {
  const others = effectsOf(subject, piece).filter((effect) => !changes.some((change) => contains(effect, change)));
  return Math.min(4, others.length * 1.5) + piece.outputs.length * 2;
}

/** The uses of each parameter and field whose content the piece changes, the most changed first. */
function changesIn({ cut, inputs }: Piece): ts.Expression[][] {
  const fields = nodesIn(cut.nodes)
    .filter(ts.isPropertyAccessExpression)
    .filter(({ expression }) => expression.kind === ts.SyntaxKind.ThisKeyword);
  const changed = [...inputs.flatMap(({ inside }) => inside.map(({ node }) => node)), ...fields].filter(isChanged);
  return [...groupBy(changed, (node) => node.getText()).values()].sort((a, b) => b.length - a.length);
}

function forAdding(verb: string, source: readonly string[], target: readonly string[], doubt: number): Idea[] {
  const isPlural = (words: readonly string[]): boolean => !isVague(words) && (words.at(-1) ?? "").endsWith("s");
  const list = isPlural(target) ? target : [];
  if (source.length === 0) return named([verb], list, doubt + 1.5);
  return named([verb], isPlural(source) ? source : [...source, ...list.slice(-1)], doubt + (list.length > 0 ? 0 : 1));
}

/** What the `if` that the piece is the body of, or the piece's only `if` or loop, is about. */
function sourceOf({ cut: { nodes, first, span } }: Piece): string[] {
  const holder = first.parent.parent;
  if (isWholeBlock(nodes) && ts.isIfStatement(holder) && holder.thenStatement === first.parent)
    return situationOf(holder.expression).words;
  const [main, other] = nodes.filter((node) => ts.isIfStatement(node) || isLoop(node));
  if (!main || other || main.getWidth() < (span[1] - span[0]) / 2) return [];
  if (ts.isIfStatement(main)) return main.elseStatement ? [] : situationOf(main.expression).words;
  return isVague(listOf(main)) ? [] : listOf(main).slice(-2);
}
