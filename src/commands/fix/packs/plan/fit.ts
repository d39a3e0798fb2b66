import { posix } from "node:path";
import { splitReference } from "../../../../reference.js";
import { registryEntryOf } from "../read/grants.js";
import type { ExistingPack } from "../read/registry.js";
import type { Server } from "../read/server.js";
import type { Case } from "./cases.js";
import { definingPack } from "./destinations.js";
import { composerOf, type RegistryFiles } from "./files.js";

/** How a function that composes packs goes through their handlers, rather than through their definitions alone. */
const TAKES_ALL_HANDLERS =
  /(keys|entries)\(\s*[\w$]+\.handlers|\.\.\.[\w$]+\.handlers|assign\([^)]*\.handlers|(in|hasOwn\()\s*[\w$]+\.handlers/;

/** Why a case does not fit the packs that the project has, or the file that `--to` names. */
export function misfitOf(server: Server, files: RegistryFiles, one: Case, to: string | undefined): string | undefined {
  const defining = definingPack(server, one);
  if (defining && to !== undefined && defining.file !== to)
    return `its definition is in ${defining.file}, so its handler belongs there`;
  const pack = defining ?? server.lookup?.registry.packs.find(({ file }) => file === to);
  const isDefined = defining !== undefined || one.definitions.length === one.tools.length;
  const ofFile = to === undefined ? undefined : unfitFile(server, files, to);
  return (
    unaskedRegistry(server) ??
    (isDefined ? undefined : needsDefinition(server)) ??
    (pack ? unfitPack(server, pack) : ofFile)
  );
}

/** Asking it now would make its tools callable, which is for a person to decide. */
function unaskedRegistry(server: Server): string | undefined {
  const [register] = server.lookup ? [] : [registryEntryOf(server)?.register ?? []].flat();
  if (register === undefined || !/packs?\b/i.test(server.workspace.read(splitReference(register)[0]) ?? ""))
    return undefined;
  return `the dispatcher does not ask ${register} for a handler, as it must before a case can move there`;
}

function needsDefinition(server: Server): string | undefined {
  const composer = composerOf(server) ?? server.lookup?.registry.list;
  if (!composer || TAKES_ALL_HANDLERS.test(composer.getSourceFile().text)) return undefined;
  return "its definition cannot move, and the registry may ignore a handler that has none";
}

function unfitPack(server: Server, { handlers, file }: ExistingPack): string | undefined {
  if (file === server.file) return "its pack is in the dispatcher's own file";
  return handlers ? undefined : `the handlers of ${file} are not written out as an object there`;
}

function unfitFile({ file, workspace }: Server, files: RegistryFiles, to: string): string | undefined {
  if ([file, files.types, files.registry].includes(to)) return `${to} cannot be a pack, since packs are imported there`;
  if (posix.extname(to).replace(/x$/, "") !== files.extension.replace(/x$/, "")) {
    return `a pack of ${file} must be a ${files.extension} file, which ${to} is not`;
  }
  return /\bhandlers\s*[:,}]/.test(workspace.read(to) ?? "")
    ? `${to} has a pack that this dispatcher does not ask`
    : undefined;
}
