import { ts } from "ts-morph";
import { findAll, isReserved, modifierOf } from "../../text/nodes.js";
import { styleOf } from "../../text/style.js";
import { wordsOf } from "../names.js";
import { isWritten } from "../references.js";

/** A field that never changes once its instance is constructed, so that a call can as well be given its value. */
export interface Field {
  /** As it follows `this.`, or `INSTANCE`. */
  key: string;
  /** Without a `#` or `_`. */
  name: string;
  /** As it is declared. Undefined in JavaScript. */
  type: string | undefined;
}

/** The key of the instance itself, which is given for the members that anyone may use. */
export const INSTANCE = "";

export const expressionOf = ({ key }: Field): string => (key === INSTANCE ? "this" : `this.${key}`);

/** It is called by the last word of its class. */
export function instanceOf(owner: ts.ClassDeclaration): Field | undefined {
  const className = owner.name?.text ?? "";
  const name = wordsOf(className).at(-1);
  const generics = owner.typeParameters ? `<${owner.typeParameters.map((each) => each.name.text).join(", ")}>` : "";
  const type = styleOf(owner.getSourceFile()).typed ? className + generics : undefined;
  return name === undefined || isReserved(name) ? undefined : { key: INSTANCE, name, type };
}

/** Those of a class's type parameters that the types of these fields name. */
export function typeParametersOf(owner: ts.ClassDeclaration, fields: readonly Field[]): ts.TypeParameterDeclaration[] {
  const words = new Set(fields.flatMap(({ type = "" }) => type.split(/[^\w$]+/)));
  return owner.typeParameters?.filter(({ name }) => words.has(name.text)) ?? [];
}

export function fixedFieldsOf(owner: ts.ClassDeclaration): Map<string, Field> {
  const constructor = owner.members.find((member) => ts.isConstructorDeclaration(member) && member.body);
  const parameters =
    constructor && ts.isConstructorDeclaration(constructor)
      ? constructor.parameters.filter(({ modifiers }) => modifiers)
      : [];
  const assignedLater = findAll(owner, ts.isPropertyAccessExpression)
    .filter((access) => isWritten(access) && ts.findAncestor(access, ts.isFunctionLike) !== constructor)
    .map(({ name }) => name.text);
  const isOpen = findAll(owner, writesAnyField).some(
    (node) => ts.findAncestor(node, ts.isFunctionLike) !== constructor,
  );
  const isTyped = styleOf(owner.getSourceFile()).typed;
  const fields = [...parameters, ...owner.members.filter(ts.isPropertyDeclaration)].flatMap((node): Field[] => {
    const key = node.name.getText();
    const has = (kind: ts.SyntaxKind): boolean => modifierOf(node, kind) !== undefined;
    const isClosed =
      key.startsWith("#") || (!isOpen && [ts.SyntaxKind.PrivateKeyword, ts.SyntaxKind.ReadonlyKeyword].some(has));
    const isPlain = ts.isMemberName(node.name) && !has(ts.SyntaxKind.StaticKeyword) && !ts.getDecorators(node);
    const type = isTyped ? typeOf(node) : undefined;
    if (!isClosed || !isPlain || assignedLater.includes(key) || (isTyped && (!type || /\n|=>/.test(type)))) return [];
    return [{ key, name: key.replace(/^[#_]+(?=[a-z])/, ""), type }];
  });
  return new Map(fields.map((field) => [field.key, field]));
}

/** As `this[key] = …` and `Object.assign(this, …)` do, whatever the modifiers say. */
export function writesAnyField(node: ts.Node): boolean {
  const isThis = (expression: ts.Node | undefined): boolean => /^\(*this\b(?![.[?])/.test(expression?.getText() ?? "");
  if (ts.isElementAccessExpression(node)) return isWritten(node) && isThis(node.expression);
  if (!ts.isCallExpression(node) || !isThis(node.arguments[0])) return false;
  return /\b(assign|extend|merge|set|definePropert\w+)$/.test(node.expression.getText());
}

/** As it is declared, or as its initial value spells it. */
function typeOf({
  type,
  questionToken,
  initializer,
}: ts.PropertyDeclaration | ts.ParameterDeclaration): string | undefined {
  if (type) return type.getText() + (questionToken ? " | undefined" : "");
  if (!initializer || questionToken) return undefined;
  if (ts.isNumericLiteral(initializer)) return "number";
  if (ts.isStringLiteral(initializer)) return "string";
  if (!ts.isNewExpression(initializer) || !/^[A-Z]\w*$/.test(initializer.expression.getText())) return undefined;
  const typeArguments = initializer.typeArguments?.map((each) => each.getText()).join(", ");
  return initializer.expression.getText() + (typeArguments ? `<${typeArguments}>` : "");
}

/** The members that may run before the constructor has set every field. */
export function reachedWhileConstructing(owner: ts.ClassDeclaration): Set<string> {
  const running = new Set(
    owner.members.filter((member) => ts.isConstructorDeclaration(member) || isInitialised(member)),
  );
  const reached = new Set<string>();
  for (const member of running) {
    for (const node of thisesIn(member, owner)) reached.add(ownMemberAt(node, owner)?.name.text ?? "");
    for (const other of owner.members) if (other.name && reached.has(other.name.getText())) running.add(other);
  }
  return reached;
}

function isInitialised(member: ts.ClassElement): boolean {
  return ts.isPropertyDeclaration(member) && member.initializer !== undefined && !ts.isFunctionLike(member.initializer);
}

/** Each `this` in a member that is the class's own, and each mention of the class before a dot. */
export function thisesIn(member: ts.Node, owner: ts.ClassDeclaration): ts.Node[] {
  return findAll(member, (node) => isOwnThis(node, owner) || ownMemberAt(node, owner) !== undefined);
}

/** `this.member` or `Class.member`, given what stands before the dot. */
export function ownMemberAt(node: ts.Node, owner: ts.ClassDeclaration): ts.PropertyAccessExpression | undefined {
  const { parent } = node;
  const isOwn = isOwnThis(node, owner) || (ts.isIdentifier(node) && node.text === owner.name?.text);
  return isOwn && ts.isPropertyAccessExpression(parent) && parent.expression === node ? parent : undefined;
}

function isOwnThis(node: ts.Node, owner: ts.ClassDeclaration): boolean {
  if (node.kind !== ts.SyntaxKind.ThisKeyword) return false;
  const binder = ts.findAncestor(
    node,
    (each) => ts.isClassElement(each) || (ts.isFunctionLike(each) && !ts.isArrowFunction(each)),
  );
  return binder?.parent === owner;
}
