import { ts } from "ts-morph";
import { append } from "../../../../collections.js";
import { writeTo } from "../flow/variables.js";
import { isLogical, lastName, nodesIn, operatorOf, pathOf, unwrap, wrapped } from "../tree.js";

/** The names of the members that a file may call with another `this` than their object. */
export interface LooseMethods {
  /** Taken from a prototype, or given a `this` by `call` or `apply`. */
  borrowed: Set<string>;
  /** Handed on as a value, or taken out by a pattern. Each has the last names of the objects that it is taken from. */
  passed: Map<string, string[]>;
  /** The classes whose prototype is listed, or read by a computed name. */
  listed: Set<string>;
}

/** Functions of test runners, which look at a method or replace it. */
const INSPECTS = /^(expect|mocked|spyOn|stub|spy|isMockFunction)$/;

export function looseMethodsIn(source: ts.SourceFile): LooseMethods {
  const borrowed = new Set<string>();
  const passed = new Map<string, string[]>();
  const listed = new Set<string>();
  for (const node of nodesIn([source])) {
    const member = memberReadBy(node);
    if (!member) continue;
    const owner = ownerNameOf(member.owner);
    if (member.name === "prototype" && isListed(node)) listed.add(owner);
    const escapes = ts.isBindingElement(node) || isHandedOn(node);
    if (escapes) append(passed, member.name, owner);
    if (getsAnotherThis(node) || (escapes && owner === "prototype")) borrowed.add(member.name);
  }
  return { borrowed, passed, listed };
}

function memberReadBy(node: ts.Node): { name: string; owner: ts.Expression | undefined } | undefined {
  if (ts.isPropertyAccessExpression(node)) return { name: node.name.text.replace("#", ""), owner: node.expression };
  if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)) {
    return { name: node.argumentExpression.text, owner: node.expression };
  }
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent)) return undefined;
  const whole = node.parent.parent;
  return ts.isVariableDeclaration(whole)
    ? { name: (node.propertyName ?? node.name).getText(), owner: whole.initializer }
    : undefined;
}

/** Empty for what a call or `new` gives. */
function ownerNameOf(owner: ts.Expression | undefined): string {
  return (owner && pathOf(owner)?.split(".").at(-1)) ?? "";
}

function isListed(prototype: ts.Node): boolean {
  const { parent } = wrapped(prototype);
  if (ts.isCallExpression(parent)) return /^(getOwnProperty(Names|Descriptors?)|ownKeys)$/.test(lastName(parent) ?? "");
  return ts.isElementAccessExpression(parent) && !ts.isLiteralExpression(parent.argumentExpression) && !writeTo(parent);
}

function getsAnotherThis(member: ts.Node): boolean {
  const access = wrapped(member).parent;
  if (!ts.isPropertyAccessExpression(access) || !/^(call|apply|bind)$/.test(access.name.text)) return false;
  const [receiver] = ts.isCallExpression(access.parent) ? access.parent.arguments : [];
  const owner = memberReadBy(member)?.owner;
  if (!receiver || !owner) return false;
  // A function that stands in for a constructor, or a mixin, hands on a `this` of its own.
  const isOwnThis = receiver.kind === ts.SyntaxKind.ThisKeyword && lastName(owner) !== "prototype";
  return !isOwnThis && unwrap(receiver).getText() !== unwrap(owner).getText();
}

/** False where a member is only called, tested, replaced, or asked for a member of its own. */
function isHandedOn(member: ts.Node): boolean {
  const node = wrapped(member);
  const { parent } = node;
  if (writeTo(node)) return false;
  if (ts.isCallExpression(parent)) return parent.expression !== node && !INSPECTS.test(lastName(parent) ?? "");
  if (ts.isConditionalExpression(parent)) return parent.condition !== node && isHandedOn(parent);
  if (!ts.isBinaryExpression(parent)) return !ONLY_LOOKS.some((is) => is(parent));
  if (!isLogical(parent)) return parent.right === node && /^(\|\||\?\?)?=$/.test(operatorOf(parent) ?? "");
  const isTest = operatorOf(parent) === "&&" && parent.left === node;
  return !isTest && (ts.isCallExpression(wrapped(parent).parent) || isHandedOn(parent));
}

const ONLY_LOOKS = [
  ts.isPropertyAccessExpression,
  ts.isIfStatement,
  ts.isPrefixUnaryExpression,
  ts.isTypeOfExpression,
  ts.isDeleteExpression,
  ts.isTemplateSpan,
];
