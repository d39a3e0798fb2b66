import type { TSESTree } from "@typescript-eslint/types";
import { membersOf, type Module } from "./module.js";
import { isClass, isFunction, isMember, lastName, memberName, outermost, receivingCall, unwrap } from "./nodes.js";
import type { ClassNode, MemberNode, Node, Path } from "./nodes.js";
import type { Unit } from "./inventory.js";

const HANDLER_KEYS = ["execute", "Execute", "handler", "_call", "func"];
const SCHEMA_KEYS = ["inputSchema", "parameters", "schema", "args"];
const TOOL_CLASS = /Tool(Base|Invocation)?$/;
const TOOL_CALLEE = /tool$/i;
const REGISTERING_CALLEE = /^(tool|(register|add)\w*Tool)$/;
/** These also take a lone factory, which is no handler. */
const DEFINING_CALLEE = /^(define|create|make)\w*Tool$/;

/** The functions that are handed over as a tool's handler. `more` are further handler names, from the config. */
export function toolFunctions(module: Module, more: readonly string[]): Set<Unit> {
  const found: (Unit | undefined)[] = [];
  const keys = new Set([...HANDLER_KEYS, ...more]);
  for (const member of module.inventory.members) {
    const name = memberName(member.node);
    if (name === "handlers") found.push(...packHandlers(module, member));
    else if (name !== undefined && keys.has(name)) found.push(memberHandler(module, member));
  }
  for (const call of module.inventory.calls) {
    if (registersHandler(call.node)) found.push(registeredHandler(module, call));
  }
  // A plain function has no class or object to vouch for it, so its configured name is enough.
  if (more.length > 0) found.push(...module.inventory.units.filter((unit) => more.includes(plainName(unit) ?? "")));
  return new Set(found.filter((unit) => unit !== undefined));
}

function plainName({ path: { node, up } }: Unit): string | undefined {
  if (node.type === "FunctionDeclaration") return node.id?.name;
  return up?.node.type === "VariableDeclarator" ? lastName(up.node.id) : undefined;
}

function memberHandler(module: Module, member: Path<MemberNode>): Unit | undefined {
  const { node, up: owner } = member;
  if (!owner || !node.value || owner.node.type === "ObjectPattern") return undefined;
  const isTool = memberName(node) === "Execute" || hasToolShape(owner.node) || isDeclaredTool(module, owner);
  return isTool ? module.functionOf(node.value, member) : undefined;
}

function hasToolShape(owner: Node): boolean {
  const names = membersOf(owner).map(memberName);
  return names.includes("description") && SCHEMA_KEYS.some((key) => names.includes(key));
}

function isDeclaredTool(module: Module, owner: Path): boolean {
  if (owner.up && isClass(owner.up.node)) return classNames(owner.up.node).some((name) => TOOL_CLASS.test(name));
  const call = receivingCall(owner) ?? receivingCall(factoryOf(owner) ?? owner);
  return call ? takesTool(call) : isPassedByName(module, owner);
}

function takesTool(call: { callee: Node }): boolean {
  return TOOL_CALLEE.test(lastName(call.callee) ?? "");
}

function classNames(node: ClassNode): string[] {
  // A JavaScript tree has no `implements`.
  const interfaces = (node as Partial<ClassNode>).implements ?? [];
  const base = node.superClass?.type === "CallExpression" ? node.superClass.arguments : [node.superClass];
  const named = [node.id, ...base, ...interfaces.map(({ expression }) => expression)];
  return named.flatMap((name) => (name && lastName(name)) ?? []);
}

/** The function that returns this object, as in `defineTool(() => ({ handler }))`. */
function factoryOf(object: Path): Path | undefined {
  const { up } = outermost(object);
  const returning = up?.node.type === "ReturnStatement" ? up.up?.up : up;
  return returning && isFunction(returning.node) ? returning : undefined;
}

function isPassedByName(module: Module, object: Path): boolean {
  if (outermost(object).up?.node.type !== "VariableDeclarator") return false;
  const passes = (call: Path<TSESTree.CallExpression>): boolean =>
    call.node.arguments.some((argument) => module.resolve(argument, call) === object.node);
  return module.inventory.calls.some((call) => takesTool(call.node) && passes(call));
}

function registersHandler(call: TSESTree.CallExpression): boolean {
  const name = lastName(call.callee) ?? "";
  return REGISTERING_CALLEE.test(name) || (DEFINING_CALLEE.test(name) && call.arguments.length > 1);
}

function registeredHandler(module: Module, call: Path<TSESTree.CallExpression>): Unit | undefined {
  const [first, last] = [call.node.arguments[0], call.node.arguments.at(-1)];
  return (last && module.functionOf(last, call)) ?? (first && module.functionOf(first, call));
}

function packHandlers(module: Module, member: Path<MemberNode>): (Unit | undefined)[] {
  const siblings = member.up?.node.type === "ObjectExpression" ? membersOf(member.up.node).map(memberName) : [];
  if (!member.node.value || !(siblings.includes("definitions") || siblings.includes("packId"))) return [];
  return valuesOf(module, member.node.value, member, new Set()).map((value) => module.functionOf(value, member));
}

function valuesOf(module: Module, object: Node, from: Path, seen: Set<Node>): Node[] {
  const resolved = module.resolve(object, from);
  if (seen.has(resolved)) return [];
  seen.add(resolved);
  return membersOf(resolved).flatMap((member) => {
    if (member.type === "SpreadElement") return valuesOf(module, member.argument, from, seen);
    return isMember(member) && member.value ? [unwrap(member.value)] : [];
  });
}
