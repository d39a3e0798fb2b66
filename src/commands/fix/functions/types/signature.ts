import { ts } from "ts-morph";
import { adoptionsOf } from "../adoption.js";
import type { Crossing } from "../flow/crossings.js";
import type { Variable } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { spell } from "./derive.js";
import { typeAt } from "./narrowed.js";
import { returnTypeOf } from "./returns.js";
import { localTypesIn, type Spelling } from "./spell.js";
import { declaredTypeOf, inputTypesOf } from "./variables.js";

/** The types of a piece. A file whose types are not checked has none. */
export interface Signature {
  /** Of its parameters and of the variables that it declares for itself. */
  variables: Map<Variable, Spelling>;
  receiver?: Spelling | undefined;
  /** None where the compiler is left to infer it. */
  returns?: Spelling | undefined;
  typeParameters: ts.TypeParameterDeclaration[];
}

const spellings = perSubject((subject: CutSubject, at: ts.Node) => {
  const known = new Map<ts.Node | undefined, Map<ts.Type, Spelling | undefined>>();
  return (type: ts.Type, source?: ts.Node): Spelling | undefined => {
    const byType = known.get(source) ?? new Map<ts.Type, Spelling | undefined>();
    known.set(source, byType);
    if (!byType.has(type)) byType.set(type, spell(subject, type, source, at));
    return byType.get(type);
  };
});

const localTypesAt = perSubject((subject: CutSubject, at: ts.Node) => {
  const known = new Map<ts.Node, ts.Declaration[]>();
  return (node: ts.Node): ts.Declaration[] => {
    const types = known.get(node) ?? localTypesIn(subject, [node], at);
    known.set(node, types);
    return types;
  };
});

export function signatureOf(subject: CutSubject, draft: PieceDraft): Signature | Obstacle {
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
  const receiver = home.receiver && speller(subject.checker.getApparentType(typeAt(subject, home.receiver)));
  if (home.receiver && !receiver && subject.style.typed)
    return new Obstacle(home.receiver, "the type of `this` has no name");
  const returns = returnTypeOf(subject, draft, speller, at);
  // The compiler would give each of the two objects the other's keys, and `in` could not tell them apart.
  if (!returns && draft.ending.kind === "results-or-return") {
    return new Obstacle(cut.first, "the type of what the code returns has no name that a new function could use");
  }
  const named = [...adoptionsOf(draft), ...cut.nodes].flatMap(localTypesAt(subject, at));
  const spelled = [...variables.values(), receiver, returns].flatMap((each) => each?.typeParameters ?? []);
  const typeParameters = withConstraints(subject, [...named, ...spelled], at);
  return typeParameters instanceof Obstacle ? typeParameters : { variables, receiver, returns, typeParameters };
}

/** A node that sees the names that a new neighbour of this one would see. */
function placeBeside(node: ts.Node): ts.Node {
  return ts.isClassLike(node.parent) ? (node.parent.getLastToken() ?? node) : node.parent;
}

function mustBeTyped({ style, program }: CutSubject, { inputs }: PieceDraft, crossing: Crossing): boolean {
  const { noImplicitAny, strict } = program.getCompilerOptions();
  return inputs.includes(crossing)
    ? style.typed || (noImplicitAny ?? strict ?? false)
    : (crossing.variable.declaration as Partial<ts.VariableDeclaration>).type !== undefined;
}

function faultOf({ checker }: CutSubject, type: ts.Type | undefined): string {
  return type && /\bany\b/.test(checker.typeToString(type))
    ? "would need a new `any`"
    : "has no name that a new function could use";
}

function withConstraints(
  subject: CutSubject,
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
