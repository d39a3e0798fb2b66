import { ts } from "ts-morph";
import { effectsOf, isGuard } from "../cohesion.js";
import { handsValueOn } from "../endings.js";
import { valueOf, type Jump } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { contains, ownNodesIn } from "../tree.js";
import { focusOf } from "./focus.js";
import { situationOf } from "./situations.js";
import { named, telling, topicOf, wordsOf, type Idea } from "./words.js";

/** Tests that only refuse: `validateOptions`, or `parseOptions` where they leave values behind. */
export function fromGuards(subject: CutSubject, piece: Piece): Idea[] {
  const { cut, outputs, ending } = piece;
  const guards = ownNodesIn(cut.nodes).filter(isGuard);
  const [first, second] = guards;
  const acts = effectsOf(subject, piece).some((effect) => !guards.some((guard) => contains(guard, effect)));
  if (!first || acts || ending.kind === "tail") return [];
  const noun = testedBy(subject, piece, guards);
  const refusals = guards.map(({ thenStatement }) => thenStatement.getText());
  if (!refusals.every((text) => /\bthrow\b|error|invalid|fail|must|required/i.test(text))) {
    return ending.kind === "flag" && effectsOf(subject, piece).length === 0 ? forVerdict(ending.jump, noun) : [];
  }
  if (outputs.length > 0) return named(["parse"], noun, ending.kind === "results-or-return" ? 2.5 : 5);
  if (second) return named([handsValueOn(ending) ? "check" : "validate"], noun, 2);
  const { words } = situationOf(first.expression);
  const isState = words.length > 1 || /(ed|ing|ive|able|id)$/.test(words[0] ?? "");
  if (ending.kind !== "results") return named(["check"], words, 4);
  return isState ? named(["throw", "if"], words, 4) : named(["validate"], [...noun, ...words], 4);
}

/** For tests that make their caller jump, by what the jump says. */
function forVerdict(jump: Jump, noun: readonly string[]): Idea[] {
  const answer = valueOf(jump)?.getText();
  if (answer === "false") return named(["passes"], [...noun, "check"], 3.5);
  return named(answer === "true" ? ["matches"] : ["should", "skip"], noun, 3.5);
}

/** The parameter that the most tests look at. */
export function testedBy(subject: CutSubject, { cut, inputs }: Piece, guards: readonly ts.IfStatement[]): string[] {
  const tested = focusOf(inputs, (use) => guards.some(({ expression }) => contains(expression, use)) && !isCalled(use));
  const words = wordsOf(tested?.variable.name);
  if (!tested) return [...topicOf(cut.first), ...(/\bthis\.params\b/.test(cut.first.getText()) ? ["params"] : [])];
  if (/^(params|args|input|options)$/.test(words.join(""))) return [...topicOf(cut.first), ...words];
  return telling(subject, words, tested.inside[0].node);
}

/** As `matches` is in `matches(key)` and in `matches[UP](key)`. */
function isCalled(node: ts.Node): boolean {
  const call = ts.findAncestor(node, ts.isCallExpression);
  return (
    call !== undefined &&
    call.arguments.length > 0 &&
    !ts.isPropertyAccessExpression(call.expression) &&
    contains(call.expression, node)
  );
}
