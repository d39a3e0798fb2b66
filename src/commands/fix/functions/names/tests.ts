import { ts } from "ts-morph";
import { isLogical, lastName, operatorOf, unwrap } from "../tree.js";
import { isVague, nounOf, wordsOf } from "./words.js";

/** The words of a `case` label, or of a constant that something is compared with. */
export function labelOf(expression: ts.Expression): string[] {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return wordsOf(node.text).slice(-4);
  const isConstant =
    /(^|\.)[A-Z]/.test(node.getText()) && (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node));
  return isConstant ? wordsOf(lastName(node)).slice(-4) : [];
}

export function operandsOf(expression: ts.Expression): ts.Expression[] {
  const node = unwrap(expression);
  return ts.isBinaryExpression(node) && isLogical(node) ? [node.left, node.right].flatMap(operandsOf) : [node];
}

/** The situation in which a test holds: `tool call` for `part.type === "toolCall"`, `missing user` for `!user`. */
export function situationOf(test: ts.Expression): { words: string[]; isLabel: boolean } {
  const operands = operandsOf(test);
  const label = operands.map(comparedLabel).find((words) => words.length > 0);
  if (label) return { words: label, isLabel: true };
  const positive = operands.filter((operand) => !ts.isPrefixUnaryExpression(operand));
  const nouns = [...positive, ...operands].map(stateOf);
  return { words: nouns.find((words) => !isVague(words)) ?? [], isLabel: false };
}

function comparedLabel(node: ts.Expression): string[] {
  if (ts.isCallExpression(node)) return labelOfCall(node);
  if (!ts.isBinaryExpression(node)) return [];
  if (operatorOf(node) === "in") return labelOf(node.left);
  if (operatorOf(node) === "!==" && ts.isTypeOfExpression(node.left) && !node.right.getText().includes("undefined")) {
    return ["non", ...labelled(labelOf(node.right), node.left)];
  }
  if (!/^(===?|instanceof)$/.test(operatorOf(node) ?? "")) return [];
  const label = [node.right, node.left].map(labelOf).find((words) => words.length > 0) ?? [];
  if (label.length === 0 || label[0] === "undefined") return [];
  return operatorOf(node) === "instanceof" ? label : labelled(label, node.left);
}

/** `escape` for `matches(key, "escape")`, `keys[ESCAPE](key)` and `isEscape(key)`. */
function labelOfCall(call: ts.CallExpression): string[] {
  if (ts.isElementAccessExpression(call.expression)) return labelOf(call.expression.argumentExpression);
  const called = wordsOf(lastName(call));
  return call.arguments.map(labelOf).find((words) => words.length > 0) ?? (called[0] === "is" ? called.slice(1) : []);
}

function stateOf(node: ts.Expression): string[] {
  const noun = nounOf(node)
    .filter((word, index) => index > 0 || !/^(is|has|should|was|use)$/.test(word))
    .slice(-3);
  const isFlag =
    /^(is|has|should|was)$/.test(nounOf(node)[0] ?? "") || /(ed|ive|ing|ok|success|valid)$/.test(noun.at(-1) ?? "");
  if (isVague(noun)) return [];
  if (ts.isPrefixUnaryExpression(node)) return [isFlag ? "not" : "missing", ...noun];
  const compared = ts.isBinaryExpression(node) && /^===?$/.test(operatorOf(node) ?? "") ? node.right.getText() : "";
  if (/^(0|""|'')$/.test(compared)) return ["empty", ...noun];
  return /^(undefined|null)$/.test(compared) ? ["missing", ...noun] : noun;
}

/** A label of one word says more with what it labels: `user message` for `message.role === "user"`. */
export function labelled(label: readonly string[], tested: ts.Expression): string[] {
  const node = unwrap(tested);
  const noun = nounOf(
    ts.isPropertyAccessExpression(node) && /^(role|name|status|action|op)$/.test(node.name.text)
      ? node.expression
      : node,
  );
  const last = noun.slice(-1).filter((word) => !isVague([word]) && !/^(name|params|args|options)$/.test(word));
  return label.length === 1 ? [...label, ...last] : [...label];
}
