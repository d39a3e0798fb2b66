import { ts } from "ts-morph";
import { isCondition, markupShownBy, outermost, showsMarkup } from "../cuts/expressions.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { lastName, operatorOf } from "../tree.js";
import { forValue } from "./results.js";
import { doubted, nounOf, singular, topicOf, typeNameOf, withoutVerb, wordsOf, type Idea } from "./words.js";

/** A value is named after the variable, property or parameter that takes it, or after its type. */
export function fromDestination(subject: CutSubject, piece: Piece): Idea[] {
  const node = piece.cut.first as ts.Expression;
  if (isCondition(node) || markupShownBy(node)) return [];
  const name = destinationOf(subject, outermost(node));
  const byName = name === undefined ? [] : forValue(subject, piece, name, node);
  const typeName = typeNameOf(subject.checker.getContextualType(node));
  const byType = typeName.length > 0 ? forValue(subject, piece, typeName.join(" "), node) : [];
  const isFuller = wordsOf(name).length === 1 && typeName.length > 1 && typeName.includes(wordsOf(name)[0] ?? "");
  const ideas = [...byName, ...byType.map((idea) => doubted(idea, isFuller ? -0.1 : 1.5))];
  const all = [...ideas, ...forValue(subject, piece, "result", node).map((idea) => doubted(idea, 3))];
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
  const callee = wordsOf(lastName(call));
  // The options of `filterFilesWithReport` are the filter's, and not the report's.
  const about = callee.includes("with") ? callee.slice(0, 1) : withoutVerb(callee).slice(-2);
  return parameter && [...about, ...wordsOf(parameter)].join(" ");
}
