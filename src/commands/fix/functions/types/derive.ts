import { ts } from "ts-morph";
import { importsOf } from "../../imports/bindings.js";
import { perSubject, type CutSubject } from "../subject.js";
import { annotationOf, placeOf, type Inquiry, type Known } from "./places.js";
import { plainly, spellType, type Spelling } from "./spell.js";

/** Beyond this a type that is spelled out, or pieced together, is no longer one that a reader takes in. */
const LONGEST = 100;
const DEEPEST = 8;

/**
 * The best words for the type that `source`, a declaration or an expression, has: those of its annotation, else its
 * name, else its place in a type that has a name, as in `Order["items"][number]`, and only then its members.
 */
export function spell(
  subject: CutSubject,
  type: ts.Type,
  source: ts.Node | undefined,
  at: ts.Node,
  depth = 0,
): Spelling | undefined {
  const inquiry: Inquiry = { subject, at, spell: (other, from) => spell(subject, other, from, at, depth + 1) };
  const annotated = source && annotationOf(inquiry, source);
  if (annotated?.type === type && !annotated.spelling.structural && (depth === 0 || !annotated.spelling.hasAny))
    return annotated.spelling;
  const printed = spellType(subject, type, at);
  if (printed && !printed.structural && printed.text.length <= LONGEST / 2) return printed;
  const placed = source && depth < DEEPEST ? placeOf(inquiry, source) : undefined;
  const candidates = [aliasOf(subject, type), placed, annotated].map((known) => known && adapted(subject, known, type));
  const fitting = [...candidates, printed].filter((each) => each !== undefined && each.text.length <= LONGEST);
  return (
    fitting.find((each) => !each?.structural) ??
    fitting.toSorted((a, b) => (a?.text.length ?? 0) - (b?.text.length ?? 0))[0]
  );
}

/** The checker forgets the name of a type that is worked out, as in `type Order = z.infer<typeof OrderSchema>`. */
function aliasOf(subject: CutSubject, wanted: ts.Type): Known | undefined {
  const aliases = aliasesIn(subject, undefined);
  const type = wanted.getNonNullableType();
  const item = subject.checker.isArrayType(type) ? type.getNumberIndexType() : undefined;
  const name = aliases.get(type) ?? (item && aliases.get(item)?.concat("[]"));
  return name === undefined ? undefined : { type, spelling: plainly(name) };
}

const aliasesIn = perSubject(({ source, checker }: CutSubject): Map<ts.Type, string> => {
  const own = source.statements.filter(ts.isTypeAliasDeclaration).map(({ name }) => name.text);
  const aliases = [...importsOf(source).map(({ local }) => local), ...own].flatMap((name): [ts.Type, string][] => {
    const found = checker.resolveName(name, source, ts.SymbolFlags.TypeAlias, true);
    const symbol = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    const alias = symbol?.declarations?.find(ts.isTypeAliasDeclaration);
    const type = symbol && alias && !alias.typeParameters && checker.getDeclaredTypeOfSymbol(symbol);
    return type && type.flags & ts.TypeFlags.StructuredType ? [[type, name]] : [];
  });
  return new Map(aliases);
});

/** From a type to the same with or without `undefined`, or to one member of its union. */
function adapted(subject: CutSubject, { type, spelling }: Known, wanted: ts.Type): Spelling | undefined {
  const { checker } = subject;
  const equals = (other: ts.Type): boolean =>
    checker.isTypeAssignableTo(other, wanted) && checker.isTypeAssignableTo(wanted, other);
  const as = (text: string): Spelling => ({ ...spelling, text });
  if (wanted.flags & ts.TypeFlags.Any) return undefined;
  if (equals(type)) return spelling;
  if (equals(type.getNonNullableType())) {
    const bare = spelling.text.replace(/( \| (undefined|null))+$/, "");
    return as(bare === spelling.text ? `NonNullable<${bare}>` : bare);
  }
  if (equals(checker.getNullableType(type, ts.TypeFlags.Undefined))) {
    return as(`${spelling.text.includes("=>") ? `(${spelling.text})` : spelling.text} | undefined`);
  }
  const tag = type.isUnion() ? tagOf(subject, type, wanted) : undefined;
  return tag === undefined ? undefined : as(`Extract<${spelling.text}, { ${tag} }>`);
}

/** `kind: "text"`, if that picks the wanted members of a union and no others. */
function tagOf(subject: CutSubject, union: ts.UnionType, wanted: ts.Type): string | undefined {
  const { checker } = subject;
  for (const property of wanted.getProperties()) {
    const tag = checker.getTypeOfSymbol(property);
    const isPicked = (member: ts.Type): boolean => {
      const own = member.getProperty(property.name);
      return (
        own !== undefined &&
        !(own.flags & ts.SymbolFlags.Optional) &&
        checker.isTypeAssignableTo(checker.getTypeOfSymbol(own), tag)
      );
    };
    const isTag = (tag.isUnion() ? tag.types : [tag]).every(
      (each) => each.flags & (ts.TypeFlags.Literal | ts.TypeFlags.BooleanLiteral),
    );
    const text =
      isTag &&
      union.types.every((member) => isPicked(member) === checker.isTypeAssignableTo(member, wanted)) &&
      spellType(subject, tag, subject.top);
    if (text && text.imports.length === 0) return `${property.name}: ${text.text}`;
  }
  return undefined;
}
