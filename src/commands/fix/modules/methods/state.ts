import { ts } from "ts-morph";
import { filesMentioning, mayHoldInstance, wordPattern } from "../../functions/mentions.js";
import type { ModuleInProject } from "../../functions/subject.js";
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

export function fixedFieldsOf(owner: ts.ClassDeclaration, module: ModuleInProject): Map<string, Field> {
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
    return [{ key, name: key.replace(/^[#_]+(?=[a-z])|^#/, ""), type }];
  });
  const fixed = fields.filter(({ key, name }) => !isReserved(name) && !isSetFromOutside(key, owner, module));
  return new Map(fixed.map((field) => [field.key, field]));
}

/** Only a `#` holds at run time. Other code may assign to a `private` field, and a subclass may declare one again. */
function isSetFromOutside(key: string, owner: ts.ClassDeclaration, module: ModuleInProject): boolean {
  if (key.startsWith("#")) return false;
  const className = owner.name?.text ?? "";
  const name = wordPattern(key);
  const forced = new RegExp(`(\\)\\.${name}|["'\`]${name}["'\`]\\])\\s*([-+*/|&?]*=[^=>]|\\+\\+|--)`);
  const redeclared = new RegExp(`extends ${wordPattern(className)}[^]*\\b(readonly|override|protected|public) ${name}`);
  return filesMentioning(module, key).some(
    (script) =>
      redeclared.test(script.text) || (forced.test(script.text) && mayHoldInstance(module, className, script)),
  );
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

/** Each `this` in a member that is the class's own, and each mention of the class before a dot. */
export function thisesIn(member: ts.Node, owner: ts.ClassLikeDeclaration): ts.Node[] {
  return findAll(member, (node) => isOwnThis(node, owner) || ownMemberAt(node, owner) !== undefined);
}

/** `this.member` or `Class.member`, given what stands before the dot. */
export function ownMemberAt(node: ts.Node, owner: ts.ClassLikeDeclaration): ts.PropertyAccessExpression | undefined {
  const { parent } = node;
  const isOwn = isOwnThis(node, owner) || (ts.isIdentifier(node) && node.text === owner.name?.text);
  return isOwn && ts.isPropertyAccessExpression(parent) && parent.expression === node ? parent : undefined;
}

export const isStatic = (member: ts.Node): boolean =>
  ts.isClassStaticBlockDeclaration(member) || modifierOf(member, ts.SyntaxKind.StaticKeyword) !== undefined;

/** Whether such a member is the instance's, where `Class.name` and a static method's `this.name` are the class's. */
export function isOnInstance(access: ts.PropertyAccessExpression): boolean {
  const member = ts.findAncestor(access, ts.isClassElement);
  return access.expression.kind === ts.SyntaxKind.ThisKeyword && member !== undefined && !isStatic(member);
}

function isOwnThis(node: ts.Node, owner: ts.ClassLikeDeclaration): boolean {
  if (node.kind !== ts.SyntaxKind.ThisKeyword) return false;
  const binder = ts.findAncestor(
    node,
    (each) => ts.isClassElement(each) || (ts.isFunctionLike(each) && !ts.isArrowFunction(each)),
  );
  return binder?.parent === owner;
}
