import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { contains } from "../../functions/tree.js";
import { importsOf, isImport, lastOpeningImport } from "../../imports/bindings.js";
import { specifierTo } from "../../imports/specifiers.js";
import { referencesIn } from "../../modules/references.js";
import { removals } from "../../modules/removals.js";
import { insert, lineEnd, type Edit } from "../../text/edits.js";
import { listed, quoted } from "../../text/style.js";
import { FINAL_ANSWER, IN_LIST_ORDER } from "../names.js";
import { casesIn, definitionsIn, type CaseMove } from "../plan/move.js";
import { isExported } from "../plan/placement.js";
import { isType, valueFrom, type NamedInScope } from "../read/scope.js";
import { extentIn } from "./comments.js";
import { depsEdits } from "./deps-object.js";
import { emptying, type Emptying } from "./emptying.js";
import { ifEdits } from "./ifs.js";
import { importsFor } from "./imports.js";
import { namesDeps, registryNameOf } from "./lookup.js";
import type { ModuleDraft } from "./module.js";
import { switchEdits } from "./switch.js";
import type { ListChange } from "./tool-list.js";

/** `own` is what the file gains, where the registry is declared in it. */
export function dispatcherFileOf(move: CaseMove, list: ListChange | undefined, own: ModuleDraft): Emptying {
  const { server, fileOf, files } = move;
  const { workspace, source, file } = server;
  const here = list?.module.file === file ? list : undefined;
  const extents = [...fileOf.keys()].flatMap(({ nodes }) => nodes.map((node) => extentIn(move, node)));
  const code = [
    ...armEdits(move),
    ...removals(source.text, extents),
    ...(here?.edits ?? []),
    ...own.edits,
    ...reexportsOf(move),
  ];
  const left = namesLeft(move);
  const names = [
    ...left.filter(({ declared }) => declared),
    ...namesOfLookup(move),
    ...(here?.isOrdered ? [valueFrom(files.types, IN_LIST_ORDER)] : []),
    ...own.names,
  ];
  const spent = new Set(server.scope.mentions.flatMap(({ name, imported }) => (imported ? [name] : [])));
  for (const { name } of left) spent.delete(name);
  if (here?.isOrdered === false) spent.add(IN_LIST_ORDER);
  // A list in a file of its own now loads the packs, which must still come after all else.
  const deferred = importsOf(source).filter(
    ({ local, specifier }) => list && !spent.has(local) && workspace.resolve(specifier, file) === list.module.file,
  );
  for (const { local } of deferred) spent.add(local);
  return emptying(server, code, [...deferred, ...importsFor(move, file, names)], spent);
}

/** What the dispatcher needs to ask its registry for the first time. */
function namesOfLookup(move: CaseMove): NamedInScope[] {
  const { server, files, signature } = move;
  if (server.lookup) return [];
  return [
    valueFrom(files.registry, registryNameOf(move)),
    ...(server.protocol.finals ? [valueFrom(files.types, FINAL_ANSWER)] : []),
    ...(namesDeps(move) ? (signature.deps.type?.names ?? []) : []),
  ];
}

/** The file that holds the list of tools, where that is not the dispatcher's. */
export function listFileOf(move: CaseMove, { module, edits, isOrdered }: ListChange): Emptying {
  const { files } = move;
  const moved = definitionsIn(move.destinations).map(({ element }) => element);
  const code = module.source.statements.filter((statement) => !isImport(statement));
  const references = code.flatMap((statement) => referencesIn(statement, module));
  const spent = new Set(references.map(({ name }) => name));
  for (const { name, node } of references) if (!moved.some((element) => contains(element, node))) spent.delete(name);
  if (!isOrdered) spent.add(IN_LIST_ORDER);
  const names = [
    valueFrom(files.registry, registryNameOf(move)),
    ...(isOrdered ? [valueFrom(files.types, IN_LIST_ORDER)] : []),
  ];
  return emptying({ ...module, workspace: move.server.workspace }, edits, importsFor(move, module.file, names), spent);
}

function armEdits(move: CaseMove): Edit[] {
  const { dispatcher, lookup } = move.server;
  const { start } = dispatcher;
  const arms = casesIn(move.destinations).map(({ arm }) => arm);
  const inner = lookup ? depsEdits(move, lookup) : [];
  return ts.isSwitchStatement(start)
    ? switchEdits(move, start, arms, inner)
    : [...inner, ...ifEdits(move, start, arms)];
}

/** What the file still mentions. A label that was a constant has become a key. */
function namesLeft({ server, placement, destinations }: CaseMove): NamedInScope[] {
  const { scope, dispatcher } = server;
  const inArms = casesIn(destinations).flatMap(({ arm: { head, holder } }) =>
    scope.mentionsBetween(head.pos, holder.end),
  );
  const gone = new Set([...placement.moved, ...inArms]);
  return [...scope.mentions.filter((mention) => !gone.has(mention)), ...scope.mentionsIn(dispatcher.tested)];
}

/** What the file exported, it goes on exporting. */
function reexportsOf({ server, fileOf }: CaseMove): Edit[] {
  const { workspace, file, style, source } = server;
  const byHome = groupBy([...fileOf.keys()].filter(isExported), (declared) => fileOf.get(declared) ?? file);
  const lines = [...byHome].flatMap(([home, exported]) => {
    const from = `} from ${quoted(specifierTo(workspace, file, home), style)}${style.semicolon}`;
    const byKeyword = groupBy(exported, ({ nodes }) => (nodes.every(isType) ? "export type" : "export"));
    return [...byKeyword].map(([keyword, some]) =>
      listed(
        `${keyword} {`,
        some.map(({ name }) => name),
        from,
        style,
      ),
    );
  });
  const last = lastOpeningImport(source);
  return lines.length === 0
    ? []
    : [insert(last ? lineEnd(source.text, last.end) : source.end, `\n${lines.join("\n")}\n`)];
}
