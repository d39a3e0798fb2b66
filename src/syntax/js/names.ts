import type { Span } from "../facts.js";
import type { Unit } from "./inventory.js";
import { dottedName, isCall, isClass, isFunction, isMember, keyOf, lastName, outermost, sourceOf } from "./nodes.js";
import { spanOf, startOf, stringOf, type CallNode, type MemberNode, type Node, type Path } from "./nodes.js";

const ARGUMENT_LENGTH = 40;

/** One part of a qualified name: an identifier, or the call that receives a function. */
interface Segment {
  name: string;
  call?: CallNode;
}

/** Names the functions of one file. The names are stored in baselines, so how they are made is a stable contract. */
export class Names {
  readonly #text: string;
  readonly #known = new Map<Unit, Segment[]>();

  constructor(text: string) {
    this.#text = text;
  }

  /** `outer.inner`, `SearchTool.execute`, `registerTool("read_file")`. Only the innermost call keeps its string. */
  qualified(unit: Unit): string {
    const segments = this.#segments(unit);
    const innermost = segments.findLast((segment) => segment.call);
    return segments.map((segment) => spell(segment, segment === innermost)).join(".");
  }

  /** The last part of the name, without the brackets of a call. */
  own(unit: Unit): string {
    return this.#segments(unit).at(-1)?.name ?? "";
  }

  #segments(unit: Unit): Segment[] {
    let segments = this.#known.get(unit);
    if (!segments) {
      const outer = unit.outer ? this.#segments(unit.outer) : [];
      this.#known.set(unit, (segments = [...outer, ...this.#local(unit)]));
    }
    return segments;
  }

  /** The segments between a unit and the one around it. */
  #local({ path, initializer, outer }: Unit): Segment[] {
    const { node } = path;
    if (initializer) return this.#holder(path, true);
    if (node.type === "StaticBlock") return [...this.#owner(path), { name: "<static>" }];
    const held = node.type === "FunctionDeclaration" ? [] : this.#holder(path, false);
    if (isFunction(node) && node.id) return [...held.slice(0, -1), { name: node.id.name }];
    // In a class field, the initializer around the function already carries the field's name.
    return held.length > 0 || outer?.initializer ? held : [{ name: "<anonymous>" }];
  }

  /** What an expression is assigned to, also through calls, or else the call that receives it. */
  #holder(start: Path, intoField: boolean): Segment[] {
    let received: Segment[] = [];
    for (let path = outermost(start); path.up; path = outermost(path.up)) {
      const parent = path.up.node;
      if (parent.type === "PropertyDefinition" && parent.value === path.node && !intoField) return [];
      const assigned = this.#assignment(path.up, path.node);
      if (assigned) return assigned;
      if (received.length === 0) received = receiver(parent, path.node);
      if (!passesValueOn(parent, path.node)) break;
    }
    return received;
  }

  #assignment(parent: Path, value: Node): Segment[] | undefined {
    const { node } = parent;
    if (isMember(node)) return node.value === value ? [...this.#owner(parent), { name: this.#key(node) }] : undefined;
    const target = targetOf(node);
    const name = target && target !== value ? nameOfTarget(target) : undefined;
    return name === undefined ? undefined : [{ name }];
  }

  /** The name of the class or object that a member is in. */
  #owner(member: Path): Segment[] {
    const owner = member.up?.node.type === "ClassBody" ? member.up.up : member.up;
    if (!owner) return [];
    return isClass(owner.node) && owner.node.id ? [{ name: owner.node.id.name }] : this.#holder(owner, false);
  }

  #key(member: MemberNode): string {
    return keyOf(member.key, member.computed) ?? `[${cut(sourceOf(member.key, this.#text))}]`;
  }
}

function targetOf(node: Node): Node | undefined {
  if (node.type === "VariableDeclarator") return node.id;
  if (node.type === "AssignmentExpression" || node.type === "AssignmentPattern") return node.left;
  return node.type === "JSXAttribute" ? node.name : undefined;
}

function nameOfTarget(target: Node): string | undefined {
  if (target.type === "JSXIdentifier") return target.name;
  return dottedName(target)?.replace(/^this\./, "") ?? lastName(target);
}

function receiver(parent: Node, argument: Node): Segment[] {
  if (!isCall(parent) || parent.callee === argument) return [];
  const name = calleeName(parent.callee);
  return name === undefined ? [] : [{ name, call: parent }];
}

/** Sees through a curried callee, so that `it.each(rows)("title", fn)` is `each`. */
function calleeName(callee: Node): string | undefined {
  if (callee.type === "Super") return "super";
  return isCall(callee) ? calleeName(callee.callee) : lastName(callee);
}

function passesValueOn(parent: Node, child: Node): boolean {
  if (parent.type === "ConditionalExpression") return parent.test !== child;
  return isCall(parent) || ["LogicalExpression", "ArrayExpression", "JSXExpressionContainer"].includes(parent.type);
}

function spell({ name, call }: Segment, withArgument: boolean): string {
  if (!call) return name;
  const argument = withArgument ? call.arguments.map(stringOf).find((value) => value !== undefined) : undefined;
  return argument === undefined ? `${name}()` : `${name}("${cut(argument)}")`;
}

function cut(text: string): string {
  return text.length <= ARGUMENT_LENGTH ? text : Array.from(text).slice(0, ARGUMENT_LENGTH).join("");
}

/** What to underline for a function: its name where that stands beside it, and otherwise its signature. */
export function headOf({ node, up }: Path): Span {
  if (up && isMember(up.node) && up.node.value === node) return spanOf(up.node.key);
  if (!isFunction(node)) return [startOf(node), startOf(node) + "static".length];
  if (node.id) return nameSpan(node.id);
  if (up?.node.type === "VariableDeclarator" && up.node.id.type === "Identifier") return nameSpan(up.node.id);
  return [startOf(node), startOf(node.body)];
}

/** An identifier's own span includes its type annotation. */
function nameSpan(id: Node & { name: string }): Span {
  return [startOf(id), startOf(id) + id.name.length];
}
