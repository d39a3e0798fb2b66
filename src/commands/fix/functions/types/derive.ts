import { ts } from "ts-morph";
import { quoted } from "../../text/style.js";
import type { CutSubject } from "../subject.js";
import { isJavaScript, unwrap } from "../tree.js";
import { typeAt } from "./narrowed.js";
import { plainly, spellAnnotation, spellType, type Spelling } from "./spell.js";

/** Beyond this a type that is spelled out, or pieced together, is no longer one that a reader takes in. */
const LONGEST = 100;
const DEEPEST = 4;

interface Known {
  type: ts.Type;
  spelling: Spelling;
}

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
  const annotated = source && annotationOf(subject, source, at);
  if (annotated?.type === type && !annotated.spelling.structural && (depth === 0 || !annotated.spelling.hasAny))
    return annotated.spelling;
  const printed = spellType(subject, type, at);
  if (printed && !printed.structural && printed.text.length <= LONGEST / 2) return printed;
  const placed = source && depth < DEEPEST ? placeOf(subject, source, at, depth + 1) : undefined;
  const candidates = [placed, annotated].map((known) => known && adapted(subject, known, type));
  const fitting = [...candidates, printed].filter((each) => each !== undefined && each.text.length <= LONGEST);
  return (
    fitting.find((each) => !each?.structural) ??
    fitting.toSorted((a, b) => (a?.text.length ?? 0) - (b?.text.length ?? 0))[0]
  );
}

function annotationOf(subject: CutSubject, source: ts.Node, at: ts.Node): Known | undefined {
  const declaration = declarationOf(subject, source);
  const written = isJavaScript(declaration)
    ? ts.getJSDocType(declaration)
    : (declaration as Partial<ts.VariableDeclaration>).type;
  const spelling = written && !ts.isFunctionLike(declaration) && spellAnnotation(subject, written, at);
  return spelling ? { type: subject.checker.getTypeFromTypeNode(written), spelling } : undefined;
}

function declarationOf({ checker }: CutSubject, source: ts.Node): ts.Node {
  return (ts.isIdentifier(source) && checker.getSymbolAtLocation(source)?.valueDeclaration) || source;
}

/** Says the type of a declaration or an expression by where its value comes from. */
function placeOf(subject: CutSubject, source: ts.Node, at: ts.Node, depth: number): Known | undefined {
  const node = declarationOf(subject, ts.isExpression(source) ? unwrap(source) : source);
  const part = (whole: ts.Node, index: string, type = typeAt(subject, whole)): Known | undefined => {
    const spelling = spell(subject, type.getNonNullableType(), whole, at, depth);
    if (!spelling || spelling.structural || spelling.hasAny) return undefined;
    const owner = /^[\w$.]+(<.*>)?(\[.*\])*$/.test(spelling.text) ? spelling.text : `(${spelling.text})`;
    const member =
      index === "number" ? type.getNonNullableType().getNumberIndexType() : memberType(subject, type, index);
    const key = index === "number" ? index : quoted(index, subject.style);
    return member && { type: member, spelling: { ...spelling, text: `${owner}[${key}]` } };
  };
  const owner = ts.isPropertyAssignment(node.parent) && subject.checker.getContextualType(node.parent.parent);
  if (owner && node.parent.initializer === node) return part(node.parent.parent, node.parent.name.getText(), owner);
  if (ts.isPropertyAccessExpression(node)) return part(node.expression, node.name.text);
  if (ts.isElementAccessExpression(node)) return part(node.expression, "number");
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    return part(
      node.parent.parent,
      (node.propertyName ?? node.name).getText(),
      subject.checker.getTypeAtLocation(node.parent),
    );
  }
  const list = listOf(node);
  if (list) return part(list, "number");
  if (ts.isVariableDeclaration(node)) return node.initializer && placeOf(subject, node.initializer, at, depth);
  return resultOf(subject, node, at);
}

function memberType({ checker }: CutSubject, owner: ts.Type, name: string): ts.Type | undefined {
  const property = owner.getNonNullableType().getProperty(name);
  const isHidden =
    property?.valueDeclaration &&
    ts.getCombinedModifierFlags(property.valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return property && !isHidden ? checker.getTypeOfSymbol(property) : undefined;
}

/** The list whose items a loop variable or a callback's first parameter takes, or that `find` looks through. */
function listOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isVariableDeclaration(node) && ts.isForOfStatement(node.parent.parent)) return node.parent.parent.expression;
  const call = ts.isParameter(node) && node.parent.parameters[0] === node ? node.parent.parent : node;
  return ts.isCallExpression(call) &&
    ts.isPropertyAccessExpression(call.expression) &&
    (call !== node || /^(find|at|pop|shift)$/.test(call.expression.name.text))
    ? call.expression.expression
    : undefined;
}

function resultOf(subject: CutSubject, node: ts.Node, at: ts.Node): Known | undefined {
  const call = ts.isAwaitExpression(node) ? node.expression : node;
  if (!ts.isCallExpression(call) || !ts.isIdentifier(call.expression)) return undefined;
  const { text } = call.expression;
  const resolve = (from: ts.Node): unknown => subject.checker.resolveName(text, from, ts.SymbolFlags.Value, false);
  const signatures = typeAt(subject, call.expression).getCallSignatures();
  const type = typeAt(subject, node);
  if (
    resolve(call) !== resolve(at) ||
    signatures.length !== 1 ||
    signatures[0]?.typeParameters ||
    type.flags & ts.TypeFlags.Any
  )
    return undefined;
  return {
    type,
    spelling: plainly(call === node ? `ReturnType<typeof ${text}>` : `Awaited<ReturnType<typeof ${text}>>`),
  };
}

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
