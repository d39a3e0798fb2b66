import { ts } from "ts-morph";
import { isAsync } from "../../functions/tree.js";
import { extentOf, namesOf } from "../../modules/declarations.js";
import { insert, type Edit } from "../../text/edits.js";
import { listed, type CodeStyle } from "../../text/style.js";
import { FINAL_ANSWER, IN_LIST_ORDER, keyOf } from "../names.js";
import { definitionMembersOf } from "../plan/definitions.js";
import { handlerTypeOf } from "../plan/files.js";
import type { CaseMove } from "../plan/move.js";
import { arrayOf, exportedType, joined, plainType, spell, typed, type Spelled } from "../plan/spelling.js";
import { hasDeps } from "./deps-object.js";
import type { ModuleDraft, ModulePart } from "./module.js";
import { composePart, finalAnswerPart, listOrderPart } from "./templates.js";
import { appendMembers, block, topOf } from "./text.js";

const GRANTS = "grants?: Record<string, string[]>";

/** The file that says what a pack is. The first run writes it, and later ones add what they need. */
export function addTypes(move: CaseMove, ordersList: boolean, draft: ModuleDraft): void {
  const { server, files, signature } = move;
  const handler = server.style.typed ? handlerTypeOf(server) : undefined;
  if (handler) {
    extendDeps(move, handler, draft);
    draft.edits.push(...grantsEdits(move));
  }
  if (!server.lookup) {
    if (server.style.typed) draft.parts.push(...typeParts(move));
    if (server.protocol.finals) draft.parts.push(finalAnswerPart(server, signature.answer));
    draft.parts.push(composePart(server, definitionOf(move)));
  }
  const hasOrder = server.workspace.parse(files.types).statements.flatMap(namesOf).includes(IN_LIST_ORDER);
  if (ordersList && !hasOrder) draft.parts.push({ ...listOrderPart(server, definitionOf(move)), isLast: true });
}

function typeParts(move: CaseMove): ModulePart[] {
  const { server, signature, definitions, definitionType, grants } = move;
  const { style } = server;
  const definition = definitionOf(move);
  const members = [
    plainType("packId: string"),
    spell`definitions: ${arrayOf(definition)}`,
    plainType("handlers: Record<string, ToolHandler>"),
    ...(grants ? [plainType(GRANTS)] : []),
  ];
  return [
    ...signature.aliases.map(({ name, type }) => part(name, spell`export type ${name} = ${type}${style.semicolon}`)),
    ...(definitionType ? [] : [interfacePart(definition.text, definitionMembersOf(server, definitions.list), style)]),
    ...(hasDeps(move) ? [depsPart(move)] : []),
    handlerTypePart(move),
    interfacePart("ToolPack", members, style),
  ];
}

/** Adds members to the type of `deps`, or a first `deps` to the type of a handler. */
function extendDeps(move: CaseMove, handler: ts.FunctionTypeNode, draft: ModuleDraft): void {
  const { server, signature, files } = move;
  const { depsType, depsObject, deps } = signature;
  const own = depsType && server.workspace.fileOf(depsType) === files.types ? depsType : undefined;
  draft.at = extentOf(topOf(own ?? handler)).start;
  if (own) {
    const members = newMembersOf(move);
    const texts = members.map(({ text }) => text);
    draft.edits.push(...appendMembers(own, texts, server.style));
    draft.names.push(...members.flatMap(({ names }) => names));
  } else if (hasDeps(move) && !depsObject) {
    const { text } = typed(deps.name, deps.type);
    const last = handler.parameters.at(-1);
    draft.parts.push(depsPart(move));
    draft.edits.push(last ? insert(last.end, `, ${text}`) : insert(handler.parameters.pos, text));
  }
}

/** For a table of grants that was configured after the first run. */
function grantsEdits({ server, files, grants }: CaseMove): Edit[] {
  const { checker, lookup, workspace, style } = server;
  const sample = lookup?.registry.packs.at(-1)?.literal;
  const pack = sample && checker.getContextualType(sample)?.getSymbol()?.declarations?.find(ts.isInterfaceDeclaration);
  if (!grants || !pack || workspace.fileOf(pack) !== files.types) return [];
  return pack.members.some((each) => keyOf(each) === "grants") ? [] : appendMembers(pack, [GRANTS], style);
}

const part = (name: string, { text, names }: Spelled): ModulePart => ({ text, names, declares: [name] });

function definitionOf({ definitionType, server }: CaseMove): Spelled {
  return definitionType ?? plainType(server.scope.names.has("ToolDefinition") ? "PackedTool" : "ToolDefinition");
}

function newMembersOf({ placement }: CaseMove): Spelled[] {
  const added = [...placement.deps.values()].filter(({ exists }) => !exists);
  return added.map(({ declared, type }) => typed(declared.name, type));
}

function interfacePart(name: string, members: readonly Spelled[], style: CodeStyle): ModulePart {
  const lines = members.map(({ text }) => text + style.semicolon);
  return part(name, {
    text: `export interface ${name} ${block(lines, style)}`,
    names: members.flatMap(({ names }) => names),
  });
}

function depsPart(move: CaseMove): ModulePart {
  const deps = interfacePart(move.signature.deps.type?.text ?? "", newMembersOf(move), move.server.style);
  const comment = "/** What the handlers need from the server. The dispatcher passes it with each call. */";
  return { ...deps, text: `${comment}\n${deps.text}` };
}

function handlerTypePart(move: CaseMove): ModulePart {
  const { server, signature, files } = move;
  const { style, protocol, dispatcher } = server;
  const given = signature.parameters.filter((each) => each !== signature.deps || hasDeps(move));
  const parameters = given.map(({ name, type }) => typed(name, type));
  const final = protocol.finals ? [exportedType(FINAL_ANSWER, files.types)] : [];
  const value = joined([signature.result ?? plainType("unknown"), ...final], " | ");
  const mayPromise = protocol.awaited || (protocol.ending === "return" && isAsync(dispatcher.unit));
  const returned = mayPromise && !/^(any|unknown)$/.test(value.text) ? spell`${value} | Promise<${value}>` : value;
  const texts = parameters.map(({ text }) => text);
  const text = listed("export type ToolHandler = (", texts, `) => ${returned.text}${style.semicolon}`, style);
  return part("ToolHandler", { text, names: [...parameters, returned].flatMap(({ names }) => names) });
}
