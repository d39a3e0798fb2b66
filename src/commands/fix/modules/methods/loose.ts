import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { isScript, literally } from "../../imports/graph.js";
import { findAll, modifierOf } from "../../text/nodes.js";
import type { Module, Workspace } from "../../workspace/workspace.js";
import { fixedFieldsOf, ownMemberAt, reachedWhileConstructing, thisesIn, type Field } from "./state.js";

/** A private method that could as well be a function. */
export interface LooseMethod {
  node: ts.MethodDeclaration;
  /** Without a `#`. */
  name: string;
  /** Every mention of it. */
  calls: (ts.CallExpression & { expression: ts.PropertyAccessExpression })[];
  /** What it has to be given: the fields that it reads, or that the loose methods which it calls do. */
  fields: Field[];
}

const MOST_FIELDS = 2;
const MOST_PARAMETERS = 5;

/** The methods of a class that use no state or little, and that nothing outside the class can reach. */
export function looseMethodsOf(owner: ts.ClassDeclaration, module: Module, workspace: Workspace): LooseMethod[] {
  const fixed = fixedFieldsOf(owner);
  const early = reachedWhileConstructing(owner);
  const mentions = groupBy(findAll(module.source, isName), ({ text }) => text.replace("#", ""));
  const loose = new Map<string, LooseMethod>();
  for (const node of owner.members.filter(ts.isMethodDeclaration).filter((each) => isPlain(each, owner))) {
    const name = node.name.getText().replace("#", "");
    const calls = (mentions.get(name) ?? []).filter((each) => each !== node.name).map((each) => callAt(each, owner));
    if (calls.length > 0 && calls.every((call) => call !== undefined) && isFree(name, node, module)) {
      loose.set(node.name.getText(), { node, name, calls, fields: [] });
    }
  }
  for (const key of spelledElsewhere([...loose.keys()], owner, module, workspace)) loose.delete(key);

  // Each round may take away a method that others call, or add a field that they have to pass on.
  for (let settled = false; !settled;) {
    settled = true;
    for (const [key, method] of loose) {
      const fields = fieldsFor(method.node, owner, fixed, loose);
      if (!fields || (fields.length > 0 && (early.has(key) || !canTake(method.node, fields)))) loose.delete(key);
      else if (fields.length === method.fields.length) continue;
      method.fields = fields ?? [];
      settled = false;
    }
  }
  return [...loose.values()];
}

function isName(node: ts.Node): node is ts.Identifier | ts.PrivateIdentifier | ts.StringLiteralLike {
  return ts.isMemberName(node) || ts.isStringLiteralLike(node);
}

function isPlain(method: ts.MethodDeclaration, owner: ts.ClassDeclaration): boolean {
  const isPrivate =
    ts.isPrivateIdentifier(method.name) || modifierOf(method, ts.SyntaxKind.PrivateKeyword) !== undefined;
  const typeParameters = owner.typeParameters?.map(({ name }) => name.text) ?? [];
  const isOfTheClass = (node: ts.Node): boolean =>
    ts.isDecorator(node) ||
    ts.isThisTypeNode(node) ||
    ts.isMetaProperty(node) ||
    node.kind === ts.SyntaxKind.SuperKeyword ||
    (ts.isIdentifier(node) && [...typeParameters, "arguments", "this"].includes(node.text));
  return (
    isPrivate && ts.isMemberName(method.name) && method.body !== undefined && findAll(method, isOfTheClass).length === 0
  );
}

/** The call, where a mention of a method is `this.method(…)`, or `Class.method(…)`. */
function callAt({ parent }: ts.Node, owner: ts.ClassDeclaration): LooseMethod["calls"][number] | undefined {
  if (!ts.isPropertyAccessExpression(parent) || ownMemberAt(parent.expression, owner) !== parent) return undefined;
  const call = parent.parent;
  const isCall = ts.isCallExpression(call) && call.expression === parent && !call.questionDotToken;
  return isCall ? (call as LooseMethod["calls"][number]) : undefined;
}

/** A method may be called `delete` or `fetch`, and a function may not. */
function isFree(name: string, method: ts.Node, { checker }: Module): boolean {
  const isReserved = ts.identifierToKeywordKind(ts.factory.createIdentifier(name)) !== undefined;
  return !isReserved && !checker.resolveName(name, method, ts.SymbolFlags.Value, false);
}

/** `private` holds only for the compiler: a test may call the method, or put a spy in its place. */
function spelledElsewhere(
  names: readonly string[],
  owner: ts.ClassDeclaration,
  { file }: Module,
  workspace: Workspace,
): string[] {
  const texts = workspace.paths
    .filter((other) => other !== file && isScript(other))
    .map((other) => workspace.read(other) ?? "");
  const users = texts.filter((text) => text.includes(owner.name?.text ?? ""));
  return names.filter((name) => {
    const asMember = new RegExp(`(\\.|["'\`])${literally(name)}\\b`);
    return !name.startsWith("#") && users.some((text) => asMember.test(text) || text.includes(` ${name}(`));
  });
}

/** Undefined where the method uses any other part of its class. */
function fieldsFor(
  method: ts.MethodDeclaration,
  owner: ts.ClassDeclaration,
  fixed: ReadonlyMap<string, Field>,
  loose: ReadonlyMap<string, LooseMethod>,
): Field[] | undefined {
  const needed = new Set<Field>();
  for (const node of thisesIn(method, owner)) {
    const access = ownMemberAt(node, owner);
    const key = access?.name.text ?? "";
    const field = access && !isCallee(access) ? fixed.get(key) : undefined;
    const fields = field ? [field] : loose.get(key)?.fields;
    if (!fields) return undefined;
    for (const each of fields) needed.add(each);
  }
  return [...fixed.values()].filter((field) => needed.has(field));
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
