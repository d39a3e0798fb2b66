import { ts } from "ts-morph";
import { quoted } from "../../text/style.js";
import type { CutSubject } from "../subject.js";
import { isJavaScript, isLogical, lastName, unwrap } from "../tree.js";
import { typeAt } from "./narrowed.js";
import { isInReach, plainly, spellAnnotation, type Spelling } from "./spell.js";

// A type without a name can often be said by where its value comes from: `Order["items"][number]`.

/** A type with its words. It is only near the one that is asked for, so the caller compares the two. */
export interface Known {
  type: ts.Type;
  spelling: Spelling;
}

export interface Inquiry {
  subject: CutSubject;
  /** Where the words will stand. */
  at: ts.Node;
  /** The words for the type of another node. */
  spell(type: ts.Type, source: ts.Node): Spelling | undefined;
}

type Place = (inquiry: Inquiry, node: ts.Node) => Known | undefined;

/** The type that a declaration or a cast is written with. */
export function annotationOf({ subject, at }: Inquiry, source: ts.Node): Known | undefined {
  const declaration = declarationOf(subject, source);
  const { type, initializer } = declaration as Partial<ts.VariableDeclaration>;
  const cast = initializer && ts.isAsExpression(initializer) ? initializer.type : undefined;
  const written = isJavaScript(declaration) ? ts.getJSDocType(declaration) : (type ?? cast);
  if (!written || ts.isFunctionLike(declaration) || ts.isConstTypeReference(written)) return undefined;
  const spelling = spellAnnotation(subject, written, at);
  return spelling && { type: subject.checker.getTypeFromTypeNode(written), spelling };
}

function declarationOf({ checker }: CutSubject, source: ts.Node): ts.Node {
  return (ts.isIdentifier(source) && checker.getSymbolAtLocation(source)?.valueDeclaration) || source;
}

export function placeOf(inquiry: Inquiry, source: ts.Node): Known | undefined {
  const value = ts.isExpression(source) ? unwrap(source) : source;
  const node = declarationOf(inquiry.subject, value);
  for (const place of [inLiteral, inSchema, inOwner, inPattern, inList, asItsSource, asResult]) {
    const known = place(inquiry, node);
    if (known) return known;
  }
  return asConstant(inquiry, value);
}

/** `Whole["key"]`. Without a key it is any item of a list, or any value of a record. */
function partOf(inquiry: Inquiry, whole: ts.Node, key?: string, type?: ts.Type): Known | undefined {
  const { subject } = inquiry;
  const owner = (type ?? typeAt(subject, whole)).getNonNullableType();
  const spelling = inquiry.spell(owner, whole);
  if (!spelling || spelling.structural || spelling.hasAny) return undefined;
  const text = /^[\w$.]+(<.*>)?(\[.*\])*$/.test(spelling.text) ? spelling.text : `(${spelling.text})`;
  const [index, member] =
    key === undefined ? itemOf(owner) : [quoted(key, subject.style), memberOf(subject, owner, key)];
  return member && { type: member, spelling: { ...spelling, text: `${text}[${index}]` } };
}

function itemOf(owner: ts.Type): [index: string, ts.Type | undefined] {
  const item = owner.getNumberIndexType();
  return item ? ["number", item] : ["string", owner.getStringIndexType()];
}

function memberOf({ checker }: CutSubject, owner: ts.Type, name: string): ts.Type | undefined {
  const property = owner.getProperty(name);
  const isHidden =
    property?.valueDeclaration &&
    ts.getCombinedModifierFlags(property.valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return property && !isHidden ? checker.getTypeOfSymbol(property) : undefined;
}

/** The value of a property, in an object whose type is laid down. */
const inLiteral: Place = (inquiry, node) => {
  const { parent } = node;
  if (!ts.isPropertyAssignment(parent) || parent.initializer !== node) return undefined;
  const owner = inquiry.subject.checker.getContextualType(parent.parent);
  return owner && partOf(inquiry, parent.parent, parent.name.getText(), owner);
};

const inOwner: Place = (inquiry, node) => {
  if (ts.isPropertyAccessExpression(node)) return partOf(inquiry, node.expression, node.name.text);
  if (!ts.isElementAccessExpression(node)) return undefined;
  const { expression, argumentExpression: key } = node;
  return (ts.isStringLiteral(key) ? partOf(inquiry, expression, key.text) : undefined) ?? partOf(inquiry, expression);
};

/** `{ name } = user`, and the value in `[key, value] of Object.entries(record)`. */
const inPattern: Place = (inquiry, node) => {
  if (!ts.isBindingElement(node) || node.dotDotDotToken) return undefined;
  const { parent: pattern, propertyName = node.name } = node;
  if (ts.isObjectBindingPattern(pattern)) {
    return partOf(inquiry, pattern.parent, propertyName.getText(), inquiry.subject.checker.getTypeAtLocation(pattern));
  }
  const record = recordIn(listOf(pattern.parent), "Object.entries");
  return record && partOf(inquiry, record);
};

const inList: Place = (inquiry, node) => {
  const list = listOf(node);
  return list && partOf(inquiry, recordIn(list, "Object.values") ?? list);
};

/** The list whose items a loop variable or a callback's first parameter takes, or that `find` looks through. */
function listOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isVariableDeclaration(node) && ts.isForOfStatement(node.parent.parent)) return node.parent.parent.expression;
  const isItem = ts.isParameter(node) && node.parent.parameters[0] === node;
  return isItem ? receiverIn(node.parent.parent, /./) : receiverIn(node, /^(find|findLast|at|pop|shift)$/);
}

/** `list` in `list.find(…)`. */
function receiverIn(call: ts.Node, method: RegExp): ts.Expression | undefined {
  const callee = ts.isCallExpression(call) ? call.expression : undefined;
  return callee && ts.isPropertyAccessExpression(callee) && method.test(callee.name.text)
    ? callee.expression
    : undefined;
}

function recordIn(list: ts.Node | undefined, callee: string): ts.Expression | undefined {
  return list && ts.isCallExpression(list) && list.expression.getText() === callee ? list.arguments[0] : undefined;
}

/** A variable is like its first value, `a ?? []` and `a.filter(…)` are like `a`, and so is `{ ...a, b }` at times. */
const asItsSource: Place = (inquiry, node) => {
  if (ts.isVariableDeclaration(node)) return node.initializer && asSpelled(inquiry, node.initializer);
  if (ts.isBinaryExpression(node)) return isLogical(node) ? asSpelled(inquiry, node.left) : undefined;
  const [first] = ts.isObjectLiteralExpression(node) ? node.properties : [];
  const source = first && ts.isSpreadAssignment(first) ? first.expression : receiverIn(node, /^(filter|slice|sort)$/);
  return source && asSpelled(inquiry, source);
};

function asSpelled(inquiry: Inquiry, source: ts.Expression): Known | undefined {
  const type = typeAt(inquiry.subject, source);
  const spelling = inquiry.spell(type, source);
  return spelling && !spelling.hasAny && !spelling.structural ? { type, spelling } : undefined;
}

/** `z.infer<typeof Schema>`, for what `Schema.parse` gives and for the `data` of `Schema.safeParse`. */
const inSchema: Place = ({ subject, at }, node) => {
  const isData = ts.isPropertyAccessExpression(node) && node.name.text === "data";
  const result = isData ? (declarationOf(subject, node.expression) as Partial<ts.VariableDeclaration>) : undefined;
  const schema = result?.initializer ? receiverIn(result.initializer, /^safeParse$/) : receiverIn(node, /^parse$/);
  const output = schema && memberOf(subject, typeAt(subject, schema), "_output");
  const hasZod = subject.checker.resolveName("z", at, ts.SymbolFlags.Namespace, true) !== undefined;
  return output && hasZod && isNameInReach(subject, schema, at)
    ? { type: output, spelling: plainly(`z.infer<typeof ${schema.getText()}>`) }
    : undefined;
};

const asResult: Place = (inquiry, node) => {
  const call = ts.isAwaitExpression(node) ? node.expression : node;
  if (!ts.isCallExpression(call)) return undefined;
  const { subject } = inquiry;
  const [signature, overload] = typeAt(subject, call.expression).getNonNullableType().getCallSignatures();
  const type = typeAt(subject, node);
  if (!signature || overload || signature.typeParameters || type.flags & ts.TypeFlags.Any) return undefined;
  const owner = receiverIn(call, /./);
  const callee = asConstant(inquiry, call.expression) ?? (owner && partOf(inquiry, owner, lastName(call)));
  if (!callee) return undefined;
  const result = `ReturnType<${callee.spelling.text}>`;
  return { type, spelling: { ...callee.spelling, text: call === node ? result : `Awaited<${result}>` } };
};

/** `typeof DEFAULTS` */
const asConstant: Place = ({ subject, at }, node) => {
  const symbol = isNameInReach(subject, node, at) ? subject.checker.getSymbolAtLocation(node) : undefined;
  return symbol && { type: subject.checker.getTypeOfSymbol(symbol), spelling: plainly(`typeof ${node.getText()}`) };
};

function isNameInReach(subject: CutSubject, node: ts.Node, at: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(node)) return !node.questionDotToken && isNameInReach(subject, node.expression, at);
  return ts.isIdentifier(node) && isInReach(subject, node, at);
}
