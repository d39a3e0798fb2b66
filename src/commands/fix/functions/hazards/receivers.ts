import { ts } from "ts-morph";
import type { Cut } from "../cuts/cut.js";
import { alwaysDoes, predecessorsOf } from "../flow/certainty.js";
import { isJump } from "../flow/exits.js";
import { writeTo } from "../flow/variables.js";
import { runAtOnceBy } from "../flow/waits.js";
import { filesMentioning, mayHoldInstance, wordPattern } from "../mentions.js";
import { Obstacle } from "../obstacle.js";
import { perSubject, type CutSubject, type ModuleInProject } from "../subject.js";
import {
  ancestorsOf,
  hasModifier,
  isLogical,
  isUnit,
  nameOf,
  nodesIn,
  operatorOf,
  ownNodesIn,
  receiverOf,
  unitOf,
  unwrap,
  wrapped,
} from "../tree.js";
import { looseMethodsIn } from "./loose-methods.js";

const SETS_PROTOTYPE = /^(\w+\.setPrototypeOf\(this,|\(?this( as any\))?\.__proto__ =[^=])(?!\s*new\.target)/;

/** A new method is reached through `this`, so `this` has to be an instance wherever the member is called. */
export const borrowing = perSubject((subject: CutSubject, member: ts.Node): Obstacle | undefined => {
  const doubt = nodesIn([member]).find(
    (node) => node.kind === ts.SyntaxKind.ThisKeyword && receiverOf(node) === member && isDoubted(node),
  );
  if (doubt) return new Obstacle(doubt, "the code allows for `this` not being an instance");
  const lookUp = nodesIn([member.parent]).find((node) => looksUpMethods(subject, node));
  if (lookUp) return new Obstacle(lookUp, "the class finds its methods by name, and might find a new one");
  const swap = ts.isConstructorDeclaration(member) && prototypeSwapIn(subject, member);
  if (swap) return new Obstacle(swap, "the instance may be given another prototype, which would lack a new method");
  const owner = nameOf(member.parent) ?? "";
  const reader = filesMentioning(subject, `${owner}.prototype`).find(({ file }) =>
    subject.workspace.summary(file, looseMethodsIn).listed.has(owner),
  );
  if (reader) return new Obstacle(member, `${reader.file} goes through the methods of \`${owner}\` by name`);
  const name = nameOf(member);
  if (name === undefined || !ts.isMethodDeclaration(member)) return undefined;
  const borrower = filesMentioning(subject, owner).find(
    ({ file, text }) => text.includes(name) && subject.workspace.summary(file, looseMethodsIn).borrowed.has(name),
  );
  return borrower && new Obstacle(member, `${borrower.file} may call \`${name}\` on an object that is no instance`);
});

/** A class of errors often sets its own prototype, and so takes a subclass's away. A callable one returns a function. */
function prototypeSwapIn(subject: CutSubject, constructor: ts.ConstructorDeclaration): ts.Node | undefined {
  const swaps = (node: ts.Node): boolean => {
    if (ts.isReturnStatement(node)) {
      const unit = unitOf(node);
      const isOfBase = unit !== constructor && unit?.kind === ts.SyntaxKind.Constructor;
      return isOfBase && node.expression !== undefined && !/^(new Proxy\()?this\b/.test(node.expression.getText());
    }
    return (ts.isCallExpression(node) || ts.isBinaryExpression(node)) && SETS_PROTOTYPE.test(node.getText());
  };
  const steps = ownNodesIn([constructor.body ?? constructor]).filter((node) => !ts.isNewExpression(node));
  return steps.find((node) => runAtOnceBy(subject, node).some(swaps));
}

/** A method that is passed on its own has no `this`, and works as long as it takes no path that uses it. */
export function detachment(subject: CutSubject, member: ts.Node, { first }: Cut): Obstacle | undefined {
  const isUse = (node: ts.Node): boolean =>
    ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
  const earlier = [first, ...ancestorsOf(first, member).filter(isUnit)].flatMap((node) =>
    predecessorsOf(node, unitOf(node)),
  );
  const goesThrough = (node: ts.Node): boolean =>
    !ownNodesIn([node]).some((each) => isJump(each) || ts.isThrowStatement(each));
  const certain = [...earlier.map(({ before }) => before), ...[first].filter(goesThrough)];
  return certain.some((node) => alwaysDoes(node, isUse)) ? undefined : passedAlone(subject, member);
}

export const passedAlone = perSubject((subject: ModuleInProject, member: ts.Node): Obstacle | undefined => {
  const name = ts.isMethodDeclaration(member) ? nameOf(member) : undefined;
  if (name === undefined) return undefined;
  // A sieve, which saves parsing the files that only call it.
  const isNotCalled = new RegExp(`${wordPattern(name)}(?!\\s*[(<:])`);
  const { workspace } = subject;
  const isStatic = hasModifier(member, ts.SyntaxKind.StaticKeyword);
  const mayHold = (owner: string): boolean => isStatic || !isClassName(subject, owner);
  const passes = (file: string): boolean =>
    workspace.summary(file, looseMethodsIn).passed.get(name)?.some(mayHold) ?? false;
  const passer = filesMentioning(subject, name)
    .filter(({ file, text }) => isNotCalled.test(text) && passes(file))
    .find(
      (each) =>
        each.file === subject.file ||
        (!isPrivate(member) && mayHoldInstance(subject, nameOf(member.parent) ?? "", each)),
    );
  return passer && new Obstacle(member, `${passer.file} may pass \`${name}\` on without its \`this\``);
});

const isClassName = perSubject(
  (subject: ModuleInProject, name: string) =>
    /^[A-Z]/.test(name) &&
    filesMentioning(subject, `class ${name}`).some(({ text }) => new RegExp(`class ${wordPattern(name)}`).test(text)),
);

export function isPrivate(member: ts.Node): boolean {
  const name = ts.getNameOfDeclaration(member as ts.Declaration);
  return hasModifier(member, ts.SyntaxKind.PrivateKeyword) || (name !== undefined && ts.isPrivateIdentifier(name));
}

export function looksUpMethods({ checker }: ModuleInProject, node: ts.Node): boolean {
  if (ts.isIdentifier(node)) return node.text === "getOwnPropertyNames";
  if (!ts.isElementAccessExpression(node) || unwrap(node.expression).kind !== ts.SyntaxKind.ThisKeyword) return false;
  const key = node.argumentExpression;
  // A name in capitals or with a `k` before it is a constant or a symbol.
  if (writeTo(node) || ts.isLiteralExpression(key) || /^(k?[A-Z]|_)[\w.]*$/.test(key.getText())) return false;
  return !(checker.getTypeAtLocation(key).flags & (ts.TypeFlags.ESSymbolLike | ts.TypeFlags.NumberLike));
}

function isDoubted(receiver: ts.Node): boolean {
  const node = wrapped(receiver);
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent)) return parent.questionDotToken !== undefined;
  const isLeft = ts.isBinaryExpression(parent) && parent.left === node;
  const isTest = ts.isIfStatement(parent) || (ts.isConditionalExpression(parent) && parent.condition === node);
  return (
    isTest ||
    ts.isPrefixUnaryExpression(parent) ||
    ts.isTypeOfExpression(parent) ||
    (isLeft && (isLogical(parent) || /^(instanceof|[!=]==?)$/.test(operatorOf(parent) ?? "")))
  );
}

/** Only a constructor may use `this` late, and to the compiler only a constructor initialises a field. */
export function constructorWork(subject: CutSubject, { nodes, first, span }: Cut): Obstacle | undefined {
  const member = receiverOf(first);
  if (!member || !ts.isConstructorDeclaration(member)) return undefined;
  const superCall = nodesIn([member]).findLast(
    (node) => node.kind === ts.SyntaxKind.SuperKeyword && ts.isCallExpression(node.parent),
  );
  const receiver = nodesIn(nodes).find((node) => node.kind === ts.SyntaxKind.ThisKeyword);
  if (receiver && superCall && superCall.parent.end > span[0])
    return new Obstacle(receiver, "`this` is not there before `super()`");
  const field = subject.style.typed && ownNodesIn(nodes).find((node) => initialisesField(subject, node));
  return field ? new Obstacle(field, `only the constructor can initialise \`${field.getText()}\``) : undefined;
}

function initialisesField({ checker }: CutSubject, node: ts.Node): boolean {
  if (!ts.isPropertyAccessExpression(node) || node.expression.kind !== ts.SyntaxKind.ThisKeyword || !writeTo(node))
    return false;
  const field = checker.getSymbolAtLocation(node)?.valueDeclaration;
  if (!field || !ts.isPropertyDeclaration(field)) return false;
  const mayStayUnset = field.initializer ?? field.questionToken ?? field.exclamationToken;
  return hasModifier(field, ts.SyntaxKind.ReadonlyKeyword) || !mayStayUnset;
}
