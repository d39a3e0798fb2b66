import { ts } from "ts-morph";
import { isCondition, isMarkup, outermost, showsMarkup } from "../cuts/expressions.js";
import { unblocked } from "../flow/certainty.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { lastName, nodesIn, operatorOf, unwrap } from "../tree.js";
import { forValue } from "./results.js";
import { labelOf, operandsOf, situationOf } from "./situations.js";
import {
  isGeneric,
  isVague,
  isVerb,
  nounOf,
  singular,
  telling,
  topicOf,
  typeNameOf,
  withoutVerb,
  wordsOf,
  type Idea,
} from "./words.js";

/** A condition is named after what follows from it, or else after what it looks at. */
export function fromCondition(subject: CutSubject, { cut, inputs }: Piece): Idea[] {
  const test = cut.first as ts.Expression;
  if (!isCondition(test)) return [];
  const tested = inputs.toSorted((a, b) => b.inside.length - a.inside.length)[0]?.inside[0].node;
  const noun = tested ? telling(subject, wordsOf(tested.text), tested) : topicOf(test);
  const { words, isLabel } = situationOf(test);
  const isChoice = operatorOf(unwrap(test)) === "||";
  const labels = operandsOf(test).filter(
    (operand) => ts.isBinaryExpression(operand) && labelOf(operand.right).length > 0,
  );
  const isAbsence = /^(missing|not|empty)$/.test(words[0] ?? "");
  const state = [
    isLabel || isAbsence ? "is" : "has",
    ...words,
    ...(isLabel && words.length === 1 ? noun.slice(-1) : []),
  ];
  return [
    ...fromConsequence(test.parent, noun),
    ...(words.length > 0
      ? [{ words: state, doubt: isChoice && labels.length > 1 ? 8 : isLabel && !isChoice ? 4 : 6.5 }]
      : []),
    { words: ["matches", ...noun], doubt: 8 },
  ];
}

function fromConsequence(holder: ts.Node, noun: readonly string[]): Idea[] {
  if (ts.isIterationStatement(holder, false)) return [{ words: ["should", "continue", ...topicOf(holder)], doubt: 5 }];
  const statements = ts.isIfStatement(holder) ? unblocked([holder.thenStatement]) : [];
  const last = statements.at(-1);
  if (!last) return [];
  if (ts.isThrowStatement(last)) return [{ words: ["is", "invalid", ...noun], doubt: 3 }];
  const ofJump = statements.length === 1 ? forJump(last, noun) : [];
  if (ofJump.length > 0) return ofJump;
  const actions = nodesIn(statements)
    .filter(ts.isCallExpression)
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

/** JSX is named after the condition under which it is shown, or after its main component. */
export function fromMarkup(_: CutSubject, { cut: { first } }: Piece): Idea[] {
  const elements = nodesIn([first]).filter((node) => ts.isJsxOpeningLikeElement(node));
  if (!showsMarkup(first)) return [];
  const test = testThatShows(first);
  const situation = test ? situationOf(shownIn(first, test) ?? test).words.filter((word) => word !== "show") : [];
  const components = [...new Set(elements.map(({ tagName }) => tagName.getText()))].filter(
    (tag) => /^[A-Z]/.test(tag) && !/^(Box|Text|View|Fragment|React\.\w+)$/.test(tag),
  );
  const shown = nodesIn([first])
    .filter(ts.isJsxExpression)
    .flatMap(({ expression, parent }) =>
      expression && !ts.isJsxAttribute(parent) ? [withoutVerb(nounOf(expression))] : [],
    );
  // One part does not speak for many.
  const crowd = Math.max(0, elements.length - 6) / 2;
  const title = elements[0]?.attributes.properties.find(({ name }) => /^(title|label)$/.test(name?.getText() ?? ""));
  const titled = title && ts.isJsxAttribute(title) && title.initializer && ts.isStringLiteral(title.initializer);
  return [
    { words: wordsOf(captionOf(first)).slice(0, 4), doubt: 0.5 },
    { words: titled ? wordsOf(title.initializer.text).slice(0, 4) : [], doubt: 1.5 },
    { words: situation, doubt: situation.length > 1 ? 2.5 : 3 },
    { words: wordsOf(components[0]), doubt: components.length === 1 && elements.length <= 3 ? 2 : 4.5 + crowd },
    { words: shown.find((words) => !isVague(words)) ?? [], doubt: 5 + crowd },
    { words: [...topicOf(first), "content"], doubt: 7 },
  ].flatMap(({ words, doubt }) => (words.length > 0 ? [{ words: ["render", ...words], doubt }] : []));
}

/** `summary` in `isOpen && summary && <p>{summary}</p>`. */
function shownIn(markup: ts.Node, test: ts.Expression): ts.Expression | undefined {
  const children = nodesIn([markup]).filter((node) => ts.isJsxExpression(node) && !ts.isJsxAttribute(node.parent));
  return operandsOf(test).find((operand) => children.some((child) => child.getText() === `{${operand.getText()}}`));
}

/** `open` in `open && <Menu />` and in `open ? <Menu /> : null`. */
function testThatShows(node: ts.Node): ts.Expression | undefined {
  const holder = isMarkup(node) ? outermost(node).parent : node;
  const test = ts.isConditionalExpression(holder)
    ? holder.whenFalse !== outermost(node) && holder.condition
    : ts.isBinaryExpression(holder) && holder.left;
  return test && test.end <= node.end && test !== node ? test : undefined;
}

/** The first words of the comment in braces that stands before a child of an element. */
function captionOf(node: ts.Node): string {
  const child = ts.isJsxExpression(node.parent) ? node.parent : node;
  const siblings: readonly ts.Node[] =
    ts.isJsxElement(child.parent) || ts.isJsxFragment(child.parent) ? child.parent.children : [];
  const before = siblings.slice(0, siblings.indexOf(child)).findLast((each) => !ts.isJsxText(each));
  return (
    /^\{\/\* *(?:render |show |display )?(?:the )?([\w -]{3,30}?) *(\*\/|[(:,/.])/i.exec(
      before?.getText() ?? "",
    )?.[1] ?? ""
  );
}

/** A value is named after the variable, property or parameter that takes it, or after its type. */
export function fromDestination(subject: CutSubject, piece: Piece): Idea[] {
  const node = piece.cut.first as ts.Expression;
  if (isCondition(node)) return [];
  const name = destinationOf(subject, outermost(node));
  const byName = name === undefined ? [] : forValue(subject, piece, name, node);
  const typeName = typeNameOf(subject.checker.getContextualType(node));
  const byType = typeName.length > 0 ? forValue(subject, piece, typeName.join(" "), node) : [];
  const isFuller = wordsOf(name).length === 1 && typeName.length > 1 && typeName.includes(wordsOf(name)[0] ?? "");
  const ideas = [...byName, ...byType.map(({ words, doubt }) => ({ words, doubt: doubt + (isFuller ? -0.1 : 1.5) }))];
  const all = [
    ...ideas,
    ...forValue(subject, piece, "result", node).map(({ words, doubt }) => ({ words, doubt: doubt + 3 })),
  ];
  return showsMarkup(node) ? all.map(({ words, doubt }) => ({ words: ["render", ...words.slice(1)], doubt })) : all;
}

function destinationOf({ checker }: CutSubject, node: ts.Node): string | undefined {
  const { parent } = node;
  const holder = ts.isJsxExpression(parent) ? parent.parent : parent;
  if (ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder) || ts.isJsxAttribute(holder)) {
    return nameOfHolder(holder);
  }
  if (ts.isBinaryExpression(parent) && operatorOf(parent) === "=") return lastName(parent.left);
  if (ts.isThrowStatement(parent)) return [...topicOf(node), "error"].join(" ");
  return ts.isCallExpression(parent) || ts.isNewExpression(parent) ? argumentName(checker, parent, node) : undefined;
}

/** One word says more with the object that it is in: `fileSystemRead`. */
function nameOfHolder(holder: ts.VariableDeclaration | ts.PropertyAssignment | ts.JsxAttribute): string | undefined {
  const { name, parent } = holder;
  if (!ts.isIdentifier(name) && !ts.isStringLiteral(name)) return undefined;
  const isShort = ts.isPropertyAssignment(holder) && wordsOf(name.text).length === 1;
  return isShort && ts.isPropertyAssignment(parent.parent) ? `${parent.parent.name.getText()} ${name.text}` : name.text;
}

function argumentName(
  checker: ts.TypeChecker,
  call: ts.CallExpression | ts.NewExpression,
  argument: ts.Node,
): string | undefined {
  if (/^(push|add|unshift)$/.test(lastName(call) ?? "")) return singular(nounOf(call)).join(" ");
  const index = call.arguments?.findIndex((each) => each === argument) ?? -1;
  const parameter = checker.getResolvedSignature(call)?.parameters[index]?.name;
  return parameter && [...withoutVerb(wordsOf(lastName(call))).slice(-2), ...wordsOf(parameter)].join(" ");
}
