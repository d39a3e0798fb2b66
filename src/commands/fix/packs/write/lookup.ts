import { ts } from "ts-morph";
import { ownNodesIn } from "../../functions/tree.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import { FINAL_ANSWER, freeName, keyOf } from "../names.js";
import type { Dep } from "../plan/deps.js";
import { isMethod } from "../plan/deps.js";
import type { Move } from "../plan/move.js";
import { isAliasOfThis, type Lookup } from "../read/lookup.js";
import { appendItems, block, indented } from "./text.js";
import { hasDeps } from "./types-file.js";

/** The statements that ask the registry, and those that call the handler that it gave. Each is indented from zero. */
export interface Asking {
  handler: string;
  lookup: string;
  calls: string[];
}

export function registryNameOf({ server }: Move): string {
  return server.lookup?.root.text ?? freeName(["registry", "toolRegistry", "packRegistry"], server.scope.names);
}

/** `indent` is that of the calls. */
export function askingOf(move: Move, indent: string): Asking {
  const { server, signature } = move;
  const { style, protocol, dispatcher, scope } = server;
  const { semicolon } = style;
  const handler = freeName(["handler", "toolHandler", "packHandler"], scope.names);
  const outcome = freeName(["outcome", "handled"], scope.names);
  const self = freeName(["self", "instance"], scope.names);
  const endings = { return: "return ", assign: `${protocol.result?.name ?? ""} = `, continue: "" };
  const before = `${protocol.finals ? `const ${outcome} = ` : endings[protocol.ending]}${protocol.awaited ? "await " : ""}${handler}(`;
  const args = signature.parameters.flatMap((each) => (each === signature.deps ? [] : `${each.name}, `)).join("");
  const members = [...move.placement.deps.values()].flatMap((dep) => membersOf(move, dep, self, style.indent));
  const narrow = { ...style, width: style.width - indent.length };
  const call = hasDeps(move)
    ? listed(`${before}${args}{`, members, `})${semicolon}`, narrow)
    : `${before}${args.slice(0, -2)})${semicolon}`;
  const final = `if (${outcome} instanceof ${FINAL_ANSWER}) return ${outcome}.value${semicolon}`;
  const rest = protocol.ending === "continue" ? [] : [`${endings[protocol.ending]}${outcome}${semicolon}`];
  return {
    handler,
    lookup: `const ${handler} = ${registryNameOf(move)}.handlerOf(${dispatcher.tested.getText()})${semicolon}`,
    calls: [
      ...(needsAlias(move) ? [`const ${self} = this${semicolon}`] : []),
      call,
      ...(protocol.finals ? [final, ...rest] : []),
    ],
  };
}

/** Adds to the `deps` object of a dispatcher that asks its registry already. */
export function depsEdits(move: Move, { call, statement }: Lookup): Edit[] {
  const { server, signature, placement } = move;
  const { style, source, scope, dispatcher } = server;
  const { depsObject } = signature;
  const alias = ownNodesIn([dispatcher.unit.body ?? call])
    .filter(isAliasOfThis)
    .find(({ parent, end }) => end <= call.pos && call.end <= parent.end);
  const self = alias?.declarationList.declarations[0]?.name.getText() ?? freeName(["self", "instance"], scope.names);
  const isWritten = (member: string): boolean =>
    depsObject?.properties.some((each) =>
      member.startsWith("set ") ? ts.isSetAccessor(each) && member.startsWith(`set ${keyOf(each) ?? ""}(`) : false,
    ) ?? false;
  const membersAt = (indent: string): string[] =>
    [...placement.deps.values()]
      .flatMap((dep) => membersOf(move, dep, self, indent).slice(dep.exists ? 1 : 0))
      .filter((member) => !isWritten(member));
  const usesAlias = membersAt("").some((member) => member.includes(`${self}.`));
  const declaration = `const ${self} = this${style.semicolon}\n${indentAt(source.text, statement.getStart())}`;
  const edits = usesAlias && !alias ? [insert(statement.getStart(), declaration)] : [];
  if (depsObject) return [...edits, ...appendItems(depsObject, membersAt, style)];
  if (placement.deps.size === 0) return [];
  const indent = indentAt(source.text, call.getStart());
  const narrow = {
    ...style,
    width: style.width - source.getLineAndCharacterOfPosition(call.end).character + indent.length - 4,
  };
  const object = listed("{", membersAt(indent + style.indent), "}", narrow, indent);
  const last = call.arguments.at(-1);
  return [...edits, last ? insert(last.end, `, ${object}`) : insert(call.arguments.pos, object)];
}

/** Inside an accessor, `this` is the `deps` object. */
function needsAlias({ placement }: Move): boolean {
  return [...placement.deps.values()].some(({ declared, form }) => declared.kind === "member" && form === "accessor");
}

/** One member, and after a getter the setter where moved code writes. */
function membersOf({ server, placement }: Move, { declared, form }: Dep, self: string, indent: string): string[] {
  const { style } = server;
  const { name, kind, mentions } = declared;
  const [mention] = mentions;
  const member =
    kind === "member" && mention && ts.isPropertyAccessExpression(mention.node) ? mention.node.name.text : undefined;
  const own = member === undefined ? name : `this.${member}`;
  if (form === "value") return [own === name ? name : `${name}: ${own}`];
  if (form === "call")
    return [`${name}: ${isMethod(server, declared) ? `${own}.bind(this)` : `(...args) => ${own}(...args)`}`];
  const held = member === undefined ? name : `${self}.${member}`;
  const value = name === "value" ? "next" : "value";
  const getter = `get ${name}() ${block([`return ${held}${style.semicolon}`], style)}`;
  const setter = `set ${name}(${value}) ${block([`${held} = ${value}${style.semicolon}`], style)}`;
  const isSet = mentions.some((each) => each.as === "write" && placement.moved.has(each));
  return (isSet ? [getter, setter] : [getter]).map((text) => indented(text, indent));
}
