import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { isScript, literally } from "../../imports/graph.js";
import { findAll, modifierOf } from "../../text/nodes.js";
import type { TypedModule, Workspace } from "../../workspace/workspace.js";
import { fixedFieldsOf, ownMemberAt, reachedWhileConstructing, thisesIn, type Field } from "./state.js";

/** A method that could as well be a function. */
export interface LooseMethod {
  node: ts.MethodDeclaration;
  /** Without a `#`. */
  name: string;
  /** Every mention of it. Undefined where others may reach it, so that it has to stay and call the function. */
  calls: MethodCall[] | undefined;
  /** What it has to be given: the fields that it reads, or that the loose methods which it calls do. */
  fields: Field[];
}

export type MethodCall = ts.CallExpression & { expression: ts.PropertyAccessExpression };

const MOST_FIELDS = 3;
const MOST_PARAMETERS = 5;
/** A shorter body is not worth a method that only forwards. */
const LEAST_FORWARDED_LINES = 10;

/** The methods of a class that use no state, or little. */
export function looseMethodsOf(owner: ts.ClassDeclaration, module: TypedModule, workspace: Workspace): LooseMethod[] {
  const mentions = groupBy(findAll(module.source, isName), ({ text }) => text.replace("#", ""));
  const isSpelledElsewhere = spelledElsewhere(owner, module, workspace);
  const methods = owner.members.filter(ts.isMethodDeclaration).flatMap((node): LooseMethod[] => {
    const name = node.name.getText().replace("#", "");
    if (!isPlain(node, owner) || !isFree(name, node, module)) return [];
    const calls = (mentions.get(name) ?? []).filter((each) => each !== node.name).map((each) => callAt(each, owner));
    const isMarked = modifierOf(node, ts.SyntaxKind.PrivateKeyword) !== undefined;
    const isHidden = ts.isPrivateIdentifier(node.name) || (isMarked && !isSpelledElsewhere(name));
    const isOnlyCalled = calls.every((call) => call !== undefined);
    if (isHidden && isOnlyCalled && calls.length > 0) return [{ node, name, calls, fields: [] }];
    // One that is handed around may be called without its instance, and could not read a field to pass on.
    const isSafe = isOnlyCalled || thisesIn(node, owner).length === 0;
    return isSafe && canForward(node) ? [{ node, name, calls: undefined, fields: [] }] : [];
  });
  return withFields(methods, owner);
}

/** Those of the methods whose state can be given to them, each with that state. */
function withFields(methods: readonly LooseMethod[], owner: ts.ClassDeclaration): LooseMethod[] {
  const fixed = fixedFieldsOf(owner);
  const early = reachedWhileConstructing(owner);
  const loose = new Map(methods.map((method) => [method.node.name.getText(), method]));
  const next = methods.flatMap((method) => {
    const { node } = method;
    const fields = fieldsFor(node, owner, fixed, loose);
    const fits = fields && (fields.length === 0 || (!early.has(node.name.getText()) && canTake(node, fields)));
    return fits ? [{ ...method, fields }] : [];
  });
  // A round may take away a method that others call, or add a field that they have to pass on.
  const isSettled = methods.every(({ fields }, index) => next[index]?.fields.length === fields.length);
  return isSettled ? next : withFields(next, owner);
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
  const typeParameters = owner.typeParameters?.map(({ name }) => name.text) ?? [];
  const isOfTheClass = (node: ts.Node): boolean =>
    ts.isDecorator(node) ||
    ts.isThisTypeNode(node) ||
    ts.isMetaProperty(node) ||
    node.kind === ts.SyntaxKind.SuperKeyword ||
    (ts.isIdentifier(node) && [...typeParameters, "arguments", "this"].includes(node.text));
  return (
    !isOverloaded &&
    ts.isMemberName(method.name) &&
    method.body !== undefined &&
    findAll(method, isOfTheClass).length === 0
  );
}

/** The call, where a mention of a method is `this.method(…)`, or `Class.method(…)`. */
function callAt({ parent }: ts.Node, owner: ts.ClassDeclaration): MethodCall | undefined {
  if (!ts.isPropertyAccessExpression(parent) || ownMemberAt(parent.expression, owner) !== parent) return undefined;
  const call = parent.parent;
  const isCall = ts.isCallExpression(call) && call.expression === parent && !call.questionDotToken;
  return isCall ? (call as MethodCall) : undefined;
}

/** A method may be called `delete` or `fetch`, and a function may not. */
function isFree(name: string, method: ts.Node, { source, checker }: TypedModule): boolean {
  const isReserved = ts.identifierToKeywordKind(ts.factory.createIdentifier(name)) !== undefined;
  const namesakes = findAll(source, ts.isMethodDeclaration).filter(
    (other) => other.name.getText().replace("#", "") === name,
  );
  return !isReserved && namesakes.length === 1 && !checker.resolveName(name, method, ts.SymbolFlags.Value, false);
}

/** `private` holds only for the compiler: a test may call the method, or put a spy in its place. */
function spelledElsewhere(
  owner: ts.ClassDeclaration,
  { file }: TypedModule,
  workspace: Workspace,
): (name: string) => boolean {
  const texts = workspace.paths
    .filter((other) => other !== file && isScript(other))
    .map((other) => workspace.read(other) ?? "");
  const users = texts.filter((text) => text.includes(owner.name?.text ?? ""));
  return (name) => {
    const asMember = new RegExp(`[."'\`]${literally(name)}\\b|\\s${literally(name)}\\(`);
    return users.some((text) => asMember.test(text));
  };
}

/** Undefined where the method uses any other part of its class. */
function fieldsFor(
  method: ts.MethodDeclaration,
  owner: ts.ClassDeclaration,
  fixed: ReadonlyMap<string, Field>,
  loose: ReadonlyMap<string, LooseMethod>,
): Field[] | undefined {
  const needed = new Set<string>();
  for (const node of thisesIn(method, owner)) {
    const access = ownMemberAt(node, owner);
    const key = access?.name.text ?? "";
    const field = access && !isCallee(access) ? fixed.get(key) : undefined;
    // A method that stays may be overridden, so only a call on the instance will do for it.
    const called = loose.get(key);
    const fields = field ? [field] : called?.calls && called.fields;
    if (!fields) return undefined;
    for (const each of fields) needed.add(each.key);
  }
  return [...fixed.values()].filter(({ key }) => needed.has(key));
}

/** A function in a field is called on the instance, and a parameter would not be. */
function isCallee(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isNonNullExpression(parent) || ts.isParenthesizedExpression(parent)) return isCallee(parent);
  return ts.isTaggedTemplateExpression(parent) || (ts.isCallExpression(parent) && parent.expression === node);
}

function canTake(method: ts.MethodDeclaration, fields: readonly Field[]): boolean {
  const isVariable = (node: ts.Identifier): boolean =>
    !(
      (ts.isPropertyAccessExpression(node.parent) || ts.isPropertyAssignment(node.parent)) &&
      node.parent.name === node
    );
  const clashes = findAll(method, ts.isIdentifier).some(
    (node) => isVariable(node) && fields.some(({ name }) => name === node.text),
  );
  return !clashes && fields.length <= MOST_FIELDS && fields.length + method.parameters.length <= MOST_PARAMETERS;
}
