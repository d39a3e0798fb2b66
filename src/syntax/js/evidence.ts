import type { TSESTree } from "@typescript-eslint/types";
import { looksLikeToolName } from "../dispatch.js";
import { membersOf, type Module } from "./module.js";
import { ancestors, dottedName, isCall, isClass, isMember, lastName, memberName, outermost } from "./nodes.js";
import { receivingCall, stringOf, unwrap, type ClassNode, type MemberNode, type Node, type Path } from "./nodes.js";

// What shows that something is a tool, whatever it is called, and what shows that it only looks like one.

/** Only a tool has one of these. */
const TOOL_SCHEMA_KEY = /^(input_?schema|param(eter)?s?_?(json)?_?schema|args_?(schema|shape))$/i;
/** Commands and prompts have these too, so the value must look like a schema. */
const SCHEMA_KEY = /^(parameters|params|schema|args|arguments|inputs?)$/;
const DESCRIPTION_KEY = /^(get|tool|model)?description$/i;
const SCHEMA_LIBRARY = /^(z|zod|v|t|s|S|Type|Schema|yup|Joi|type|tool)$/;
const OTHER_KIND = /(prompt|resource|command|route|option|workflow|step)(s|template|definition|metadata)?$/i;

/** A field with no value is filled from outside, as in a class that adapts any tool. */
export const writtenMembers = (owner: Node): MemberNode[] =>
  membersOf(owner)
    .filter(isMember)
    .filter(({ value }) => value);

export function memberMatching(owner: Node, key: RegExp): MemberNode | undefined {
  return writtenMembers(owner).find((member) => key.test(memberName(member) ?? ""));
}

/** The member that holds a tool's schema. */
export function schemaIn(module: Module, owner: Node, from: Path): MemberNode | undefined {
  const holdsSchema = (member: MemberNode): boolean =>
    SCHEMA_KEY.test(memberName(member) ?? "") && member.value !== null && isSchema(module, member.value, from);
  return memberMatching(owner, TOOL_SCHEMA_KEY) ?? writtenMembers(owner).find(holdsSchema);
}

/** A description and a schema. Beside a key that only tools have, a name will do for the description. */
export function isDefinition(module: Module, owner: Node, from: Path): boolean {
  if (memberMatching(owner, DESCRIPTION_KEY)) return schemaIn(module, owner, from) !== undefined;
  return memberMatching(owner, /^name$/) !== undefined && memberMatching(owner, TOOL_SCHEMA_KEY) !== undefined;
}

/** A call into a schema library, a JSON Schema, an object of either, or what is named like one. */
export function isSchema(module: Module, expression: Node, from: Path, depth = 0): boolean {
  const node = module.resolve(expression, from);
  if (/(schema|shape|parameters|params?)$/i.test(lastName(node) ?? "")) return true;
  if (isCall(node)) return buildsSchema(node);
  if (node.type !== "ObjectExpression" || depth > 1) return false;
  const members = writtenMembers(node);
  const isJsonSchema = members.some(
    (member) => memberName(member) === "type" && /object/i.test(spelling(member.value)),
  );
  if (isJsonSchema || node.properties.length === 0) return true;
  return members.some(({ value }) => value && isSchema(module, value, from, depth + 1));
}

const spelling = (node: Node | null): string => (node && (stringOf(node) ?? lastName(node))) ?? "";

/** `z.string().optional()`, `toJsonSchema(shape)` and `pageSchema.describe("...")`. */
function buildsSchema(call: Node): boolean {
  let node = unwrap(call);
  while (isCall(node) || node.type === "MemberExpression") {
    if (/schema/i.test(lastName(node) ?? "")) return true;
    node = unwrap(isCall(node) ? node.callee : node.object);
  }
  const root = lastName(node) ?? "";
  return SCHEMA_LIBRARY.test(root) || /schema/i.test(root);
}

/** A string that a client would take for a name, or a reference that may hold one. */
export function isName(module: Module, expression: Node, from: Path): boolean {
  const node = module.resolve(expression, from);
  const text = stringOf(node);
  if (text !== undefined) return looksLikeToolName(text);
  if (node.type === "TemplateLiteral") return node.quasis.every(({ value }) => /^[\w.-]*$/.test(value.raw));
  return /name|tool|(^|\.)[A-Z][A-Z_]+(\.|$)/i.test(dottedName(node) ?? "");
}

/** Some words of prose, or a reference that is named for them. */
export function isDescription(module: Module, expression: Node, from: Path): boolean {
  const node = module.resolve(expression, from);
  if (node.type === "BinaryExpression") return isDescription(module, node.right, from) || node.left.type === node.type;
  if (node.type === "TemplateLiteral") return node.quasis.some(({ value }) => value.raw.includes(" "));
  return stringOf(node)?.includes(" ") ?? /desc(ription)?$/i.test(lastName(node) ?? "");
}

/** `definePrompt`, `registerResource` and `SlashCommand`, but not `commandTool`. */
export function namesOtherKind(name: string | undefined): boolean {
  return OTHER_KIND.test(name ?? "");
}

/** Whether an object or a class is declared to be a prompt, a resource or a command. */
export function isLookAlike(owner: Path): boolean {
  const holder = owner.up?.node;
  if (holder && isClass(holder)) {
    const names = classNames(holder);
    return names.some(namesOtherKind) && !names.some((name) => name.includes("Tool"));
  }
  // A prompt lists its arguments, and so does a process to spawn.
  const args = memberMatching(owner.node, /^(args|arguments)$/)?.value;
  if (args && unwrap(args).type === "ArrayExpression" && !memberMatching(owner.node, /schema|^parameters$/i))
    return true;
  const call = receivingCall(owner);
  return namesOtherKind(call ? lastName(call.callee) : declaredType(owner));
}

export function classNames(node: ClassNode): string[] {
  // A JavaScript tree has no `implements`.
  const interfaces = (node as Partial<ClassNode>).implements ?? [];
  const base = node.superClass?.type === "CallExpression" ? node.superClass.arguments : [node.superClass];
  const named = [node.id, ...base, ...interfaces.map(({ expression }) => expression)];
  return named.flatMap((name) => (name && lastName(name)) ?? []);
}

/** The type that a value is cast to or declared with, alone or as an element of a list. */
export const declaredType = (value: Path): string | undefined => declaredTypes(value)[0];

/** That type, and then its arguments: `Record` and `Handler` for `Record<string, Handler>`. */
export function declaredTypes(value: Path): string[] {
  const list = outermost(value).up;
  const types: string[] = [];
  for (const { node } of ancestors(list?.node.type === "ArrayExpression" ? list : value)) {
    const typed = node.type === "VariableDeclarator" ? node.id : node;
    types.push(...namesOfType((typed as { typeAnnotation?: Node | null }).typeAnnotation));
    if (node.type !== "TSAsExpression" && node.type !== "TSSatisfiesExpression") break;
  }
  return types.filter((name) => name !== "const");
}

function namesOfType(type: Node | null | undefined): string[] {
  if (type?.type === "TSTypeAnnotation") return namesOfType(type.typeAnnotation);
  if (type?.type === "TSArrayType") return namesOfType(type.elementType);
  if (type?.type !== "TSTypeReference") return [];
  const name = lastName((type.typeName as Partial<TSESTree.TSQualifiedName>).right ?? type.typeName) ?? "";
  return [name, ...(type.typeArguments?.params.flatMap(namesOfType) ?? [])];
}
