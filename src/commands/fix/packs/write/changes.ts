import { append, memoize } from "../../../../collections.js";
import { specifiersToKeep } from "../../imports/load-order.js";
import type { Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import { COMPOSE } from "../names.js";
import type { Case } from "../plan/cases.js";
import type { Destination } from "../plan/destinations.js";
import { definitionsIn, type CaseMove } from "../plan/move.js";
import { isExported, mentionsOf } from "../plan/placement.js";
import { namesIn } from "../plan/signature.js";
import { byPlace, valueFrom, type Declared, type NamedInScope } from "../read/scope.js";
import { declarationPart } from "./declaration.js";
import { dispatcherFileOf, listFileOf } from "./dispatcher-file.js";
import type { Emptying } from "./emptying.js";
import { forwardedTo } from "./forwarding.js";
import { handlerPart } from "./handler.js";
import { registryNameOf } from "./lookup.js";
import { Clash, finish, type ModuleDraft } from "./module.js";
import { addPack, handlerNamesOf, packVariableOf } from "./pack.js";
import { appendItems } from "./text.js";
import { listChangeOf } from "./tool-list.js";
import { addTypes } from "./types-file.js";

export type Changes = Map<string, readonly Edit[] | string>;

/** A move as text. */
export interface PackChanges {
  /** To the files that gain code. */
  gains: Changes;
  /** The files that lose code. */
  losses: Map<string, Emptying>;
  handlers: Map<Case, Handler>;
}

interface Handler {
  file: string;
  name: string;
}

export function write(move: CaseMove): PackChanges | Clash {
  const { server, files } = move;
  const drafts = new Map<string, ModuleDraft>();
  const draftOf = memoize((file: string): ModuleDraft => {
    const draft = { parts: [], edits: [], names: [] };
    drafts.set(file, draft);
    return draft;
  });
  addDeclarations(move, draftOf);
  const handlers = new Map(move.destinations.flatMap((each) => addHandlers(move, each, draftOf(each.file))));
  const list = listChangeOf(move, registryNameOf(move));
  addTypes(move, list?.isOrdered ?? false, draftOf(files.types));
  addToRegistry(move, draftOf(files.registry));

  const losses = new Map([[server.file, dispatcherFileOf(move, list, draftOf(server.file))]]);
  if (list && list.module.file !== server.file) losses.set(list.module.file, listFileOf(move, list));
  const gains: Changes = new Map();
  for (const [file, draft] of drafts) {
    if (file === server.file || draft.parts.length + draft.edits.length === 0) continue;
    const change = finish(move, file, draft);
    if (change instanceof Clash) return change;
    gains.set(file, change);
  }
  return { gains, losses, handlers };
}

/** All the changes, or undefined where modules with effects would load in another order. */
export function changesOf({ server }: CaseMove, { gains, losses }: PackChanges): Changes | undefined {
  const changesKeeping = (kept: ReadonlySet<string>): Changes => {
    const edits = [...losses].map(([file, loss]): [string, Edit[]] => [file, loss.edits(kept)]);
    return new Map([...gains, ...edits]);
  };
  const { workspace } = server;
  const candidates = [...losses.values()].flatMap(({ thinned }) => thinned);
  const kept = specifiersToKeep(workspace, server, candidates, (some) => workspace.with(changesKeeping(some)));
  return kept && changesKeeping(kept);
}

/** In the order in which they stood, since a constant must come before its first use. */
function addDeclarations(move: CaseMove, draftOf: (file: string) => ModuleDraft): void {
  const forwarded = move.destinations.flatMap(({ cases, file }) => cases.map((one) => forwardedTo(move, one, file)));
  const exported = importedElsewhere(move);
  for (const [declared, file] of [...move.fileOf].sort(([a], [b]) => byPlace(a, b))) {
    const role = { file, exported: exported.has(declared), isHandler: forwarded.includes(declared) };
    draftOf(file).parts.push(declarationPart(move, declared, role));
  }
}

function addHandlers(move: CaseMove, destination: Destination, draft: ModuleDraft): [Case, Handler][] {
  const { file } = destination;
  const names = handlerNamesOf(move, destination);
  const written = [...names].filter(([one]) => !forwardedTo(move, one, file));
  draft.parts.push(...written.map(([one, name]) => handlerPart(move, one, name, file)));
  addPack(move, destination, names, draft);
  return [...names].map(([one, name]) => [one, { file, name }]);
}

function addToRegistry(move: CaseMove, draft: ModuleDraft): void {
  const { server, files, destinations } = move;
  const { style, lookup } = server;
  const packs = destinations.filter(({ pack }) => !pack).map((each) => valueFrom(each.file, packVariableOf(each)));
  const names = packs.map(({ name }) => name);
  draft.names.push(...packs);
  if (lookup) return void draft.edits.push(...appendItems(lookup.registry.list, () => names, style));
  const name = registryNameOf(move);
  const keyword = style.modules === "esm" ? "export const" : "const";
  const text = listed(`${keyword} ${name} = ${COMPOSE}([`, names, `])${style.semicolon}`, style);
  draft.parts.push({
    text,
    names: [valueFrom(files.types, COMPOSE)],
    declares: [name],
    exports: [name],
  });
}

/** The declarations that move, and that some other file than their new one mentions. */
function importedElsewhere(move: CaseMove): Set<Declared> {
  const { server, files, fileOf, placement, signature } = move;
  const users = new Map<Declared | undefined, string[]>();
  const note = (names: readonly NamedInScope[], file: string): void => {
    for (const { declared } of names) append(users, declared, file);
  };
  for (const [declared, file] of fileOf) note(mentionsOf(server, declared), file);
  for (const destination of move.destinations) {
    const { cases, file } = destination;
    for (const { mentions } of [...cases, ...definitionsIn([destination])]) note(mentions, file);
    note(namesIn({ ...signature, aliases: [], answer: undefined }), file);
  }
  note(
    [...placement.deps.values()].flatMap(({ type }) => type?.names ?? []),
    files.types,
  );
  note(
    server.scope.mentions.filter((each) => !placement.moved.has(each)),
    server.file,
  );
  const isImported = ([declared, home]: [Declared, string]): boolean =>
    isExported(declared) || home === files.types || (users.get(declared)?.some((file) => file !== home) ?? false);
  return new Set([...fileOf].filter(isImported).map(([declared]) => declared));
}
