import { ts } from "ts-morph";
import { isMarkup, markupShownBy, outermost, showsMarkup } from "../cuts/expressions.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { nodesIn } from "../tree.js";
import { isFlag } from "./results.js";
import { operandsOf, situationOf } from "./situations.js";
import { isVague, named, nounOf, topicOf, withoutVerb, wordsOf, type Idea } from "./words.js";

/** JSX is named after what it shows, or after the condition under which it is shown. */
export function fromMarkup(_: CutSubject, { cut: { first } }: Piece): Idea[] {
  if (!showsMarkup(first)) return [];
  const test = testThatShows(first);
  const situation = test ? situationOf(shownIn(first, test) ?? test).words.filter((word) => word !== "show") : [];
  return [
    ...forContent(["render"], first),
    ...named(["render"], situation, situation.length > 1 ? 2.5 : 3),
    ...named(["render"], [...topicOf(first), "content"], 7),
  ];
}

/** The test before some JSX is named after what that shows. */
export function fromShown(subject: CutSubject, { cut: { first } }: Piece): Idea[] {
  const isQuestion = markupShownBy(first) && isFlag(subject, first);
  return isQuestion ? forContent(["should", "show"], outermost(first).parent) : [];
}

/** By its caption, its title, its main component or the first value in it. */
function forContent(verb: readonly string[], markup: ts.Node): Idea[] {
  const elements = nodesIn([markup]).filter((node) => ts.isJsxOpeningLikeElement(node));
  const components = [...new Set(elements.map(({ tagName }) => tagName.getText()))].filter(
    (tag) => /^[A-Z]/.test(tag) && !/^(Box|Text|View|Fragment|React\.\w+)$|Provider$/.test(tag),
  );
  const shown = nodesIn([markup])
    .filter(ts.isJsxExpression)
    .flatMap(({ expression, parent }) =>
      expression && !ts.isJsxAttribute(parent) ? [withoutVerb(nounOf(expression))] : [],
    );
  // One part does not speak for many.
  const crowd = Math.max(0, elements.length - 6) / 2;
  const isMain = components.length === 1 && elements.length <= 3;
  return [
    ...named(verb, wordsOf(captionOf(markup)).slice(0, 4), 0.5),
    ...named(verb, wordsOf(titleOf(elements[0])).slice(0, 4), 1.5),
    ...named(verb, wordsOf(components[0]), isMain ? 2 : 4.5 + crowd),
    ...named(verb, shown.find((words) => !isVague(words)) ?? [], 5 + crowd),
  ];
}

function titleOf(element: ts.JsxOpeningLikeElement | undefined): string | undefined {
  const title = element?.attributes.properties.find(({ name }) => /^(title|label)$/.test(name?.getText() ?? ""));
  const value = title && ts.isJsxAttribute(title) ? title.initializer : undefined;
  return value && ts.isStringLiteral(value) ? value.text : undefined;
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
