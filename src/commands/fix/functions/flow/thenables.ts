import { ts } from "ts-morph";
import { isTestFile } from "../../../../syntax/languages.js";
import { perSubject, type CutSubject } from "../subject.js";
import { firstValueOf, isAsync, isFunction, isLogical, operatorOf, ownNodesIn, unwrap } from "../tree.js";

/** How many variables and calls a value is followed through. */
const DEEPEST = 3;

/** The lookbehind is the start of a line, for a pattern that can have no flags. */
const DEFINES_THEN = /(?<!.)\s*(\w+ )*then(\s*[(<]|: (async|function|\())|\.then = /;

const OPEN: ts.TypeFlags =
  ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Instantiable | ts.TypeFlags.NonPrimitive;

/** Whether `await` might do more with the value than hand it on. An interface may leave `then` unsaid. */
export function mayBeThenable(subject: CutSubject, expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isAwaitExpression(node) || ts.isArrayLiteralExpression(node) || ts.isTemplateExpression(node)) return false;
  const types = typesOf(subject, node);
  if (types.some((type) => type.flags & OPEN || type.getProperty("then"))) return true;
  if (ts.isObjectLiteralExpression(node)) return false;
  // Where the compiler does not check them, types say only what a variable held first.
  if (!types.some((type) => mayHideThen(subject, type)))
    return !subject.isChecked && comesFromThenable(subject, node, 0);
  return hasOwnThenables(subject, undefined) || comesFromThenable(subject, node, 0);
}

function mayHideThen({ checker }: CutSubject, type: ts.Type): boolean {
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0 && !checker.isArrayLikeType(type);
}

function typesOf({ checker }: CutSubject, node: ts.Node): ts.Type[] {
  const type = checker.getTypeAtLocation(node);
  return type.isUnion() ? type.types : [type];
}

/** Whether the project gives a class or an object a `then`. */
const hasOwnThenables = perSubject(({ workspace }: CutSubject) =>
  workspace.scriptsMatching(DEFINES_THEN).some((file) => !isTestFile(file, 2)),
);

function comesFromThenable(subject: CutSubject, expression: ts.Expression, depth: number): boolean {
  const node = unwrap(expression);
  if (typesOf(subject, node).some((type) => type.getProperty("then"))) return true;
  if (ts.isConditionalExpression(node) || (ts.isBinaryExpression(node) && isLogical(node))) {
    const sides = ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse] : [node.left, node.right];
    return sides.some((side) => comesFromThenable(subject, side, depth));
  }
  if (ts.isCallExpression(node) && callsUnseenCode(subject, node)) return true;
  const sources = ts.isCallExpression(node) ? returnedBy(subject, node) : assignedTo(subject, node);
  return depth < DEEPEST && sources.some((source) => comesFromThenable(subject, source, depth + 1));
}

/** A callback, or a method of one of the project's interfaces, that gives an object. */
function callsUnseenCode(subject: CutSubject, call: ts.CallExpression): boolean {
  const callee = subject.checker.getResolvedSignature(call)?.declaration;
  const isUnseen = callee !== undefined && !isFunction(callee) && !callee.getSourceFile().isDeclarationFile;
  return isUnseen && typesOf(subject, call).some((type) => mayHideThen(subject, type));
}

function returnedBy({ checker }: CutSubject, call: ts.CallExpression): ts.Expression[] {
  const callee = checker.getResolvedSignature(call)?.declaration;
  const body = callee && isFunction(callee) && !isAsync(callee) ? callee.body : undefined;
  if (!body || !ts.isBlock(body)) return body ? [body] : [];
  return ownNodesIn([body]).flatMap((each) => (ts.isReturnStatement(each) ? (each.expression ?? []) : []));
}

function assignedTo({ checker, uses }: CutSubject, node: ts.Expression): ts.Expression[] {
  const declaration = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
  const first = declaration && firstValueOf(declaration);
  const later = (uses.find((use) => use.node === node)?.variable.uses ?? []).flatMap(({ node: { parent }, writes }) =>
    writes && ts.isBinaryExpression(parent) && /^(\|\||\?\?)?=$/.test(operatorOf(parent) ?? "") ? [parent.right] : [],
  );
  return first ? [first, ...later] : later;
}
