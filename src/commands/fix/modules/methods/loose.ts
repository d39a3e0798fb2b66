import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { isPrivate, looksUpMethods, passedAlone } from "../../functions/hazards/receivers.js";
import { filesMentioning, mayHoldInstance } from "../../functions/mentions.js";
import type { ModuleInProject } from "../../functions/subject.js";
import { literally } from "../../imports/graph.js";
import { findAll, isReserved, modifierOf } from "../../text/nodes.js";
import { withFields } from "./given.js";
import { lineageOf } from "./lineage.js";
import { isOnInstance, isStatic, ownMemberAt, thisesIn, type Field } from "./state.js";

/** A method that could as well be a function. */
export interface LooseMethod {
  node: ts.MethodDeclaration;
  /** Of the function: without a `#` or `_`. */
  name: string;
  /** Every mention of it. Undefined where others may reach it, so that it has to stay and call the function. */
  calls: MethodCall[] | undefined;
  /** What it has to be given: the fields that it reads, or that the loose methods which it calls do. */
  fields: Field[];
}

export type MethodCall = ts.CallExpression & { expression: ts.PropertyAccessExpression };

/** A shorter body is not worth a method that only forwards. */
const LEAST_FORWARDED_LINES = 10;

/** The methods of a class that use no state, or little. With `mayPassInstance`, that may be a few public members. */
export function looseMethodsOf(
  owner: ts.ClassDeclaration,
  module: ModuleInProject,
  mayPassInstance: boolean,
): LooseMethod[] {
  const mentions = groupBy(findAll(module.source, isName), ({ text }) => text.replace("#", ""));
  const namesakes = groupBy(findAll(module.source, ts.isMethodDeclaration), functionNameOf);
  const findsByName = lineageOf(owner, module.checker).some(
    (each) => findAll(each, (node) => looksUpMethods(module, node)).length > 0,
  );
  const isHidden = (method: ts.MethodDeclaration): boolean =>
    ts.isPrivateIdentifier(method.name) ||
    (isPrivate(method) && !findsByName && !isSpelledElsewhere(method.name.getText(), owner, module));
  const methods = owner.members.filter(ts.isMethodDeclaration).flatMap((node): LooseMethod[] => {
    const key = node.name.getText().replace("#", "");
    const name = functionNameOf(node);
    if (!isPlain(node, owner) || namesakes.get(name)?.length !== 1 || !isFree(name, node, module)) return [];
    const calls = (mentions.get(key) ?? []).filter((each) => each !== node.name).map((each) => callAt(each, node));
    const isOnlyCalled = calls.every((call) => call !== undefined);
    if (isOnlyCalled && calls.length > 0 && isHidden(node)) {
      return calls.every((call) => isFree(name, call, module)) ? [{ node, name, calls, fields: [] }] : [];
    }
    const staysHome = (): boolean => isOnlyCalled && !passedAlone(module, node);
    return canForward(node) && (canBeHandedOn(node, owner) || staysHome())
      ? [{ node, name, calls: undefined, fields: [] }]
      : [];
  });
  return withFields(methods, owner, module, mayPassInstance);
}

const functionNameOf = ({ name }: ts.MethodDeclaration): string => name.getText().replace(/^#?_*(?=[a-zA-Z])|^#/, "");

/** Without its instance it could not read a field to pass on. And frameworks ask a function whether it is `async`. */
function canBeHandedOn(method: ts.MethodDeclaration, owner: ts.ClassDeclaration): boolean {
  return thisesIn(method, owner).length === 0 && !modifierOf(method, ts.SyntaxKind.AsyncKeyword);
}

/** Its parameters have to reach the function as they came. */
function canForward({ body, parameters, asteriskToken }: ts.MethodDeclaration): boolean {
  const isPassable = ({ name, initializer }: ts.ParameterDeclaration): boolean =>
    ts.isIdentifier(name) && /^([\d.]+|true|false|null|\{\}|\[\]|["'][^"']*["'])$/.test(initializer?.getText() ?? "0");
  return (
    !asteriskToken && parameters.every(isPassable) && (body?.getText().split("\n").length ?? 0) >= LEAST_FORWARDED_LINES
  );
}

function isName(node: ts.Node): node is ts.Identifier | ts.PrivateIdentifier | ts.StringLiteralLike {
  return ts.isMemberName(node) || ts.isStringLiteralLike(node);
}

function isPlain(method: ts.MethodDeclaration, owner: ts.ClassDeclaration): boolean {
  const isOverloaded = owner.members.some(
    (other) => other !== method && other.name?.getText() === method.name.getText(),
  );
  const isOfTheClass = (node: ts.Node): boolean =>
    ts.isDecorator(node) ||
    ts.isThisTypeNode(node) ||
    ts.isMetaProperty(node) ||
    node.kind === ts.SyntaxKind.SuperKeyword ||
    (ts.isPrivateIdentifier(node) && node !== method.name && !accessAt(node, owner)) ||
    (ts.isIdentifier(node) && ["arguments", "this"].includes(node.text));
  return (
    !isOverloaded &&
    ts.isMemberName(method.name) &&
    method.body !== undefined &&
    findAll(method, isOfTheClass).length === 0
  );
}

/** The whole of `this.name` or `Class.name`, given the name. */
function accessAt({ parent }: ts.Node, owner: ts.ClassLikeDeclaration): ts.PropertyAccessExpression | undefined {
  return ts.isPropertyAccessExpression(parent) ? ownMemberAt(parent.expression, owner) : undefined;
}

/** The call, where a mention of a method is one. */
function callAt(mention: ts.Node, method: ts.MethodDeclaration): MethodCall | undefined {
  const access = accessAt(mention, method.parent as ts.ClassDeclaration);
  if (access?.name !== mention || isOnInstance(access) === isStatic(method)) return undefined;
  const call = access.parent;
  const isCall = ts.isCallExpression(call) && call.expression === access && !call.questionDotToken;
  return isCall ? (call as MethodCall) : undefined;
}

/** Whether a function of this name would neither hide anything nor be hidden, at a place. */
function isFree(name: string, place: ts.Node, { checker }: ModuleInProject): boolean {
  const inside = ts.isMethodDeclaration(place) ? (place.parameters[0] ?? place) : place;
  return !isReserved(name) && !checker.resolveName(name, inside, ts.SymbolFlags.Value, false);
}

/** `private` holds only for the compiler: a test may call the method, or put a spy in its place. */
function isSpelledElsewhere(name: string, owner: ts.ClassDeclaration, module: ModuleInProject): boolean {
  const asMember = new RegExp(`[."'\`]${literally(name)}\\b|\\s${literally(name)}\\(`);
  return filesMentioning(module, name).some(
    (script) =>
      script.file !== module.file &&
      asMember.test(script.text) &&
      mayHoldInstance(module, owner.name?.text ?? "", script),
  );
}
