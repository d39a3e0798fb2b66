import { ts } from "ts-morph";
import { isCondition, isMarkup } from "../cuts/expressions.js";
import { valueOf } from "../flow/exits.js";
import type { Crossing } from "../flow/crossings.js";
import type { Variable } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { Draft } from "../piece.js";
import { perSubject, type Subject } from "../subject.js";
import { isFunction, isJavaScript, nodesIn } from "../tree.js";
import { spell } from "./derive.js";
import { typeAt } from "./narrowed.js";
import { localTypesIn, plainly, spellAnnotation, type Spelling } from "./spell.js";
import { declaredTypeOf, inputTypesOf, outputTypeOf } from "./variables.js";

/** The types of a piece. A file whose types are not checked has none. */
export interface Signature {
  /** Of its parameters and of the variables that it declares for itself. */
  variables: Map<Variable, Spelling>;
  receiver?: Spelling | undefined;
  /** None where the compiler is left to infer it. */
  returns?: Spelling | undefined;
  typeParameters: ts.TypeParameterDeclaration[];
}

const spellings = perSubject((subject: Subject, at: ts.Node) => {
  const known = new Map<ts.Node | undefined, Map<ts.Type, Spelling | undefined>>();
  return (type: ts.Type, source?: ts.Node): Spelling | undefined => {
    const byType = known.get(source) ?? new Map<ts.Type, Spelling | undefined>();
    known.set(source, byType);
    if (!byType.has(type)) byType.set(type, spell(subject, type, source, at));
    return byType.get(type);
  };
});

type Speller = ReturnType<typeof spellings>;

const localTypesAt = perSubject((subject: Subject, at: ts.Node) => {
  const known = new Map<ts.Node, ts.Declaration[]>();
  return (node: ts.Node): ts.Declaration[] => {
    const types = known.get(node) ?? localTypesIn(subject, [node], at);
    known.set(node, types);
    return types;
  };
});

export function signatureOf(subject: Subject, draft: Draft): Signature | Obstacle {
  const { cut, home, inputs, locals } = draft;
  const variables = new Map<Variable, Spelling>();
  if (!subject.isChecked) return { variables, typeParameters: [] };
  const at = placeBeside(home.beside);
  const speller = spellings(subject, at);
  for (const crossing of [...inputs, ...locals]) {
    const { variable, inside } = crossing;
    const types = inputs.includes(crossing) ? inputTypesOf(subject, crossing) : [declaredTypeOf(subject, crossing)];
    const spelling = types.map((type) => speller(type, variable.declaration)).find(Boolean);
    if (spelling) variables.set(variable, spelling);
    else if (mustBeTyped(subject, draft, crossing))
      return new Obstacle(inside[0].node, `the type of \`${variable.name}\` ${faultOf(subject, types[0])}`);
  }
  const receiver = home.receiver && speller(typeAt(subject, home.receiver));
  if (home.receiver && !receiver && subject.style.typed)
    return new Obstacle(home.receiver, "the type of `this` has no name");
  const returns = returnTypeOf(subject, draft, speller, at);
  const named = cut.nodes.flatMap(localTypesAt(subject, at));
  const spelled = [...variables.values(), receiver, returns].flatMap((each) => each?.typeParameters ?? []);
  const typeParameters = withConstraints(subject, [...named, ...spelled], at);
  return typeParameters instanceof Obstacle ? typeParameters : { variables, receiver, returns, typeParameters };
}

/** A node that sees the names that a new neighbour of this one would see. */
function placeBeside(node: ts.Node): ts.Node {
  return ts.isClassLike(node.parent) ? (node.parent.getLastToken() ?? node) : node.parent;
}

function mustBeTyped({ style, program }: Subject, { inputs }: Draft, crossing: Crossing): boolean {
  const { noImplicitAny, strict } = program.getCompilerOptions();
  return inputs.includes(crossing)
    ? style.typed || (noImplicitAny ?? strict ?? false)
    : (crossing.variable.declaration as Partial<ts.VariableDeclaration>).type !== undefined;
}

function faultOf({ checker }: Subject, type: ts.Type | undefined): string {
  return type && /\bany\b/.test(checker.typeToString(type))
    ? "would need a new `any`"
    : "has no name that a new function could use";
}

function withConstraints(
  subject: Subject,
  types: readonly ts.Declaration[],
  at: ts.Node,
): ts.TypeParameterDeclaration[] | Obstacle {
  const all = new Set(types);
  // The loop also reaches what it adds.
  for (const type of all) {
    if (!ts.isTypeParameterDeclaration(type))
      return new Obstacle(type, `the type \`${ts.getNameOfDeclaration(type)?.getText() ?? ""}\` is local`);
    for (const needed of localTypesIn(subject, [type], at)) all.add(needed);
  }
  return [...all].filter(ts.isTypeParameterDeclaration).sort((a, b) => a.pos - b.pos);
}

const writesReturnTypes = perSubject(({ source }: Subject): boolean => {
  const declared = nodesIn([source]).filter((node) => ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node));
  return declared.filter((each) => each.type ?? ts.getJSDocReturnType(each)).length * 3 >= declared.length;
});

function returnTypeOf(subject: Subject, draft: Draft, speller: Speller, at: ts.Node): Spelling | undefined {
  // Elsewhere the type is what gives literals and callbacks theirs.
  const isInferable = ["results", "flag", "results-or-jump"].includes(draft.ending.kind) || isMarkup(draft.cut.first);
  if (isInferable && !writesReturnTypes(subject, undefined)) return undefined;
  const awaited = awaitedTypeOf(subject, draft, speller, at);
  if (awaited?.hasAny) return undefined;
  return awaited && draft.isAsync ? { ...awaited, text: `Promise<${awaited.text}>` } : awaited;
}

function awaitedTypeOf(subject: Subject, draft: Draft, speller: Speller, at: ts.Node): Spelling | undefined {
  const optional = (spelling: Spelling | undefined): Spelling | undefined =>
    !spelling || /\bundefined$/.test(spelling.text)
      ? spelling
      : { ...spelling, text: `${spelling.text.includes("=>") ? `(${spelling.text})` : spelling.text} | undefined` };
  switch (draft.ending.kind) {
    case "flag":
      return plainly("boolean");
    case "value":
      return valueTypeOf(subject, draft.cut.first as ts.Expression, speller);
    case "results":
      return resultsTypeOf(subject, draft, speller);
    case "results-or-jump":
      return optional(resultsTypeOf(subject, draft, speller));
    case "tail":
      return returnedTypeOf(subject, draft, speller, at);
    case "early-return":
      return optional(returnedTypeOf(subject, draft, speller, at));
  }
}

function valueTypeOf(subject: Subject, node: ts.Expression, speller: Speller): Spelling | undefined {
  const { checker } = subject;
  if (isCondition(node)) return plainly("boolean");
  const own = typeAt(subject, node);
  const expected = checker.getContextualType(node);
  const source = ts.isVariableDeclaration(node.parent) ? node.parent : node;
  const isConstant =
    ts.isVariableDeclaration(source) && !source.type && (source.parent.flags & ts.NodeFlags.Const) !== 0;
  const isOpen = !expected || expected.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown);
  const widened = checker.getBaseTypeOfLiteralType(own);
  const keepsLiterals = (isConstant && own.isUnion()) || (!isOpen && !checker.isTypeAssignableTo(widened, expected));
  const exact = speller(keepsLiterals ? own : checker.getWidenedType(widened), source);
  if (isOpen || (exact && !exact.structural)) return exact;
  return speller(own === own.getNonNullableType() ? expected.getNonNullableType() : expected, source) ?? exact;
}

function resultsTypeOf(subject: Subject, { cut, outputs, isBoxed }: Draft, speller: Speller): Spelling | undefined {
  const parts = outputs.flatMap(
    (crossing) => speller(outputTypeOf(subject, cut, crossing), crossing.variable.declaration) ?? [],
  );
  if (parts.length < outputs.length) return undefined;
  if (!isBoxed) return parts[0] ?? plainly("void");
  const members = parts.map(({ text }, index) => `${outputs[index]?.variable.name ?? ""}: ${text}`);
  const { bracePadding } = subject.style;
  return {
    text: `{${bracePadding}${members.join("; ")}${bracePadding}}`,
    imports: parts.flatMap(({ imports }) => imports),
    typeParameters: parts.flatMap(({ typeParameters }) => typeParameters),
    structural: parts.some(({ structural }) => structural),
    hasAny: parts.some(({ hasAny }) => hasAny),
  };
}

/** What the function that the piece leaves gives back. */
function returnedTypeOf(
  subject: Subject,
  { cut: { unit }, exits, isAsync }: Draft,
  speller: Speller,
  at: ts.Node,
): Spelling | undefined {
  const { checker } = subject;
  const signature = isFunction(unit) && !unit.asteriskToken ? checker.getSignatureFromDeclaration(unit) : undefined;
  if (!signature) return undefined;
  const written = isJavaScript(unit) ? ts.getJSDocReturnType(unit) : (unit as ts.FunctionLikeDeclaration).type;
  const whole = checker.getReturnTypeOfSignature(signature);
  const settled = checker.getAwaitedType(whole) ?? whole;
  const values = exits.loud.flatMap((jump) => valueOf(jump) ?? []).map((value) => typeAt(subject, value));
  const promises = values.filter((type) => checker.getAwaitedType(type) !== type);
  const isWhole = !isAsync && promises.length === values.length;
  if (!isAsync && promises.length > 0 && !isWhole) return undefined;
  const annotation =
    isWhole || whole === settled ? written : (written as Partial<ts.TypeReferenceNode> | undefined)?.typeArguments?.[0];
  return (annotation && spellAnnotation(subject, annotation, at)) ?? speller(isWhole ? whole : settled);
}
