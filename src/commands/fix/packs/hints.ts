import { inlineJson } from "../../../json.js";
import { entryOver } from "../../init/suggest-registry.js";
import type { CaseMove } from "./plan/move.js";
import { registryEntryOf } from "./read/grants.js";
import { registryNameOf } from "./write/lookup.js";

/** What the user should know or do once the cases have moved. */
export function hintsOf(move: CaseMove, to: string | undefined): string[] {
  return [divisionHint(move, to), listHint(move), configHint(move)].flatMap((hint) => hint ?? []);
}

function divisionHint({ destinations }: CaseMove, to: string | undefined): string | undefined {
  const others = destinations.map(({ file }) => file).filter((file) => file !== to);
  return to === undefined || others.length === 0
    ? undefined
    : `${to} would be over the size limit, so some tools are in ${others.join(", ")}.`;
}

function listHint(move: CaseMove): string | undefined {
  const left = move.destinations.flatMap(({ cases }) => cases).filter(({ definitions }) => definitions.length === 0);
  const { list } = move.definitions;
  if (
    !list ||
    !left.some(({ tools }) => list.entries.some(({ kind, name }) => kind === "definition" && tools.includes(name)))
  )
    return undefined;
  return `Some definitions stay in ${list.module.file}: from a pack, they could not be shown to be listed as they are now.`;
}

function configHint(move: CaseMove): string | undefined {
  const { server, files } = move;
  const entry = registryEntryOf(server);
  if (entry?.packs && entry.register) return undefined;
  const sources = [server.file, move.definitions.list?.module.file ?? server.file, files.registry];
  const packs = [...move.destinations, ...(server.lookup?.registry.packs ?? [])].map(({ file }) => file);
  const wanted = { ...entryOver(sources, packs), register: `${files.registry}#${registryNameOf(move)}`, ...entry };
  return `To keep new tools out of the dispatcher, put this in ratchetlint.config.json and run ratchetlint init:\n  "registries": [${inlineJson(wanted)}]`;
}
