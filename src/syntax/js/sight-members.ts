import type { TSESTree } from "@typescript-eslint/types";
import { classNames, declaredType, isDefinition, isLookAlike, memberMatching } from "./evidence.js";
import { schemaIn, writtenMembers } from "./evidence.js";
import { membersOf, type Module } from "./module.js";
import {
  dottedName,
  sourceOf,
  isClass,
  isFunction,
  keyOf,
  lastName,
  memberName,
  outermost,
  receivingCall,
  stringOf,
} from "./nodes.js";
import type { MemberNode, Node, Path } from "./nodes.js";
import type { Parts, Script, Sighting } from "./sightings.js";
import type { DecoratorStyle, MemberStyle, PackStyle, Style } from "./styles/style.js";
import { HANDLER_KEYS, PLAIN_HANDLER_KEYS, wrapsHandler } from "./styles/vocabulary.js";

/** What a tool has beside its handler: it renders, validates, asks for consent or converts. */
const HOOK =
  /^(render|get|is|has|can|should|needs?|requires?|on|to|parse|validate|check|prepare|format|transform|before|after|experimental_)(?![a-z])|[dD]escription|[eE]nabled|[aA]vailable|[sS]ummar|[cC]omplet/;

/** The tools whose handler is a member of an object or a class. */
export function sightMembers(script: Script, styles: readonly Style[], more: readonly string[]): Sighting[] {
  const byMember = styles.filter((style) => style.form === "member");
  const decorators = styles.filter((style) => style.form === "decorator");
  const packs = styles.filter((style) => style.form === "pack");
  const keys = new Set([...byMember.flatMap(({ handlers }) => (handlers === "any" ? [] : handlers)), ...more]);
  const sightings: Sighting[] = [];
  for (const member of script.module.inventory.members) {
    const { node, up: owner } = member;
    if (!owner || !node.value || owner.node.type === "ObjectPattern") continue;
    if ((node as Partial<TSESTree.MethodDefinition>).decorators?.length)
      sightings.push(...decorated(member, decorators));
    const name = memberName(node) ?? "";
    if (keys.has(name)) sightings.push(...namedHandler(script, member, byMember, more));
    else if (name === "description") sightings.push(...onlyFunction(script, owner, byMember, keys));
    for (const style of packs) if (name === style.handlers) sightings.push(...packed(member, style));
  }
  return sightings;
}

function namedHandler(
  script: Script,
  { node, up }: Path<MemberNode>,
  styles: readonly MemberStyle[],
  more: readonly string[],
): Sighting[] {
  const owner = up as Path;
  const name = memberName(node) ?? "";
  const configured = more.includes(name);
  if (!configured && yieldsToAnother(name, owner.node)) return [];
  const fits = ({ handlers, owner: { is } }: MemberStyle): boolean =>
    handlers !== "any" && (handlers.includes(name) || (configured && is !== "anything"));
  return vouchedFor(script, owner, styles.filter(fits), node.value as Node);
}

/** Beside `execute`, a `run` is one of its steps. */
function yieldsToAnother(name: string, owner: Node): boolean {
  const rank = PLAIN_HANDLER_KEYS.indexOf(name);
  const better = rank < 0 ? [] : [...HANDLER_KEYS, ...PLAIN_HANDLER_KEYS.slice(0, rank)];
  // An abstract method is no member that has a value, and still is the handler.
  const nameOf = (member: Node): string =>
    ("computed" in member && "key" in member ? keyOf(member.key, member.computed) : undefined) ?? "";
  return better.length > 0 && membersOf(owner).some((member) => better.includes(nameOf(member)));
}

/** Whatever it is called, the one function of a definition is its handler. */
function onlyFunction(script: Script, owner: Path, styles: readonly MemberStyle[], keys: Set<string>): Sighting[] {
  const open = styles.filter(({ handlers }) => handlers === "any");
  if (open.length === 0 || owner.node.type !== "ObjectExpression") return [];
  const { module } = script;
  const schema = schemaIn(module, owner.node, owner);
  if (!schema || !/schema|^parameters$/i.test(memberName(schema) ?? "")) return [];
  const members = writtenMembers(owner.node);
  if (members.some((member) => keys.has(memberName(member) ?? ""))) return [];
  const isCandidate = (member: MemberNode): boolean =>
    member !== schema && !HOOK.test(memberName(member) ?? "") && holdsFunction(module, member, owner);
  const [only, ...others] = members.filter(isCandidate);
  return only && others.length === 0 ? vouchedFor(script, owner, open, only.value as Node) : [];
}

function holdsFunction(module: Module, member: MemberNode, from: Path): boolean {
  const isAccessor = "kind" in member && (member.kind === "get" || member.kind === "set");
  return !isAccessor && member.value !== null && isFunction(module.resolve(member.value, from));
}

function vouchedFor(script: Script, owner: Path, styles: readonly MemberStyle[], handler: Node): Sighting[] {
  const style = styles.find((each) => vouches(script.module, each, owner));
  if (!style || (script.version >= 2 && isLookAlike(owner))) return [];
  return [{ style, path: owner, parts: { ...partsOf(script.module, owner), handler } }];
}

function partsOf(module: Module, owner: Path): Omit<Parts, "handler"> {
  const inner = isDefinition(module, owner.node, owner) ? undefined : innerDefinition(module, owner);
  const definition = inner ?? owner.node;
  return { definition, schema: schemaIn(module, definition, owner)?.value ?? undefined };
}

function vouches(module: Module, { owner: wanted }: MemberStyle, owner: Path): boolean {
  const holder = owner.up?.node;
  switch (wanted.is) {
    case "anything":
      return true;
    case "described":
      return isDescribed(owner.node, wanted.schemas);
    case "evident":
      return isDefinition(module, owner.node, owner) || innerDefinition(module, owner) !== undefined;
    case "derived":
      return overridesTool(module, owner);
    case "class":
      return holder !== undefined && isClass(holder) && classNames(holder).some((name) => wanted.named.test(name));
    case "argument":
      return isPassedTo(module, owner, wanted.of) || (wanted.typed?.test(declaredType(owner) ?? "") ?? false);
  }
}

function isDescribed(owner: Node, schemas: readonly string[]): boolean {
  const names = membersOf(owner).map(memberName);
  return names.includes("description") && schemas.some((key) => names.includes(key));
}

/** The `definition` of `{ definition: { name, description, inputSchema }, handler }`. */
function innerDefinition(module: Module, owner: Path): Node | undefined {
  const member = memberMatching(
    owner.node,
    /^(definition|def|tool|schema|spec|declaration|function|config|meta(data)?)$/,
  );
  const inner = member?.value ? module.resolve(member.value, owner) : undefined;
  return inner && isDefinition(module, inner, owner) ? inner : undefined;
}

/** `{ ...searchTool, execute }`, unless it calls the handler that it replaces: then it wraps that one. */
function overridesTool(module: Module, owner: Path): boolean {
  const isTool = (base: Node): boolean =>
    /tool|definition/i.test(dottedName(base) ?? "") || isDefinition(module, module.resolve(base, owner), owner);
  const spreadsTool = membersOf(owner.node).some(
    (member) => member.type === "SpreadElement" && isTool(member.argument),
  );
  return spreadsTool && !wrapsHandler(sourceOf(owner.node, module.text));
}

function isPassedTo(module: Module, object: Path, callee: RegExp): boolean {
  if (object.node.type !== "ObjectExpression") return false;
  const takesIt = (call: { callee: Node }): boolean => callee.test(lastName(call.callee) ?? "");
  const call = receivingCall(object) ?? receivingCall(factoryOf(object) ?? object);
  if (call) return takesIt(call);
  if (outermost(object).up?.node.type !== "VariableDeclarator") return false;
  const passes = (each: Path<TSESTree.CallExpression>): boolean =>
    each.node.arguments.some((argument) => module.resolve(argument, each) === object.node);
  return module.inventory.calls.some((each) => takesIt(each.node) && passes(each));
}

/** The function that returns this object, as in `defineTool(() => ({ handler }))`. */
function factoryOf(object: Path): Path | undefined {
  const { up } = outermost(object);
  const returning = up?.node.type === "ReturnStatement" ? up.up?.up : up;
  return returning && isFunction(returning.node) ? returning : undefined;
}

function decorated(member: Path<MemberNode>, styles: readonly DecoratorStyle[]): Sighting[] {
  const { decorators, key, value } = member.node as TSESTree.MethodDefinition;
  return decorators.flatMap(({ expression }) => {
    const call = expression.type === "CallExpression" ? expression : undefined;
    const style = styles.find(({ decorator }) => decorator.test(lastName(call?.callee ?? expression) ?? ""));
    const texts = call?.arguments.filter((argument) => stringOf(argument) !== undefined) ?? [];
    const description = texts.find((text) => stringOf(text)?.includes(" "));
    const name = texts.find((text) => text !== description) ?? key;
    const definition = call?.arguments.find((argument) => !texts.includes(argument));
    return style ? [{ style, path: member, parts: { handler: value, name, description, definition } }] : [];
  });
}

function packed({ node, up: owner }: Path<MemberNode>, style: PackStyle): Sighting[] {
  if (owner?.node.type !== "ObjectExpression") return [];
  const isPack = owner.node.properties.some((sibling) => style.beside.includes(memberName(sibling) ?? ""));
  return isPack ? [{ style, path: owner, parts: { handler: node.value as Node }, isTable: true }] : [];
}
