import { ts } from "ts-morph";
import { ownNodesIn } from "../../functions/tree.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import { freeName, keyOf } from "../names.js";
import { isMethod, type Dep } from "../plan/deps.js";
import type { CaseMove } from "../plan/move.js";
import { isAliasOfThis, type Lookup } from "../read/lookup.js";
import { appendItems, block, indented } from "./text.js";

/** Whether handlers are given `deps` at all. */
export const hasDeps = ({ placement, signature }: CaseMove): boolean =>
  placement.deps.size > 0 || signature.depsObject !== undefined;

/** The new members of the `deps` object, for lines with some indentation. */
export function depsMembersOf(move: CaseMove, indent: string): string[] {
  const added = [...move.placement.deps.values()].filter(({ exists }) => !exists);
  return added.flatMap((dep) => membersOf(move, dep)).map((member) => indented(member, indent));
}

/** `const self = this`, where an accessor needs it and the dispatcher has none. Inside one, `this` is `deps`. */
export function aliasStatementsOf(move: CaseMove): string[] {
  const isThroughAlias = (dep: Dep): boolean =>
    dep.declared.kind === "member" && dep.form === "accessor" && membersOf(move, dep).length > 0;
  const { name, exists } = aliasOf(move);
  return !exists && [...move.placement.deps.values()].some(isThroughAlias)
    ? [`const ${name} = this${move.server.style.semicolon}`]
    : [];
}

/** Adds to the `deps` object of a dispatcher that asks its registry already, or gives it one. */
export function depsEdits(move: CaseMove, { call, statement }: Lookup): Edit[] {
  const { style, source } = move.server;
  const { depsObject } = move.signature;
  const alias = aliasStatementsOf(move).map((text) =>
    insert(statement.getStart(), `${text}\n${indentAt(source.text, statement.getStart())}`),
  );
  if (depsObject)
    return [
      ...alias,
      ...setterEdits(move, depsObject),
      ...appendItems(depsObject, (indent) => depsMembersOf(move, indent), style),
    ];
  if (!hasDeps(move)) return [];
  const indent = indentAt(source.text, call.getStart());
  const taken = source.getLineAndCharacterOfPosition(call.end).character - indent.length + ", ;".length;
  const object = listed(
    "{",
    depsMembersOf(move, indent + style.indent),
    "}",
    { ...style, width: style.width - taken },
    indent,
  );
  const last = call.arguments.at(-1);
  return [...alias, last ? insert(last.end, `, ${object}`) : insert(call.arguments.pos, object)];
}

/** A setter that is needed now goes beside its getter. */
function setterEdits(move: CaseMove, object: ts.ObjectLiteralExpression): Edit[] {
  const { text } = move.server.source;
  return [...move.placement.deps.values()].flatMap((dep) => {
    const getter = object.properties.find((each) => keyOf(each) === dep.declared.name);
    if (!getter) return [];
    return membersOf(move, dep).map((setter) =>
      insert(getter.end, indented(`,\n${setter}`, indentAt(text, getter.getStart()))),
    );
  });
}

function aliasOf({ server: { lookup, dispatcher, scope } }: CaseMove): { name: string; exists: boolean } {
  const isInScope = ({ parent, end }: ts.Node): boolean =>
    lookup !== undefined && end <= lookup.call.pos && lookup.call.end <= parent.end;
  const statement = ownNodesIn([dispatcher.unit.body ?? dispatcher.unit])
    .filter(isAliasOfThis)
    .find(isInScope);
  const written = statement?.declarationList.declarations[0]?.name.getText();
  return { name: written ?? freeName(["self", "instance"], scope.names), exists: written !== undefined };
}

function membersOf(move: CaseMove, dep: Dep): string[] {
  const { declared, form, exists } = dep;
  const { name } = declared;
  if (form === "accessor") return accessorsOf(move, dep);
  if (exists) return [];
  const own = spelledOn("this", dep);
  if (form === "value") return [own === name ? name : `${name}: ${own}`];
  return [`${name}: ${isMethod(move.server, declared) ? `${own}.bind(this)` : `(...args) => ${own}(...args)`}`];
}

/** A getter, and a setter where moved code writes. */
function accessorsOf(move: CaseMove, dep: Dep): string[] {
  const { server, signature, placement } = move;
  const { style } = server;
  const { name, kind, mentions } = dep.declared;
  const own = spelledOn(kind === "member" ? aliasOf(move).name : "", dep);
  const value = name === "value" ? "next" : "value";
  const isSet = mentions.some((each) => each.as === "write" && placement.moved.has(each));
  const hasSetter = signature.depsObject?.properties.some((each) => ts.isSetAccessor(each) && keyOf(each) === name);
  const getter = `get ${name}() ${block([`return ${own}${style.semicolon}`], style)}`;
  const setter = `set ${name}(${value}) ${block([`${own} = ${value}${style.semicolon}`], style)}`;
  return [...(dep.exists ? [] : [getter]), ...(isSet && !hasSetter ? [setter] : [])];
}

/** A variable by its name, and a member on a receiver, with its `#` if it has one. */
function spelledOn(receiver: string, { declared: { name, mentions } }: Dep): string {
  const node = mentions[0]?.node;
  return node && ts.isPropertyAccessExpression(node) ? `${receiver}.${node.name.text}` : name;
}
