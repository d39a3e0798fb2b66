import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { importsOf, isImport, lastOpeningImport, type Import } from "../../imports/bindings.js";
import { editImports } from "../../imports/edit.js";
import { printImports } from "../../imports/print.js";
import { specifierTo } from "../../imports/specifiers.js";
import { extentOf } from "../../modules/declarations.js";
import { referencesIn } from "../../modules/references.js";
import { insert, lineEnd, type Edit } from "../../text/edits.js";
import { listed, quoted } from "../../text/style.js";
import type { Module } from "../../workspace/workspace.js";
import { FINAL_ANSWER, IN_LIST_ORDER } from "../names.js";
import { effectIn, loadOffset } from "../plan/loading.js";
import type { Move } from "../plan/move.js";
import { isExported } from "../plan/placement.js";
import type { Declared, Named } from "../read/scope.js";
import { ifEdits } from "./ifs.js";
import { depsEdits, registryNameOf } from "./lookup.js";
import { importsFor } from "./module.js";
import { switchEdits } from "./switch.js";
import type { ListChange } from "./tool-list.js";

/** The changes to a file that loses code. Which modules it goes on loading is settled last. */
export interface Emptying {
  /** The specifiers of the imports that lose a name. */
  thinned: string[];
  edits(keepLoading: ReadonlySet<string>): Edit[];
}

export function dispatcherFileOf(
  move: Move,
  list: ListChange | undefined,
  registryDraft: { edits: Edit[]; names: Named[] },
): Emptying {
  const { server, placement, fileOf, files, definitions } = move;
  const { dispatcher, lookup, scope, protocol, workspace } = server;
  const { start } = dispatcher;
  const arms = move.destinations.flatMap(({ cases }) => cases.map(({ arm }) => arm));
  const inner = lookup ? depsEdits(move, lookup) : [];
  const isListHere = list !== undefined && definitions.list?.module.file === server.file;
  const code = [
    ...(ts.isSwitchStatement(start)
      ? switchEdits(move, start, arms, inner)
      : [...inner, ...ifEdits(move, start, arms)]),
    ...removalsOf([...fileOf.keys()].flatMap(({ nodes }) => nodes)),
    ...(isListHere ? list.edits : []),
    ...registryDraft.edits,
  ];
  const left = scope.mentions.filter((each) => !placement.moved.has(each) && !isInLabel(move, each.node));
  const names: Named[] = [
    ...left.filter(({ declared }) => declared && fileOf.has(declared)),
    ...(protocol.finals && !lookup ? [{ name: FINAL_ANSWER, as: "read" as const, file: files.types }] : []),
    ...(isListHere && list.isOrdered ? [{ name: IN_LIST_ORDER, as: "read" as const, file: files.types }] : []),
    ...(lookup ? [] : [{ name: registryNameOf(move), as: "read" as const, file: files.registry }]),
    ...registryDraft.names,
  ];
  const spent = scope.mentions
    .filter(({ name, imported }) => imported && left.every((each) => each.name !== name))
    .map(({ name }) => name);
  const remove = [...spent, ...(isListHere && !list.isOrdered ? [IN_LIST_ORDER] : [])];
  // A list in a file of its own now loads the packs, which must still come after all else.
  const listFile = list && !isListHere ? definitions.list?.module.file : undefined;
  const deferred = importsOf(server.source).filter(
    (each) =>
      !remove.includes(each.local) &&
      listFile !== undefined &&
      workspace.resolve(each.specifier, server.file) === listFile,
  );
  const add = [...deferred, ...importsFor(move, server.file, names)];
  return emptying(server, [...code, ...reexportsOf(move)], add, [...remove, ...deferred.map(({ local }) => local)]);
}

/** The file that holds the list of tools, where that is not the dispatcher's. */
export function listFileOf(move: Move, module: Module, list: ListChange): Emptying {
  const { files, destinations } = move;
  const moved = destinations.flatMap(({ cases }) =>
    cases.flatMap(({ definitions }) => definitions.map(({ element }) => element)),
  );
  const references = module.source.statements
    .filter((each) => !isImport(each))
    .flatMap((each) => referencesIn(each, module));
  const byName = groupBy(references, ({ name }) => name);
  const isMoved = ({ node }: { node: ts.Node }): boolean =>
    moved.some(({ pos, end }) => pos <= node.pos && node.end <= end);
  const spent = [...byName].filter(([, each]) => each.every(isMoved)).map(([name]) => name);
  const names: Named[] = [
    { name: registryNameOf(move), as: "read", file: files.registry },
    ...(list.isOrdered ? [{ name: IN_LIST_ORDER, as: "read" as const, file: files.types }] : []),
  ];
  return emptying(module, list.edits, importsFor(move, module.file, names), [
    ...spent,
    ...(list.isOrdered ? [] : [IN_LIST_ORDER]),
  ]);
}

function emptying(
  { source, checker }: Module,
  code: readonly Edit[],
  add: readonly Import[],
  remove: readonly string[],
): Emptying {
  const removed = importsOf(source).filter(({ local }) => remove.includes(local));
  const loaded = loadOffset(source);
  // Code between the `require`s, such as `dotenv.config()`, may depend on what was loaded before it, and the reverse.
  const act = source.statements.findLast(
    (each) => each.end <= loaded && !isImport(each) && effectIn(each, checker) === "acts",
  );
  const early = removed.filter(({ statement }) => act && statement.end <= act.pos).map(({ specifier }) => specifier);
  const isLate = loaded > (lastOpeningImport(source)?.end ?? Infinity);
  const taken = importsOf(source)
    .filter((each) => !removed.includes(each))
    .map(({ local }) => local);
  const late = isLate
    ? [
        insert(
          lineEnd(source.text, loaded),
          printImports(
            add.filter(({ local }) => !taken.includes(local)),
            source,
          ),
        ),
      ]
    : [];
  return {
    thinned: [...new Set(removed.map(({ specifier }) => specifier))],
    edits: (kept) => [
      ...editImports(source, { add: isLate ? [] : add, remove, keepLoading: new Set([...early, ...kept]) }),
      ...late,
      ...code,
    ],
  };
}

/** A label that was a constant has become a key. */
function isInLabel({ destinations }: Move, node: ts.Node): boolean {
  return destinations.some(({ cases }) =>
    cases.some(({ arm: { head, holder, body } }) => head.pos <= node.pos && node.end <= (body[0] ?? holder).pos),
  );
}

/** Takes the blank line after each along, or for the last of a block the one before. */
function removalsOf(nodes: readonly ts.Node[]): Edit[] {
  const edits: Edit[] = [];
  for (const node of nodes.toSorted((a, b) => a.pos - b.pos)) {
    const { text } = node.getSourceFile();
    const { start, end } = extentOf(node);
    const previous = edits.at(-1);
    const isNext = previous !== undefined && text.slice(previous.end, start).trim() === "";
    if (isNext) previous.end = end;
    else edits.push({ start, end, text: "" });
  }
  const text = nodes[0]?.getSourceFile().text ?? "";
  return edits.map((edit) => {
    const before = /(?<=\n)([ \t]*\n)+$/.exec(text.slice(Math.max(0, edit.start - 80), edit.start))?.[0] ?? "";
    const after = /^([ \t]*\n)*/.exec(text.slice(edit.end, edit.end + 80))?.[0] ?? "";
    const opens = /\{[ \t]*\n$/.test(text.slice(Math.max(0, edit.start - 80), edit.start));
    const closes = /^\s*(\}|$)/.test(text.slice(edit.end, edit.end + 80));
    if (closes) return { ...edit, start: edit.start - before.length };
    return before || opens ? { ...edit, end: edit.end + after.length } : edit;
  });
}

/** What the file exported, it goes on exporting. */
function reexportsOf({ server, fileOf }: Move): Edit[] {
  const { workspace, file, style, source } = server;
  const isType = ({ nodes }: Declared): boolean =>
    nodes.every((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));
  const exported = [...fileOf].filter(([declared]) => isExported(declared));
  const groups = groupBy(exported, ([declared, home]) => `${isType(declared) ? "export type" : "export"}\n${home}`);
  const lines = [...groups].map(([key, members]) => {
    const [keyword = "", home = ""] = key.split("\n");
    const from = `} from ${quoted(specifierTo(workspace, file, home), style)}${style.semicolon}`;
    return `${listed(
      `${keyword} {`,
      members.map(([{ name }]) => name),
      from,
      style,
    )}\n`;
  });
  const last = lastOpeningImport(source);
  return lines.length === 0
    ? []
    : [
        last
          ? insert(lineEnd(source.text, last.end), `\n${lines.join("")}`)
          : insert(source.end, `\n${lines.join("")}`),
      ];
}
