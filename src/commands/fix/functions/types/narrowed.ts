import { ts } from "ts-morph";
import { perSubject, type CutSubject } from "../subject.js";
import { isLogical, operatorOf } from "../tree.js";

/** The type of an expression where it stands, with all that the tests before it have found out. */
export const typeAt = perSubject(({ checker }: CutSubject, node: ts.Node): ts.Type => {
  // For `{ name }` the checker answers with the property's type, which is widened.
  const symbol =
    ts.isShorthandPropertyAssignment(node.parent) && checker.getShorthandAssignmentValueSymbol(node.parent);
  const type = checker.getTypeAtLocation(node);
  const declared = symbol ? checker.getTypeOfSymbol(symbol) : type;
  return checker.isTypeAssignableTo(type, declared) ? type : declared;
});

/** The type that the variable or property has before any test. */
export const declaredTypeAt = perSubject((subject: CutSubject, node: ts.Node): ts.Type => {
  const { checker } = subject;
  if (ts.isElementAccessExpression(node)) {
    const list = typeAt(subject, node.expression).getNonNullableType();
    const element = checker.isTupleType(list) ? undefined : (list.getNumberIndexType() ?? list.getStringIndexType());
    return element && !ts.isStringLiteral(node.argumentExpression) ? element : typeAt(subject, node);
  }
  const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
  const symbol = isShorthand
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return symbol ? checker.getTypeOfSymbol(symbol) : typeAt(subject, node);
});

export function isNarrower({ checker }: CutSubject, narrow: ts.Type, wide: ts.Type): boolean {
  if (narrow === wide || wide.flags & ts.TypeFlags.Any) return false;
  return checker.isTypeAssignableTo(narrow, wide) && !checker.isTypeAssignableTo(wide, narrow);
}

/** Whether a use might not compile if it had the wider type. */
export function needsNarrowing(subject: CutSubject, node: ts.Expression, wider: ts.Type): boolean {
  const { checker } = subject;
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent)) return needsNarrowing(subject, parent, wider);
  if (acceptsAnything(node)) return false;
  if (ts.isPropertyAccessExpression(parent)) {
    const owner = parent.questionDotToken ? wider.getNonNullableType() : wider;
    const property =
      owner === owner.getNonNullableType() &&
      checker.getPropertyOfType(checker.getApparentType(owner), parent.name.text);
    return (
      !property || (checker.getTypeOfSymbol(property) !== declaredTypeAt(subject, parent) && !acceptsAnything(parent))
    );
  }
  const expected = checker.getContextualType(node);
  return !expected || expected === typeAt(subject, node) || !checker.isTypeAssignableTo(wider, expected);
}

function acceptsAnything(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken;
  if (ts.isConditionalExpression(parent)) return parent.condition === node;
  if (isLogical(parent))
    return acceptsAnything(parent) || (operatorOf(parent) === "&&" && (parent as ts.BinaryExpression).left === node);
  const isCompared = /^[!=]==?$/.test(operatorOf(parent) ?? "");
  return isCompared || ts.isIfStatement(parent) || ts.isTypeOfExpression(parent) || ts.isTemplateSpan(parent);
}

/** Whether a type is `boolean`, once `null` and `undefined` are ruled out. */
export const isBoolean = (type: ts.Type): boolean => (type.getNonNullableType().flags & ts.TypeFlags.BooleanLike) !== 0;
