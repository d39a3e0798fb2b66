import { ts } from "ts-morph";
import type { ModuleInProject } from "../../functions/subject.js";
import { wrapped } from "../../functions/tree.js";
import { findAll } from "../../text/nodes.js";
import { reachedWhileConstructing } from "./lineage.js";
import type { LooseMethod } from "./loose.js";
import {
  fixedFieldsOf,
  INSTANCE,
  instanceOf,
  isOnInstance,
  ownMemberAt,
  thisesIn,
  typeParametersOf,
  type Field,
} from "./state.js";

const MOST_FIELDS = 4;
const MOST_PARAMETERS = 5;
/** A method that uses more of its instance belongs where it is. */
const MOST_MEMBERS = 4;

/** What the methods of a class could be given. */
interface Offer {
  owner: ts.ClassDeclaration;
  checker: ts.TypeChecker;
  /** By key, in the order of the parameters. */
  fields: ReadonlyMap<string, Field>;
  /** The members that may run before the fields are set. */
  early: ReadonlySet<string>;
}

/** Those of the methods whose state can be given to them, each with that state. */
export function withFields(
  methods: readonly LooseMethod[],
  owner: ts.ClassDeclaration,
  module: ModuleInProject,
  mayPassInstance: boolean,
): LooseMethod[] {
  const { checker } = module;
  const instance = mayPassInstance ? instanceOf(owner) : undefined;
  const fields = new Map([...(instance ? [[INSTANCE, instance] as const] : []), ...fixedFieldsOf(owner, module)]);
  return settled(methods, { owner, checker, fields, early: reachedWhileConstructing(owner, checker) });
}

/** A round may take away a method that others call, or add a field that they have to pass on. */
function settled(methods: readonly LooseMethod[], offer: Offer): LooseMethod[] {
  const loose = new Map(methods.map((method) => [method.node.name.getText(), method]));
  const next = methods.flatMap((method) => {
    const fields = fieldsFor(method.node, offer, loose);
    return fields && canTake(method.node, fields, offer) ? [{ ...method, fields }] : [];
  });
  const isSettled = methods.every(({ fields }, index) => next[index]?.fields.length === fields.length);
  return isSettled ? next : settled(next, offer);
}

/** Undefined where the method uses any other part of its class. */
function fieldsFor(
  method: ts.MethodDeclaration,
  offer: Offer,
  loose: ReadonlyMap<string, LooseMethod>,
): Field[] | undefined {
  const needed = new Set<string>();
  const members = new Set<string>();
  for (const node of thisesIn(method, offer.owner)) {
    const access = ownMemberAt(node, offer.owner);
    if (!access) return undefined;
    const key = access.name.text;
    // A method that stays may be overridden, so only a call on the instance will do for it.
    const called = loose.get(key);
    if (called?.calls) for (const field of called.fields) needed.add(field.key);
    else if (!isOnInstance(access)) return undefined;
    else if (offer.fields.has(key) && !isCallee(access)) needed.add(key);
    else if (!offer.fields.has(key) && isOpen(access, offer)) members.add(key);
    else return undefined;
  }
  if (members.size > 0) needed.add(INSTANCE);
  return members.size > MOST_MEMBERS ? undefined : [...offer.fields.values()].filter(({ key }) => needed.has(key));
}

function isOpen(access: ts.PropertyAccessExpression, { fields, checker }: Offer): boolean {
  if (!fields.has(INSTANCE) || ts.isPrivateIdentifier(access.name)) return false;
  const declarations = checker.getSymbolAtLocation(access)?.declarations ?? [];
  return declarations.every(
    (each) => !(ts.getCombinedModifierFlags(each) & ts.ModifierFlags.NonPublicAccessibilityModifier),
  );
}

/** A function in a field is called on the instance, and a parameter would not be. */
function isCallee(access: ts.Node): boolean {
  const node = wrapped(access);
  const { parent } = node;
  return ts.isTaggedTemplateExpression(parent) || (ts.isCallExpression(parent) && parent.expression === node);
}

function canTake(method: ts.MethodDeclaration, fields: readonly Field[], { owner, early }: Offer): boolean {
  const generics = typeParametersOf(owner, fields);
  // A type parameter of the class is inferred from a field, or cannot be had.
  const lacking = owner.typeParameters?.filter((each) => !generics.includes(each)).map(({ name }) => name.text) ?? [];
  const names = [...fields.map(({ name }) => name), ...lacking];
  const clashes = findAll(method, ts.isIdentifier).some((node) => !isKey(node) && names.includes(node.text));
  if (clashes || new Set(names).size < names.length || (generics.length > 0 && method.typeParameters)) return false;
  const fits = fields.length <= MOST_FIELDS && fields.length + method.parameters.length <= MOST_PARAMETERS;
  return fields.length === 0 || (fits && !early.has(method.name.getText()));
}

function isKey(node: ts.Identifier): boolean {
  const { parent } = node;
  return (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) && parent.name === node;
}
