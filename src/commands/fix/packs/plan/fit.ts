import { posix } from "node:path";
import { splitReference } from "../../../../reference.js";
import { registryEntryOf } from "../read/grants.js";
import type { Server } from "../read/server.js";
import type { Case } from "./cases.js";
import { definingPack } from "./destinations.js";
import { composerOf, type Files } from "./files.js";

/** How a function that composes packs goes through their handlers, rather than through their definitions alone. */
const TAKES_ALL_HANDLERS =
  /(keys|entries)\(\s*[\w$]+\.handlers|\.\.\.[\w$]+\.handlers|assign\([^)]*\.handlers|(in|hasOwn\()\s*[\w$]+\.handlers/;

/** Why a case does not fit the packs that the project has, or the file that `--to` names. */
export function misfitOf(server: Server, files: Files, one: Case, to: string | undefined): string | undefined {
  const { lookup } = server;
  const [unasked] = lookup ? [] : [registryEntryOf(server)?.register ?? []].flat();
  if (unasked !== undefined && server.workspace.read(splitReference(unasked)[0])?.match(/packs?\b/i)) {
    return `the dispatcher does not ask ${unasked} for a handler, as it must before a case can move there`;
  }
  const defining = definingPack(server, one);
  if (defining && to !== undefined && defining.file !== to)
    return `its definition is in ${defining.file}, so its handler belongs there`;
  const pack = defining ?? lookup?.registry.packs.find(({ file }) => file === to);
  if (pack && (!pack.handlers || pack.file === server.file))
    return `the handlers of ${pack.file} are not an object of that file alone`;
  const isDefined = defining !== undefined || one.definitions.length === one.tools.length;
  const composer = lookup && (composerOf(server) ?? lookup.registry.list).getSourceFile();
  if (composer && !isDefined && !TAKES_ALL_HANDLERS.test(composer.text)) {
    return "its definition cannot move, and the registry may ignore a handler that has none";
  }
  return to === undefined || pack ? undefined : unfitFile(server, files, to);
}

function unfitFile({ file, workspace }: Server, files: Files, to: string): string | undefined {
  if ([file, files.types, files.registry].includes(to)) return `${to} cannot be a pack, since packs are imported there`;
  if (posix.extname(to).replace(/x$/, "") !== files.extension.replace(/x$/, "")) {
    return `a pack of ${file} must be a ${files.extension} file, which ${to} is not`;
  }
  return /\bhandlers\s*[:,}]/.test(workspace.read(to) ?? "")
    ? `${to} has a pack that this dispatcher does not ask`
    : undefined;
}
