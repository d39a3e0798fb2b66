import { ts } from "ts-morph";
import { isCondition, isMarkup } from "../cuts/expressions.js";
import { valueOf } from "../flow/exits.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { isFunction, isJavaScript, nodesIn } from "../tree.js";
import { typeAt } from "./narrowed.js";
import { plainly, spellAnnotation, type Spelling } from "./spell.js";
import { outputTypeOf } from "./variables.js";

/** Spells a type for the piece's home. `source` is the declaration or expression that has the type. */
type Speller = (type: ts.Type, source?: ts.Node) => Spelling | undefined;

const writesReturnTypes = perSubject(({ source }: CutSubject): boolean => {
  const declared = nodesIn([source]).filter((node) => ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node));
  return declared.filter((each) => each.type ?? ts.getJSDocReturnType(each)).length * 3 >= declared.length;
});

/** None where the compiler is left to infer it. */
export function returnTypeOf(
  subject: CutSubject,
  draft: PieceDraft,
  speller: Speller,
  at: ts.Node,
): Spelling | undefined {
  // Elsewhere the type is what gives literals and callbacks theirs.
  const isInferable = ["results", "flag", "results-or-jump"].includes(draft.ending.kind) || isMarkup(draft.cut.first);
  if (isInferable && !writesReturnTypes(subject, undefined)) return undefined;
  const awaited = awaitedTypeOf(subject, draft, speller, at);
  if (awaited?.hasAny) return undefined;
  return awaited && draft.isAsync ? { ...awaited, text: `Promise<${awaited.text}>` } : awaited;
}

function awaitedTypeOf(subject: CutSubject, draft: PieceDraft, speller: Speller, at: ts.Node): Spelling | undefined {
  const optional = (spelling: Spelling | undefined): Spelling | undefined =>
    !spelling || /\b(undefined|unknown)$/.test(spelling.text)
      ? spelling
      : { ...spelling, text: `${/^[^{<]*=>/.test(spelling.text) ? `(${spelling.text})` : spelling.text} | undefined` };
  switch (draft.ending.kind) {
    case "flag":
      return plainly("boolean");
    case "value":
      return valueTypeOf(subject, draft.cut.first as ts.Expression, speller);
    case "results":
      if (draft.contribution) return plainly(draft.contribution === "flag" ? "boolean" : "string");
      return resultsTypeOf(subject, draft, speller);
    case "results-or-jump":
      return optional(resultsTypeOf(subject, draft, speller));
    case "results-or-return": {
      const returned = returnedTypeOf(subject, draft, speller, at);
      const results = draft.isBoxed ? resultsTypeOf(subject, draft, speller) : plainly("undefined");
      return returned && results && joined([objectOf(subject, [[draft.ending.key, returned]]), results], " | ");
    }
    case "tail":
      return returnedTypeOf(subject, draft, speller, at);
    case "early-return":
      return optional(returnedTypeOf(subject, draft, speller, at));
  }
}

function valueTypeOf(subject: CutSubject, node: ts.Expression, speller: Speller): Spelling | undefined {
  const { checker } = subject;
  if (isCondition(node)) return plainly("boolean");
  const own = typeAt(subject, node);
  const expected = checker.getContextualType(node);
  const source = ts.isVariableDeclaration(node.parent) ? node.parent : node;
  const isConstant =
    ts.isVariableDeclaration(source) && !source.type && (source.parent.flags & ts.NodeFlags.Const) !== 0;
  const isOpen = !expected || expected.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown);
  const base = checker.getBaseTypeOfLiteralType(own);
  const keepsLiterals = (isConstant && own.isUnion()) || (!isOpen && !checker.isTypeAssignableTo(base, expected));
  const exact = speller(keepsLiterals ? own : checker.getWidenedType(base), source);
  if (isOpen || (exact && !exact.structural)) return exact;
  return speller(own === own.getNonNullableType() ? expected.getNonNullableType() : expected, source) ?? exact;
}

function resultsTypeOf(
  subject: CutSubject,
  { cut, outputs, isBoxed }: PieceDraft,
  speller: Speller,
): Spelling | undefined {
  const parts = outputs.flatMap(
    (crossing) => speller(outputTypeOf(subject, cut, crossing), crossing.variable.declaration) ?? [],
  );
  if (parts.length < outputs.length) return undefined;
  if (!isBoxed) return parts[0] ?? plainly("void");
  return objectOf(
    subject,
    parts.map((part, index) => [outputs[index]?.variable.name ?? "", part]),
  );
}

function objectOf({ style: { bracePadding } }: CutSubject, members: readonly [string, Spelling][]): Spelling {
  const inside = joined(
    members.map(([name, type]) => ({ ...type, text: `${name}: ${type.text}` })),
    "; ",
  );
  return { ...inside, text: `{${bracePadding}${inside.text}${bracePadding}}` };
}

function joined(parts: readonly Spelling[], separator: string): Spelling {
  return {
    text: parts.map(({ text }) => text).join(separator),
    imports: parts.flatMap(({ imports }) => imports),
    typeParameters: parts.flatMap(({ typeParameters }) => typeParameters),
    structural: parts.some(({ structural }) => structural),
    hasAny: parts.some(({ hasAny }) => hasAny),
  };
}

/** What the function that the piece leaves gives back. A piece that does not wait gives it settled, if it can. */
function returnedTypeOf(
  subject: CutSubject,
  { cut: { unit }, exits, isAsync }: PieceDraft,
  speller: Speller,
  at: ts.Node,
): Spelling | undefined {
  const { checker } = subject;
  if (!isFunction(unit) || unit.asteriskToken) return undefined;
  const whole = checker.getSignatureFromDeclaration(unit)?.getReturnType();
  const values = exits.loud.flatMap((jump) => valueOf(jump) ?? []).map((value) => typeAt(subject, value));
  const promises = isAsync ? [] : values.filter((type) => checker.getAwaitedType(type) !== type);
  if (!whole || (promises.length > 0 && promises.length < values.length)) return undefined;
  const type = promises.length > 0 ? whole : (checker.getAwaitedType(whole) ?? whole);
  const annotation = returnAnnotationOf(unit, type !== whole);
  const spelling = (annotation && spellAnnotation(subject, annotation, at)) ?? speller(widened(checker, type));
  const sure = type.getNonNullableType();
  return alwaysGives(subject, exits, sure) ? partOrWhole(speller(sure), spelling) : spelling;
}

/** `string` for `string | null`, but not all the members of `ReactNode` for its name. */
function partOrWhole(part: Spelling | undefined, whole: Spelling | undefined): Spelling | undefined {
  return part && whole?.text.includes(part.text) ? part : whole;
}

/** A comparator gives a `number`, though the compiler knows `0 | 1 | -1`. */
function widened(checker: ts.TypeChecker, type: ts.Type): ts.Type {
  const isNumeric = type.isUnion() && type.types.every((each) => each.isNumberLiteral() && !each.getSymbol());
  return isNumeric && !type.aliasSymbol ? checker.getNumberType() : type;
}

function alwaysGives(subject: CutSubject, { loud, completes }: PieceDraft["exits"], type: ts.Type): boolean {
  const fits = (value: ts.Expression | undefined): boolean => {
    const given = value && typeAt(subject, value);
    return given !== undefined && !(given.flags & ts.TypeFlags.Any) && subject.checker.isTypeAssignableTo(given, type);
  };
  return !completes && loud.map(valueOf).every(fits);
}

function returnAnnotationOf(unit: ts.FunctionLikeDeclaration, settled: boolean): ts.TypeNode | undefined {
  const written = isJavaScript(unit) ? ts.getJSDocReturnType(unit) : unit.type;
  if (!written || !settled) return written;
  return ts.isTypeReferenceNode(written) && written.typeName.getText() === "Promise"
    ? written.typeArguments?.[0]
    : undefined;
}
