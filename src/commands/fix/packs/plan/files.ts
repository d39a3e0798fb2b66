import { posix } from "node:path";
import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { nameOf } from "../../functions/tree.js";
import { declarationOf } from "../read/registry.js";
import type { Server } from "../read/server.js";
import { kebabCase } from "../words.js";

/** Where a registry's parts are, or are to be. */
export interface RegistryFiles {
  /** It holds the types of a pack, and the function that composes packs. */
  types: string;
  registry: string;
  /** The folder for new packs. */
  folder: string;
  /** What follows a pack's name in the name of its file: `.ts`, or `-pack.ts` where the project writes that. */
  ending: string;
  extension: string;
}

/** A first registry stands beside its dispatcher, and any further one in a folder of its own. */
export function filesOf(server: Server, to: string | undefined): RegistryFiles {
  const { file, workspace, lookup, dispatcher } = server;
  const { dir, name, ext: extension } = posix.parse(file);
  if (lookup) {
    const { packs, file: registry } = lookup.registry;
    const folders = [...groupBy(packs, (pack) => posix.dirname(pack.file))].sort((a, b) => b[1].length - a[1].length);
    const suffix = ["-pack", ".pack"].find((each) => packs.every((pack) => posix.parse(pack.file).name.endsWith(each)));
    const folder = folders[0]?.[0] ?? dir;
    return { types: typesFileOf(server) ?? registry, registry, folder, ending: (suffix ?? "") + extension, extension };
  }
  const stems = workspace.paths.map((path) => path.replace(/(\/index)?\.\w+$/, ""));
  const isFree = (home: string): boolean =>
    ["registry", "tool-pack"].every((stem) => !stems.includes(posix.join(home, stem)));
  const own = [name, `${name}-${nameOf(dispatcher.unit) ?? "more"}`].map((each) => kebabCase(each));
  const homes = [dir, ...own.map((each) => posix.join(dir, `${each}-tools`))];
  const home = homes.find(isFree) ?? posix.join(dir, `${kebabCase(dispatcher.arms[0]?.tools[0])}-tools`);
  return {
    types: posix.join(home, `tool-pack${extension}`),
    registry: posix.join(home, `registry${extension}`),
    folder: to === undefined ? posix.join(home, "packs") : posix.dirname(to),
    ending: extension,
    extension,
  };
}

/** The type of a handler as the project declares it, where that is a function type of its own. */
export function handlerTypeOf({ lookup, checker, program }: Server): ts.FunctionTypeNode | undefined {
  const declaration = lookup && checker.getResolvedSignature(lookup.call)?.declaration;
  if (!declaration || !ts.isFunctionTypeNode(declaration)) return undefined;
  return program.isSourceFileFromExternalLibrary(declaration.getSourceFile()) ? undefined : declaration;
}

/** The function that the list of packs is handed to. */
export function composerOf({ lookup, checker }: Server): ts.Declaration | undefined {
  const call = lookup?.registry.list.parent;
  const declaration = call && ts.isCallExpression(call) ? declarationOf(call.expression, checker) : undefined;
  return declaration?.getSourceFile().isDeclarationFile ? undefined : declaration;
}

function typesFileOf(server: Server): string | undefined {
  const node = handlerTypeOf(server) ?? composerOf(server);
  return node && server.workspace.fileOf(node);
}
