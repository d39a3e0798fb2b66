import { ts } from "ts-morph";
import { commentsAbove } from "../../functions/comments.js";
import { wrapped } from "../../functions/tree.js";
import { importsOf } from "../../imports/bindings.js";
import { rebaseEdits } from "../../imports/specifiers.js";
import { extentOf, namesOf } from "../../modules/declarations.js";
import { insert, type Edit } from "../../text/edits.js";
import { listed, quoted } from "../../text/style.js";
import { freeName, keyFor, keyOf } from "../names.js";
import type { Case } from "../plan/cases.js";
import type { MovedDefinition } from "../plan/definitions.js";
import type { Destination } from "../plan/destinations.js";
import { definitionsIn, type CaseMove } from "../plan/move.js";
import { mentionsOf } from "../plan/placement.js";
import { exportedType, spellNode, type Spelled } from "../plan/spelling.js";
import type { ExistingPack } from "../read/registry.js";
import { camelCase } from "../words.js";
import { commentsAmong } from "./comments.js";
import { forwardedTo } from "./forwarding.js";
import type { ModuleDraft, ModulePart } from "./module.js";
import { appendItems, endOfItem, excerpt, tall, topOf } from "./text.js";

/** The items of each of a pack's lists, for lines with some indentation. */
type Contents = Record<"definitions" | "handlers" | "grants", (indent: string) => string[]>;

export const packVariableOf = ({ name }: Destination): string => freeName([`${camelCase(name)}Pack`], new Set());

/** `createIssue` for `create_issue`, or `handleCreateIssue` and the like throughout where one such name is taken. */
export function handlerNamesOf(move: CaseMove, destination: Destination): Map<Case, string> {
  const { workspace, source } = move.server;
  const { file, cases } = destination;
  const existing = workspace.parse(file);
  const imports = [...importsOf(existing), ...importsOf(source)].map(({ local }) => local);
  const moved = [...move.fileOf.keys()].filter((declared) => move.fileOf.get(declared) === file);
  const mentioned = [...cases, ...definitionsIn([destination])].flatMap(({ mentions }) => mentions);
  const named = [...moved, ...mentioned, ...moved.flatMap((declared) => mentionsOf(move.server, declared))];
  const taken = new Set([...existing.statements.flatMap(namesOf), ...imports, ...named.map(({ name }) => name)]);
  const plainOf = ({ tools }: Case): string => camelCase(tools[0] ?? "");
  const written = cases.filter((one) => !forwardedTo(move, one, file));
  const isPlain = written.every(
    (one) => freeName([plainOf(one)], taken) === plainOf(one) && !(plainOf(one) in globalThis),
  );
  const names = new Map<Case, string>();
  for (const one of cases) {
    const others = [`handle ${plainOf(one)}`, `${plainOf(one)} tool`, `handle ${plainOf(one)} tool`].map(camelCase);
    const name = forwardedTo(move, one, file)?.name ?? freeName(isPlain ? [plainOf(one), ...others] : others, taken);
    names.set(one, name);
    taken.add(name);
  }
  return names;
}

/** Adds the pack's object to a draft, or the new entries to the object that the file has. */
export function addPack(
  move: CaseMove,
  destination: Destination,
  names: ReadonlyMap<Case, string>,
  draft: ModuleDraft,
): void {
  const { style } = move.server;
  const { cases, pack } = destination;
  const definitions = definitionsIn([destination]);
  const entriesOf = (one: Case): string[] =>
    one.tools.map((tool) => (tool === names.get(one) ? tool : `${keyFor(tool, style)}: ${names.get(one) ?? ""}`));
  const contents: Contents = {
    definitions: (indent) => definitions.map((each) => definitionText(move, each, destination.file, indent)),
    handlers: () => cases.flatMap(entriesOf),
    grants: (indent) => grantRowsOf(move, destination, indent),
  };
  draft.names.push(...definitions.flatMap(({ mentions }) => mentions));
  if (!pack) return void draft.parts.push(packPart(move, destination, contents));
  draft.edits.push(...packEdits(move, pack, contents));
  const objects = [pack.literal, pack.definitions, pack.handlers].flatMap((node) => node ?? []);
  draft.at = Math.min(...objects.map((node) => extentOf(topOf(node)).start));
}

function grantRowsOf({ server: { style }, grants }: CaseMove, { cases, pack }: Destination, indent: string): string[] {
  const granted = pack?.grants?.properties.map(keyOf) ?? [];
  const tools = cases.flatMap((one) => one.tools).filter((tool) => !granted.includes(tool));
  return tools.flatMap((tool) => {
    const row = grants?.get(tool)?.map((grant) => quoted(grant, style));
    return row ? listed(`${keyFor(tool, style)}: [`, row, "]", style, indent) : [];
  });
}

function packEdits({ server: { style } }: CaseMove, pack: ExistingPack, contents: Contents): Edit[] {
  const keys = ["definitions", "handlers", "grants"] as const;
  const edits = keys.flatMap((key) => (pack[key] ? appendItems(pack[key], contents[key], style) : []));
  const hasGrants = pack.literal.properties.some((each) => keyOf(each) === "grants");
  const last = pack.literal.properties.at(-1);
  const rows = hasGrants ? [] : contents.grants(style.indent.repeat(2));
  if (!last || rows.length === 0) return edits;
  return [...edits, insert(last.end, `,\n${style.indent}grants: ${tall("{", rows, "}", style, style.indent)}`)];
}

/** A new pack has the keys and the type of the project's last one. */
function packPart(move: CaseMove, destination: Destination, contents: Contents): ModulePart {
  const { style, lookup } = move.server;
  const sample = lookup?.registry.packs.at(-1)?.literal;
  const inner = style.indent.repeat(2);
  const hasGrants = move.grants !== undefined || sample?.properties.some((each) => keyOf(each) === "grants");
  const members = [
    ...(sample ? labelKeysOf(sample) : ["packId"]).map((key) => `${key}: ${quoted(destination.name, style)}`),
    `definitions: ${tall("[", contents.definitions(inner), "]", style, style.indent)}`,
    `handlers: ${tall("{", contents.handlers(inner), "}", style, style.indent)}`,
    ...(hasGrants ? [`grants: ${tall("{", contents.grants(inner), "}", style, style.indent)}`] : []),
  ];
  const name = packVariableOf(destination);
  const { annotation, satisfied } = packTypeOf(move, sample);
  const keyword = style.modules === "esm" ? "export const" : "const";
  const value = `${tall("{", members, "}", style, "")}${satisfied ? ` satisfies ${satisfied.text}` : ""}`;
  return {
    text: `${keyword} ${name}${annotation ? `: ${annotation.text}` : ""} = ${value}${style.semicolon}`,
    names: (annotation ?? satisfied)?.names ?? [],
    declares: [name],
    exports: [name],
  };
}

/** The keys that hold a string, as `packId` does. */
function labelKeysOf({ properties }: ts.ObjectLiteralExpression): string[] {
  const labels = properties
    .filter(ts.isPropertyAssignment)
    .filter(({ initializer }) => ts.isStringLiteralLike(initializer));
  return labels.map(({ name }) => name.getText());
}

function packTypeOf(
  { server, files }: CaseMove,
  sample: ts.Node | undefined,
): Partial<Record<"annotation" | "satisfied", Spelled>> {
  if (!sample) return server.style.typed ? { annotation: exportedType("ToolPack", files.types) } : {};
  if (ts.isSatisfiesExpression(sample.parent)) return { satisfied: spellNode(server, sample.parent.type) };
  const { parent } = wrapped(sample);
  return ts.isVariableDeclaration(parent) && parent.type ? { annotation: spellNode(server, parent.type) } : {};
}

/** With the comments above it, and above it too the one that stood beside it. */
function definitionText({ definitions }: CaseMove, { element }: MovedDefinition, file: string, indent: string): string {
  const { text } = element.getSourceFile();
  const beside = commentsAmong(text.slice(element.end, endOfItem(element)));
  const above = commentsAbove(element).find(({ start }) => text.slice(element.pos, start).includes("\n"));
  const edits = rebaseEdits(element, definitions.list?.module.file ?? file, file);
  const code = excerpt([element], [above?.start ?? element.getStart(), element.end], edits, indent);
  return [...beside, code].join(`\n${indent}`);
}
