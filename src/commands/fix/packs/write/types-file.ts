import { ts } from "ts-morph";
import { isAsync } from "../../functions/tree.js";
import { namesOf, extentOf } from "../../modules/declarations.js";
import { insert } from "../../text/edits.js";
import { listed, type Style } from "../../text/style.js";
import { COMPOSE, FINAL_ANSWER, IN_LIST_ORDER, keyOf } from "../names.js";
import { definitionMembersOf } from "../plan/definitions.js";
import { handlerTypeOf } from "../plan/files.js";
import type { Move } from "../plan/move.js";
import { exportedType, joined, plainType, spell, typed, type Spelled } from "../plan/spelling.js";
import { hasDeps } from "./deps-object.js";
import type { Draft, Part } from "./module.js";
import { appendMembers, block, topOf } from "./text.js";

const GRANTS = "grants?: Record<string, string[]>";

/** The file that says what a pack is. The first run writes it, and later ones add what they need. */
export function addTypes(move: Move, ordersList: boolean, draft: Draft): void {
  const { server, files } = move;
  if (server.lookup) extendTypes(move, draft);
  else draft.parts.push(...(server.style.typed ? typeParts(move) : []), ...finalAnswerPart(move), composePart(move));
  const hasOrder = server.workspace.parse(files.types).statements.flatMap(namesOf).includes(IN_LIST_ORDER);
  if (ordersList && !hasOrder) draft.parts.push({ ...listOrderPart(move), isLast: true });
}

function typeParts(move: Move): Part[] {
  const { server, signature, definitions, definitionType, grants } = move;
  const { style } = server;
  const aliases = signature.aliases.map(({ name, type }) =>
    part(name, spell`export type ${name} = ${type}${style.semicolon}`),
  );
  const definition = definitionType
    ? []
    : [interfacePart(definitionOf(move).text, definitionMembersOf(server, definitions.list), style)];
  const members = [
    plainType("packId: string"),
    spell`definitions: ${arrayOf(definitionOf(move))}`,
    plainType("handlers: Record<string, ToolHandler>"),
    ...(grants ? [plainType(GRANTS)] : []),
  ];
  const deps = hasDeps(move) ? [depsPart(move)] : [];
  return [...aliases, ...definition, ...deps, handlerTypePart(move), interfacePart("ToolPack", members, style)];
}

function extendTypes(move: Move, draft: Draft): void {
  const { server, signature, grants, files } = move;
  const { style, checker, lookup, workspace } = server;
  const handler = handlerTypeOf(server);
  const isHere = (node: ts.Node): boolean => workspace.fileOf(node) === files.types;
  if (!handler || !style.typed) return;

  const depsType = signature.depsType && isHere(signature.depsType) ? signature.depsType : undefined;
  draft.at = extentOf(topOf(depsType ?? handler)).start;
  if (depsType) {
    const members = newMembersOf(move);
    draft.edits.push(
      ...appendMembers(
        depsType,
        members.map(({ text }) => text),
        style,
      ),
    );
    draft.names.push(...members.flatMap(({ names }) => names));
  } else if (hasDeps(move) && !signature.depsObject) {
    const { text } = typed(signature.deps.name, signature.deps.type);
    const last = handler.parameters.at(-1);
    draft.parts.push(depsPart(move));
    draft.edits.push(last ? insert(last.end, `, ${text}`) : insert(handler.parameters.pos, text));
  }
  const sample = lookup?.registry.packs.at(-1)?.literal;
  const pack = sample && checker.getContextualType(sample)?.getSymbol()?.declarations?.find(ts.isInterfaceDeclaration);
  if (grants && pack && isHere(pack) && !pack.members.some((each) => keyOf(each) === "grants")) {
    draft.edits.push(...appendMembers(pack, [GRANTS], style));
  }
}

const part = (name: string, { text, names }: Spelled): Part => ({ text, names, declares: [name], exports: [name] });

const arrayOf = (type: Spelled): Spelled => (/^[\w$.]+$/.test(type.text) ? spell`${type}[]` : spell`Array<${type}>`);

const definitionOf = ({ definitionType, server }: Move): Spelled =>
  definitionType ?? plainType(server.scope.names.has("ToolDefinition") ? "PackedTool" : "ToolDefinition");

function newMembersOf({ placement }: Move): Spelled[] {
  const added = [...placement.deps.values()].filter(({ exists }) => !exists);
  return added.map(({ declared, type }) => typed(declared.name, type));
}

function interfacePart(name: string, members: readonly Spelled[], style: Style, comment = ""): Part {
  const body = block(
    members.map(({ text }) => text + style.semicolon),
    style,
  );
  return part(name, {
    text: `${comment}export interface ${name} ${body}`,
    names: members.flatMap(({ names }) => names),
  });
}

function depsPart(move: Move): Part {
  const comment = "/** What the handlers need from the server. The dispatcher passes it with each call. */\n";
  return interfacePart(move.signature.deps.type?.text ?? "", newMembersOf(move), move.server.style, comment);
}

function handlerTypePart(move: Move): Part {
  const { server, signature, files } = move;
  const { style, protocol, dispatcher } = server;
  const given = signature.parameters.filter((each) => each !== signature.deps || hasDeps(move));
  const parameters = given.map(({ name, type }) => typed(name, type));
  const final = protocol.finals ? [exportedType(FINAL_ANSWER, files.types)] : [];
  const value = joined([signature.result ?? plainType("unknown"), ...final], " | ");
  const mayPromise = protocol.awaited || (protocol.ending === "return" && isAsync(dispatcher.unit));
  const isOpen = /^(any|unknown)$/.test(value.text);
  const returned = mayPromise && !isOpen ? spell`${value} | Promise<${value}>` : value;
  const text = listed(
    "export type ToolHandler = (",
    parameters.map((each) => each.text),
    `) => ${returned.text}${style.semicolon}`,
    style,
  );
  return part("ToolHandler", { text, names: [...parameters, returned].flatMap(({ names }) => names) });
}

/** Code that is written here with two spaces and semicolons, and with its types between « and ». */
function exported(name: string, { style }: Move["server"], { text, names }: Spelled): Part {
  const code = text
    .replace(/^ *«[^«»]*»\n(\n?)/gm, (line) => (style.typed ? line : ""))
    .replace(/«([^«»]*)»/g, (_, type: string) => (style.typed ? type : ""))
    .replace(/^export /m, style.modules === "esm" ? "export " : "")
    .replace(/^( {2})+/gm, (indent) => style.indent.repeat(indent.length / 2))
    .replace(/;$/gm, style.semicolon)
    .replaceAll('"string"', `${style.quote}string${style.quote}`);
  return part(name, { text: code, names: style.typed ? names : [] });
}

function finalAnswerPart({ server, signature }: Move): Part[] {
  const answer = signature.answer ?? plainType("unknown");
  const type = isAsync(server.dispatcher.unit) ? spell`${answer} | Promise<${answer}>` : answer;
  const skipped =
    server.protocol.ending === "return" ? "without awaiting it" : "without the steps that follow a handler";
  const code = spell`/** An answer that the dispatcher returns as it is, ${skipped}. */
export class ${FINAL_ANSWER} {
  «readonly value: ${type};»

  constructor(value«: ${type}») {
    this.value = value;
  }
}`;
  return server.protocol.finals
    ? [exported(FINAL_ANSWER, server, { ...code, text: code.text.replace(/;»/, `${server.style.semicolon}»`) })]
    : [];
}

function composePart(move: Move): Part {
  const { checker, dispatcher } = move.server;
  const isString = checker.isTypeAssignableTo(checker.getTypeAtLocation(dispatcher.tested), checker.getStringType());
  const lookup = "owners.get(name)?.handlers[name]";
  const handlerOf =
    isString || !move.server.style.typed
      ? `(name«: string») => ${lookup}`
      : `(name: unknown) => (typeof name === "string" ? ${lookup} : undefined)`;
  const code = spell`/** Throws on a name in two packs, where a plain merge would let the later one win. */
export function ${COMPOSE}(packs«: ToolPack[]») {
  const owners = new Map«<string, ToolPack>»();
  const definitions«: ${arrayOf(definitionOf(move))}» = [];
  for (const pack of packs) {
    const defined = pack.definitions.map((tool) => tool.name);
    for (const name of [...defined, ...Object.keys(pack.handlers)]) {
      const owner = owners.get(name) ?? pack;
      if (owner !== pack) {
        throw new Error(\`\${name} is in two packs: \${owner.packId} and \${pack.packId}.\`);
      }
      owners.set(name, pack);
    }
    definitions.push(...pack.definitions);
  }
  const handlerOf = ${handlerOf};
  return { definitions, handlerOf };
}`;
  return exported(COMPOSE, move.server, code);
}

function listOrderPart(move: Move): Part {
  const tool = definitionOf(move);
  const tools = arrayOf(tool);
  const code = spell`/**
 * Keeps the order of a list whose tools are moving into packs. A name stands
 * for the definition in a pack, and the packs' other tools come last.
 */
export function ${IN_LIST_ORDER}(packed«: readonly (${tool})[]», list«: (${tool} | string)[]»)«: ${tools}» {
  const listed = list.map((entry) => {
    if (typeof entry !== "string") return entry;
    const tool = packed.find(({ name }) => name === entry);
    if (!tool) throw new Error(\`No pack defines \${entry}.\`);
    return tool;
  });
  return [...listed, ...packed.filter(({ name }) => !list.includes(name))];
}`;
  return exported(IN_LIST_ORDER, move.server, {
    ...code,
    text: code.text.replace(/readonly \(([\w$.]+)\)/, "readonly $1"),
  });
}
