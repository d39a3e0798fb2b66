import { ts } from "ts-morph";
import { preceding } from "../flow/exits.js";
import { ancestorsOf, contains, isLogical, lastName, operatorOf, unitOf, unwrap } from "../tree.js";
import { isGeneric, isVague, nounOf, wordsOf } from "./words.js";

/** When some code runs: `tool call` for `part.type === "toolCall"`, `missing user` for `!user`. */
export interface Situation {
  words: string[];
  /** Whether the words are a constant's that the code compares with, which say far more than a variable's. */
  isLabel: boolean;
  /** Whether they speak of one of several alternatives, and so would mislead about the others. */
  isPartial?: boolean;
}

const UNKNOWN: Situation = { words: [], isLabel: false };

const OPPOSITES = new Map(
  Object.entries({
    success: "failure",
    ok: "failure",
    valid: "invalid",
    active: "inactive",
    enabled: "disabled",
    allowed: "disallowed",
    trusted: "untrusted",
    visible: "hidden",
    exists: "missing",
    done: "unfinished",
    complete: "incomplete",
  }),
);

/** A yes or a no, an escape, a sentence, an address or a version. */
const NO_LABEL = /^.(true|false).$|\\|( \S+){2}|\w\.[\w-]+\.[a-z]{2,3}\b|\d\.\d/;

/** The words of a `case` label, or of a constant that something is compared with. */
export function labelOf(expression: ts.Expression): string[] {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return NO_LABEL.test(node.getText()) ? [] : wordsOf(node.text).slice(-4);
  const isConstant =
    /(^|\.)[A-Z]/.test(node.getText()) && (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node));
  return isConstant ? wordsOf(lastName(node)).slice(-4) : [];
}

export function operandsOf(expression: ts.Expression): ts.Expression[] {
  const node = unwrap(expression);
  return ts.isBinaryExpression(node) && isLogical(node) ? [node.left, node.right].flatMap(operandsOf) : [node];
}

/** The situation in which a test holds. */
export function situationOf(test: ts.Expression): Situation {
  const operands = operandsOf(test);
  const alternatives = operands.filter((operand) => ancestorsOf(operand, test.parent).some(isChoice));
  const required = situationAmong(operands.filter((operand) => !alternatives.includes(operand)));
  if (required.isLabel || alternatives.length === 0) return required;
  const either = eitherOf(alternatives.map(comparedLabel));
  if (either.length > 0) return { words: either, isLabel: true };
  const isTelling = required.words.length > 1 && !/^(not|missing)$/.test(required.words[0] ?? "");
  return isTelling ? required : { ...situationAmong(operands), isPartial: true };
}

const isChoice = (node: ts.Node): boolean => operatorOf(node) === "||";

/** `add or remove tool`, for two labels that are short enough together. */
export function eitherOf(labels: readonly string[][]): string[] {
  const [first = [], second, third] = new Map(labels.map((label) => [label.join(), label])).values();
  if (!second || third || first.length === 0 || second.length === 0) return second ? [] : first;
  const own = first.filter((word) => !second.includes(word));
  return own.length === 0 ? first : own.length + second.length <= 4 ? [...own, "or", ...second] : [];
}

const isTechnical = (test: ts.Node): boolean => /^(typeof |Array\.isArray)/.test(test.getText());

function situationAmong(operands: readonly ts.Expression[]): Situation {
  // `typeof x === "object"` and `"code" in x` are mostly there to allow the test that matters.
  const [technical, telling] = [true, false].map((wanted) =>
    operands
      .filter((operand) => isTechnical(operand) === wanted)
      .sort((a, b) => Number(operatorOf(a) === "in") - Number(operatorOf(b) === "in"))
      .map(comparedLabel)
      .find((words) => words.length > 0),
  );
  if (telling) return { words: telling, isLabel: true };
  if (technical) return { words: technical, isLabel: operands.length <= 2 };
  const nouns = [...operands.filter((operand) => !negated(operand)), ...operands].map(
    (operand) => existing(operand) ?? stateOf(operand),
  );
  return {
    words: nouns.find((words) => !isGeneric(words)) ?? nouns.find((words) => !isVague(words)) ?? [],
    isLabel: false,
  };
}

/** The situation in which a `case` clause or a branch of an `if` runs. */
export function situationIn(body: ts.Node): Situation {
  const { parent } = body;
  if (ts.isCaseOrDefaultClause(body)) {
    const tested = body.parent.parent.expression;
    if (ts.isDefaultClause(body)) {
      const above = preceding(body);
      const other = { words: ["other", ...nounOf(tested).slice(-2)], isLabel: false };
      return above && ts.isCaseClause(above) && above.statements.length === 0 ? situationIn(above) : other;
    }
    const label = labelOf(body.expression);
    return label.length > 0 ? { words: labelled(label, tested), isLabel: true } : situationOf(body.expression);
  }
  if (ts.isCaseOrDefaultClause(parent)) return situationIn(parent);
  if (!ts.isIfStatement(parent) || parent.expression === body) return UNKNOWN;
  if (parent.thenStatement === body) return situationOf(parent.expression);
  const opposite = ts.isIfStatement(body) ? undefined : negated(unwrap(parent.expression));
  return opposite ? situationOf(opposite) : UNKNOWN;
}

/** The label of the nearest case or branch around a node that has one. */
export function labelAround(node: ts.Node): string[] {
  const bodies = ancestorsOf(node, unitOf(node)).filter((each) => !ts.isIfStatement(each) || contains(each, node));
  return bodies.map(situationIn).find(({ isLabel }) => isLabel)?.words ?? [];
}

/** `x` for `!x`, but not for `!!x`. */
function negated(node: ts.Expression): ts.Expression | undefined {
  if (!ts.isPrefixUnaryExpression(node) || node.operator !== ts.SyntaxKind.ExclamationToken) return undefined;
  return negated(node.operand) ? undefined : node.operand;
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
  // That `report.results` is a list says less than its name does.
  if (isTechnical(call) && call.arguments.some(ts.isPropertyAccessExpression)) return [];
  const called = wordsOf(lastName(call));
  return call.arguments.map(labelOf).find((words) => words.length > 0) ?? (called[0] === "is" ? called.slice(1) : []);
}

/** `existing lock file` for `existsSync(lockFile)`. */
function existing(node: ts.Expression): string[] | undefined {
  const [path] = ts.isCallExpression(node) && /^exists(Sync)?$/.test(lastName(node) ?? "") ? node.arguments : [];
  return path && ["existing", ...nounOf(path).slice(-2)];
}

function stateOf(node: ts.Expression): string[] {
  const own = nounOf(node);
  const noun = own.filter((word, index) => index > 0 || !/^(is|has|should|was|use|show)$/.test(word));
  const denied = negated(node);
  const opposite = denied && OPPOSITES.get(wordsOf(lastName(denied)).at(-1) ?? "");
  if (opposite) return [opposite, ...noun.slice(0, -1)];
  if (isVague(noun)) return [];
  if (denied && noun[0] === "no") return noun.slice(1);
  const isFlag = noun.length < own.length || /(ed|ive|ing)$/.test(noun.at(-1) ?? "");
  if (denied) return [isFlag ? "not" : "missing", ...noun];
  return ts.isBinaryExpression(node) ? comparedState(node, noun) : noun;
}

function comparedState(comparison: ts.BinaryExpression, noun: string[]): string[] {
  const value = comparison.right.getText();
  const isEqual = /^===?$/.test(operatorOf(comparison) ?? "");
  if (isEqual && /^(0|""|'')$/.test(value)) return ["empty", ...noun];
  if (isEqual && /^(undefined|null|-1)$/.test(value)) return ["missing", ...noun];
  // `a < b` says nothing about `a` as a whole.
  return /^(undefined|null|0|true|""|'')$/.test(value) ? noun : [];
}

/** A label of one word says more with what it labels: `user message` for `message.role === "user"`. */
function labelled(label: readonly string[], tested: ts.Expression): string[] {
  const last = taggedBy(tested).findLast(
    (word) => !/^(name|params|args|options|type|kind|value|data|current|this|code|def|definition|.{1,2})$/.test(word),
  );
  return label.length === 1 && last ? [...label, last] : [...label];
}

/** What is told apart by comparing an expression with labels: `message` for `message.role`. */
export function taggedBy(tested: ts.Expression): string[] {
  const node = unwrap(tested);
  const isTag = ts.isPropertyAccessExpression(node) && /^(role|name|status|op)$/.test(node.name.text);
  return nounOf(isTag ? node.expression : node);
}
