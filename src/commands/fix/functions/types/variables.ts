import { ts } from "ts-morph";
import type { Cut } from "../cuts/cut.js";
import type { Crossing } from "../flow/crossings.js";
import { isChanged } from "../flow/state.js";
import type { Use } from "../flow/variables.js";
import { isNarrowedOnEntry } from "../hazards/narrowing.js";
import type { CutSubject } from "../subject.js";
import { contains, isAssignmentOperator } from "../tree.js";
import { isNarrower, needsNarrowing, typeAt } from "./narrowed.js";

const isAny = (type: ts.Type): boolean => (type.flags & ts.TypeFlags.Any) !== 0;

/** For `let x;` and `[]`, the compiler works the type out from what is assigned. The last read has seen all of that. */
export function declaredTypeOf(subject: CutSubject, { variable }: Crossing): ts.Type {
  const { checker } = subject;
  const declared = checker.getTypeOfSymbol(variable.symbol);
  const isEvolving = (type: ts.Type): boolean =>
    isAny(type) || (checker.isArrayType(type) && isAny(type.getNumberIndexType() ?? type));
  if (!isEvolving(declared) || (variable.declaration as Partial<ts.VariableDeclaration>).type) return declared;
  const seen = variable.uses
    .filter(({ reads }) => reads)
    .map(({ node }) => checker.getBaseTypeOfLiteralType(typeAt(subject, node)))
    .filter((type) => !isEvolving(type));
  return seen.find((type) => seen.every((other) => checker.isTypeAssignableTo(other, type))) ?? declared;
}

/** The types that a parameter could have, the best first. */
export function inputTypesOf(subject: CutSubject, crossing: Crossing): ts.Type[] {
  const { checker } = subject;
  const { variable, inside } = crossing;
  // The compiler learns what `[]` holds from the pushes in one function.
  if (isEmptyList(crossing) && inside.some(({ node }) => isChanged(node)))
    return [checker.getTypeOfSymbol(variable.symbol)];
  const declared = declaredTypeOf(subject, crossing);
  if (isUnknownByMistake(subject, crossing)) return [checker.getAnyType()];
  const plainer = primitiveFor(subject, crossing, declared) ?? expectedFor(subject, crossing, declared);
  if (plainer) return [plainer, declared];
  const entry = inside[0].reads ? typeAt(subject, inside[0].node) : declared;
  const isWritten = inside.some(({ writes }) => writes);
  if (isAny(declared) && !isWritten) return [entry, declared];
  const narrow = isWritten ? checker.getBaseTypeOfLiteralType(entry) : entry;
  if (!isNarrower(subject, entry, declared) || !inside.every((use) => fits(subject, use, narrow))) return [declared];
  const reads = inside.filter(({ reads }) => reads).map(({ node }) => node);
  if (isNarrowedOnEntry(subject, reads)) return [narrow];
  return narrow === declared.getNonNullableType() ? [narrow, declared] : [declared, narrow];
}

/** Code that reads members of an `unknown` lacks a package. Once that is installed, `unknown` would be an error. */
function isUnknownByMistake(subject: CutSubject, { inside }: Crossing): boolean {
  return inside.some(
    ({ node }) => ts.isPropertyAccessExpression(node.parent) && typeAt(subject, node).flags & ts.TypeFlags.Unknown,
  );
}

/** `number`, for a constant that the compiler knows to be `15 | 50`, where no use cares. */
function primitiveFor(subject: CutSubject, { variable, inside }: Crossing, declared: ts.Type): ts.Type | undefined {
  const { checker } = subject;
  const widened = checker.getBaseTypeOfLiteralType(declared);
  const isNamed = declared.aliasSymbol ?? (variable.declaration as Partial<ts.VariableDeclaration>).type;
  const isPrimitive = widened.flags & (ts.TypeFlags.String | ts.TypeFlags.Number | ts.TypeFlags.Boolean);
  if (isNamed || !isPrimitive || widened === declared) return undefined;
  return inside.some(({ node }) => needsNarrowing(subject, node, widened)) ? undefined : widened;
}

/** For an object without a name that is only handed on, the type that it is taken as. */
function expectedFor({ checker }: CutSubject, { inside }: Crossing, declared: ts.Type): ts.Type | undefined {
  if (!isNameless(declared) || !inside.every(({ node }) => ts.isCallExpression(node.parent))) return undefined;
  const [expected, other] = new Set(inside.map(({ node }) => checker.getContextualType(node)));
  return !other && expected?.isClassOrInterface() && checker.isTypeAssignableTo(declared, expected)
    ? expected
    : undefined;
}

const isNameless = (type: ts.Type): boolean =>
  !type.aliasSymbol && /^__(type|object)$/.test(type.getSymbol()?.name ?? "");

function fits(subject: CutSubject, { writes, node: { parent } }: Use, type: ts.Type): boolean {
  if (!writes || !ts.isBinaryExpression(parent) || !isAssignmentOperator(parent.operatorToken)) return true;
  return subject.checker.isTypeAssignableTo(typeAt(subject, parent), type);
}

/** What the code after the cut knows of a result. */
export function outputTypeOf(subject: CutSubject, cut: Cut, crossing: Crossing): ts.Type {
  const declared = declaredTypeOf(subject, crossing);
  const next = crossing.outside.find(({ node }) => node.pos >= cut.span[1]);
  if (!next?.reads || !contains(cut.first.parent, next.node)) return declared;
  const known = typeAt(subject, next.node);
  if (!isNarrower(subject, known, declared) || known.isLiteral()) return declared;
  // `State` reads better than the three of its members that are assigned.
  const isNamed = (crossing.variable.declaration as Partial<ts.VariableDeclaration>).type !== undefined;
  const isSubset = isNamed && known !== declared.getNonNullableType();
  return isSubset && !crossing.readers.some(({ node }) => needsNarrowing(subject, node, declared)) ? declared : known;
}

function isEmptyList({ variable: { declaration } }: Crossing): boolean {
  return ts.isVariableDeclaration(declaration) && !declaration.type && declaration.initializer?.getText() === "[]";
}
