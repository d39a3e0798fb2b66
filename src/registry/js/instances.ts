import { ts } from "ts-morph";
import { remembered } from "../../collections.js";
import { argumentsOf, enter } from "./calls.js";
import { valueOfDeclaration } from "./declarations.js";
import { evaluate, keyOf } from "./evaluate.js";
import { define, merge, propertySlot } from "./literals.js";
import { asList } from "./members.js";
import { afterMutations } from "./mutations.js";
import { hasModifier, isAssignment, isFunction, lastName, ownName, walk } from "./nodes.js";
import type { FunctionSyntax } from "./nodes.js";
import { inside, list, slot, table, textOf, TOP, unknown } from "./values.js";
import type { Class, Env, List, Slot, TableValue, Value } from "./values.js";

export function evaluateNew(node: ts.NewExpression, env: Env): Value {
  const args = argumentsOf(node, env);
  const first = (): Value => args.items[0]?.value() ?? list(node, [], args.gaps);
  const target = evaluate(node.expression, env);
  if (target.kind === "class") return instantiate(target, args, env);
  const name = lastName(node.expression);
  if (name === "Set") return asList(first(), node);
  if (name === "Map") return mapOf(asList(first(), node));
  // A library's tool class, such as LangChain's DynamicStructuredTool, stands for the definition that it is given.
  return name.endsWith("Tool") && first().kind === "table" ? first() : unknown(node);
}

function mapOf({ node, items, gaps }: List): TableValue {
  const result = table(node, [], [...gaps]);
  for (const pair of items) {
    const [key, value] = asList(pair.value()).items;
    define(result, value && textOf(key?.value()), { node: key?.node ?? pair.node, value: (value ?? pair).value });
  }
  return result;
}

/** The fields of `new cls(...args)`. Arguments to `super` arrive under the names that the base class gives them. */
export function instantiate(cls: Class, args: List = list(cls.node, [], [cls.node]), caller: Env = TOP): TableValue {
  const self = table(cls.node);
  if (caller.stack.includes(cls.node)) return table(cls.node, [], [cls.node]);
  const outside = inside(caller, { stack: [...caller.stack, cls.node] });
  const layers: [Class, Env][] = [];
  let given = args;
  for (const layer of lineageOf(cls)) {
    const node = constructorOf(layer);
    const home = inside(layer.env, { self, stack: outside.stack });
    const env = node ? enter({ kind: "closure", node, env: home }, given, outside) : home;
    if (node) given = superArguments(node, env);
    layers.unshift([layer, env]);
  }
  if (given !== args) passToUnknownBase(self, given);
  for (const [layer, env] of layers) addMembers(self, layer, env);
  return self;
}

/** A class and those of its ancestors that the project declares, the nearest first. */
export function lineageOf(cls: Class): Class[] {
  const lineage = [cls];
  for (const { node, env } of lineage) {
    const written = baseOf(node);
    const base = written && evaluate(written, env);
    if (base?.kind === "class" && lineage.every((known) => known.node !== base.node)) lineage.push(base);
  }
  return lineage;
}

export function baseOf(node: ts.ClassLikeDeclaration): ts.Expression | undefined {
  return node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0]?.expression;
}

export function constructorOf({ node }: Class): FunctionSyntax | undefined {
  return node.members.filter(ts.isConstructorDeclaration).find((member) => isFunction(member));
}

export function staticsOf(cls: Class): TableValue {
  const statics = table(cls.node);
  for (const { node, env } of lineageOf(cls).reverse()) {
    for (const member of node.members.filter(isStatic)) define(statics, keyOf(member, env), staticSlot(member));
  }
  return statics;
}

/** Shared between reads, so that a static that depends on itself is noticed. */
const staticSlot = remembered((member: ts.ClassElement): Slot => propertySlot(member, TOP, evaluate(member.parent)));

/** Outside a call, `this` is any instance of the class around it. */
export function thisAt(node: ts.Node, env: Env): Value {
  if (env.self) return env.self;
  const member = ts.findAncestor(node, ts.isClassElement);
  if (!member || !ts.isClassLike(member.parent)) return unknown(node);
  return isStatic(member) ? evaluate(member.parent) : anyInstance(member.parent).value();
}

const anyInstance = remembered((node: ts.ClassLikeDeclaration) =>
  slot(node, () => instantiate({ kind: "class", node, env: TOP })),
);

/** Each `this.name` in a class. */
export const fieldUsesIn = remembered((node: ts.Node) => walk(node).filter(isOwnField));

function isOwnField(node: ts.Node): node is ts.PropertyAccessExpression {
  return ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
}

function isStatic(member: ts.ClassElement): boolean {
  return hasModifier(member, ts.SyntaxKind.StaticKeyword);
}

function expressionsIn({ body }: FunctionSyntax): ts.Expression[] {
  const statements = ts.isBlock(body) ? body.statements.filter(ts.isExpressionStatement) : [];
  return statements.map((statement) => statement.expression);
}

function superArguments(constructor: FunctionSyntax, env: Env): List {
  const calls = expressionsIn(constructor).filter(ts.isCallExpression);
  const call = calls.find(({ expression }) => expression.kind === ts.SyntaxKind.SuperKeyword);
  return call ? argumentsOf(call, env) : list(constructor);
}

/** An options object names its own fields. Positional arguments could be any field, though the name comes first. */
function passToUnknownBase(self: TableValue, { node, items }: List): void {
  const [first] = items;
  if (!first) return;
  const value = first.value();
  const isName = textOf(value) !== undefined;
  if (isName) self.fields.set("name", first);
  if (value.kind === "table") merge(self, value);
  else if (isName || items.length > 1) self.gaps.push(node);
}

function addMembers(self: TableValue, cls: Class, env: Env): void {
  const add = (name: string | undefined, field: Slot, written?: ts.Node): void => {
    const uses = (): ts.Node[] => fieldUsesIn(cls.node).filter((use) => use.name.text === name && use !== written);
    if (name !== undefined)
      self.fields.set(
        name,
        slot(field.node, () => afterMutations(field.value(), uses(), env)),
      );
  };
  for (const member of cls.node.members.filter(holdsValue)) add(keyOf(member, env), propertySlot(member, env, self));
  const constructor = constructorOf(cls);
  if (!constructor) return;
  for (const parameter of constructor.parameters.filter((node) =>
    ts.isParameterPropertyDeclaration(node, constructor),
  )) {
    add(
      ownName(parameter),
      slot(parameter, () => valueOfDeclaration(parameter, env)),
    );
  }
  for (const { left, right } of expressionsIn(constructor).filter(isAssignment)) {
    if (isOwnField(left))
      add(
        left.name.text,
        slot(left, () => evaluate(right, env)),
        left,
      );
  }
}

function holdsValue(member: ts.ClassElement): boolean {
  if (isStatic(member) || ts.isConstructorDeclaration(member) || ts.isSetAccessor(member)) return false;
  return ts.isPropertyDeclaration(member) ? member.initializer !== undefined : isFunction(member);
}
