import { append } from "../../../../collections.js";
import { specifiersToKeep } from "../../imports/load-order.js";
import type { Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import { COMPOSE } from "../names.js";
import type { Case } from "../plan/cases.js";
import type { Move } from "../plan/move.js";
import { isExported, mentionsOf } from "../plan/placement.js";
import { namesIn } from "../plan/signature.js";
import type { Declared, Named } from "../read/scope.js";
import { declarationPart } from "./declaration.js";
import { dispatcherFileOf, listFileOf, type Emptying } from "./dispatcher-file.js";
import { forwardedTo, handlerPart } from "./handler.js";
import { registryNameOf } from "./lookup.js";
import { Clash, emptyDraft, finish, type Draft } from "./module.js";
import { addPack, handlerNamesOf, packVariableOf } from "./pack.js";
import { appendItems } from "./text.js";
import { listChangeOf } from "./tool-list.js";
import { addTypes } from "./types-file.js";

export type Changes = Map<string, readonly Edit[] | string>;

/** A move as text. */
export interface Written {
  /** To the files that gain code. */
  gains: Changes;
  /** The files that lose code. */
  losses: Map<string, Emptying>;
  handlers: Map<Case, { file: string; name: string }>;
}

export function write(move: Move): Written | Clash {
  const { server, files, destinations, definitions } = move;
  const drafts = new Map<string, Draft>();
  const draftOf = (file: string): Draft => drafts.get(file) ?? (drafts.set(file, emptyDraft()).get(file) as Draft);
  const handlers: Written["handlers"] = new Map();
  const forwarded = destinations.flatMap(({ cases, file }) =>
    cases.flatMap((one) => forwardedTo(move, one, file) ?? []),
  );
  const exported = importedElsewhere(move);
  for (const [declared, file] of [...move.fileOf].sort(([a], [b]) => (a.nodes[0]?.pos ?? 0) - (b.nodes[0]?.pos ?? 0))) {
    const role = { file, exported: exported.has(declared), isHandler: forwarded.includes(declared) };
    draftOf(file).parts.push(declarationPart(move, declared, role));
  }
  for (const destination of destinations) {
    const { file } = destination;
    const names = handlerNamesOf(move, destination);
    for (const [one, name] of names) {
      handlers.set(one, { file, name });
      if (!forwardedTo(move, one, file)) draftOf(file).parts.push(handlerPart(move, one, name, file));
    }
    addPack(move, destination, names, draftOf(file));
  }
  const list = listChangeOf(move, registryNameOf(move));
  addTypes(move, list?.isOrdered ?? false, draftOf(files.types));
  addToRegistry(move, draftOf(files.registry));
  const losses = new Map([[server.file, dispatcherFileOf(move, list, draftOf(server.file))]]);
  const module = definitions.list?.module;
  if (list && module && module.file !== server.file) losses.set(module.file, listFileOf(move, module, list));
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
export function changesOf({ server }: Move, { gains, losses }: Written): Changes | undefined {
  const changesKeeping = (kept: ReadonlySet<string>): Changes => {
    const edits = [...losses].map(([file, loss]): [string, Edit[]] => [file, loss.edits(kept)]);
    return new Map([...gains, ...edits]);
  };
  const { workspace, file } = server;
  const candidates = [...losses.values()].flatMap(({ thinned }) => thinned);
  const kept = specifiersToKeep(workspace, file, candidates, (some) => workspace.with(changesKeeping(some)));
  return kept && changesKeeping(kept);
}

function addToRegistry(move: Move, draft: Draft): void {
  const { server, files, destinations } = move;
  const { style, lookup } = server;
  const packs = destinations
    .filter(({ pack }) => !pack)
    .map((each): Named => ({ name: packVariableOf(each), as: "read", file: each.file }));
  const names = packs.map(({ name }) => name);
  draft.names.push(...packs);
  if (lookup) return void draft.edits.push(...appendItems(lookup.registry.list, () => names, style));
  const name = registryNameOf(move);
  const keyword = style.modules === "esm" ? "export const" : "const";
  const text = listed(`${keyword} ${name} = ${COMPOSE}([`, names, `])${style.semicolon}`, style);
  draft.parts.push({
    text,
    names: [{ name: COMPOSE, as: "read", file: files.types }],
    declares: [name],
    exports: [name],
  });
}

/** The declarations that move, and that some other file than their new one mentions. */
function importedElsewhere(move: Move): Set<Declared> {
  const { server, files, fileOf, placement, signature } = move;
  const users = new Map<Declared | undefined, string[]>();
  const note = (names: readonly Named[], file: string): void => {
    for (const { declared } of names) append(users, declared, file);
  };
  for (const [declared, file] of fileOf) note(mentionsOf(server, declared), file);
  for (const { cases, file } of move.destinations) {
    note(
      [...cases, ...cases.flatMap(({ definitions }) => definitions)].flatMap(({ mentions }) => mentions),
      file,
    );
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
