import { ts } from "ts-morph";
import { isCondition } from "../cuts/expressions.js";
import { unblocked } from "../flow/certainty.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isLoop, lastName, nameOf, nodesIn, operatorOf, unitOf, unwrap } from "../tree.js";
import { focusOf } from "./focus.js";
import { labelOf, operandsOf, situationOf } from "./situations.js";
import { isGeneric, isVague, isVerb, named, telling, topicOf, wordsOf, type Idea } from "./words.js";

/** A condition is named after what follows from it, or else after what it looks at. */
export function fromCondition(subject: CutSubject, { cut, inputs }: Piece): Idea[] {
  const test = cut.first as ts.Expression;
  if (!isCondition(test)) return [];
  const tested = focusOf(inputs)?.inside[0].node;
  const noun = tested ? telling(subject, wordsOf(tested.text), tested) : topicOf(test);
  const alternatives = operatorOf(unwrap(test)) === "||" ? operandsOf(test) : [];
  return [
    ...fromConsequence(test.parent, noun),
    ...forState(test, alternatives, noun),
    ...named(["is"], sharedBy(operandsOf(test)), 3.2),
    ...named(["have", "different"], comparedIn(alternatives), 2),
    { words: ["matches", ...noun], doubt: 8 },
  ];
}

/** `isToolMessage`, or `hasOutput`. One of several alternatives says little of the whole. */
function forState(test: ts.Expression, alternatives: readonly ts.Expression[], noun: readonly string[]): Idea[] {
  const { words, isLabel } = situationOf(test);
  const labels = alternatives.filter((each) => ts.isBinaryExpression(each) && labelOf(each.right).length > 0);
  const verb = isLabel || /^(missing|not|empty)$/.test(words[0] ?? "") ? "is" : "has";
  const doubt = labels.length > 1 ? 8 : isLabel && alternatives.length === 0 ? 4 : 6.5;
  return named([verb], isLabel && words.length === 1 ? [...words, ...noun.slice(-1)] : words, doubt);
}

/** The words that the constants of all the operands have: `kitty` for `KITTY_ID || term === "kitty"`. */
function sharedBy(operands: readonly ts.Expression[]): string[] {
  if (operands.length < 2) return [];
  const constants = operands.map((operand) =>
    nodesIn([operand])
      .filter(isConstant)
      .map((node) => node.text),
  );
  if (constants.every(([text = "x"]) => /^\s+$/.test(text))) return ["whitespace"];
  const [first = [], ...others] = constants.map((texts) => texts.flatMap(wordsOf));
  return [...new Set(first)].filter((word) => !isVague([word]) && others.every((words) => words.includes(word)));
}

/** `size`, where each operand is like `a.size.width !== b.size.width`, or `fields`. */
function comparedIn(operands: readonly ts.Expression[]): string[] {
  const parts = operands.map(
    (operand) => /^\w+((\??\.\w+)+) !== \w+\1$/.exec(operand.getText().replace(/\s+/g, " "))?.[1],
  );
  if (parts.includes(undefined)) return [];
  const [owner, other] = new Set(parts.map((part) => /\w+/.exec(part ?? "")?.[0]));
  return other === undefined ? wordsOf(owner) : ["fields"];
}

function isConstant(node: ts.Node): node is ts.StringLiteralLike | ts.Identifier {
  return ts.isStringLiteralLike(node) || (ts.isIdentifier(node) && /^[A-Z][A-Z\d_]+$/.test(node.text));
}

function fromConsequence(holder: ts.Node, noun: readonly string[]): Idea[] {
  if (isLoop(holder)) return [{ words: ["should", "continue", ...topicOf(holder)], doubt: 5 }];
  const statements = ts.isIfStatement(holder) ? unblocked([holder.thenStatement]) : [];
  const last = statements.at(-1);
  if (!last) return [];
  if (ts.isThrowStatement(last)) return [{ words: ["is", "invalid", ...noun], doubt: 3 }];
  const ofJump = statements.length === 1 ? forJump(last, noun) : [];
  if (ofJump.length > 0) return ofJump;
  const actions = nodesIn(statements)
    .filter(ts.isCallExpression)
    .filter((call) => lastName(call) !== nameOf(unitOf(holder) ?? holder))
    .map((call) => wordsOf(lastName(call)));
  const action = actions.find((words) => words.length > 1 && isVerb(words[0]) && !isPlumbing(words));
  // One of many calls does not say what the test is for.
  const doubt = actions.length > 4 ? 7 : statements.length > 2 ? 5 : 3.5;
  return action ? [{ words: ["should", ...action.slice(0, 4)], doubt }] : [];
}

/** `getUser` and `addItem` say nothing of why they are called. */
const isPlumbing = (words: readonly string[]): boolean => words[0] === "get" || isGeneric(words.slice(1));

function forJump(statement: ts.Node, noun: readonly string[]): Idea[] {
  const label = ts.isReturnStatement(statement) && statement.expression ? labelOf(statement.expression) : [];
  if (label.length > 0) return [{ words: ["is", ...label, ...noun], doubt: 2 }];
  if (ts.isBreakStatement(statement)) return [{ words: ["should", "stop", "at", ...noun], doubt: 3 }];
  const skips = ts.isContinueStatement(statement) || /^return( (null|undefined))?;?$/.test(statement.getText());
  return skips ? [{ words: ["should", "skip", ...noun], doubt: 3 }] : [];
}
