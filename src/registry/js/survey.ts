import { ts } from "ts-morph";
import { toolFiles } from "../../syntax/js/styles/tool-files.js";
import type { Request, RegistrySurvey } from "../front-end.js";
import { objectsComposedBy } from "./composed.js";
import { definitionOf } from "./definitions.js";
import { findDispatchers } from "./dispatchers.js";
import { syntaxGaps } from "./gaps.js";
import { locate } from "./locate.js";
import type { Modules } from "./modules.js";
import { namedAt } from "./nodes.js";
import { findPacks, gapsOfPack, hasPackKeys, packOf } from "./packs.js";
import type { WrittenPack } from "./packs.js";
import { readRegistration } from "./registration.js";
import { findHandlers } from "./routing.js";
import { createSearch, landmarksIn } from "./search.js";
import type { Search } from "./search.js";
import { draftsOfSightings, draftsOfToolFile } from "./tool-sightings.js";
import { findTools } from "./tools.js";
import { isNeverAsked } from "./unused.js";

/** Finds a registry's packs and tools, then what its registering declarations reach, then the tools' handlers. */
export function survey(modules: Modules, request: Request): RegistrySurvey {
  const files = request.files.map(modules.parse);
  const nodes = files.flatMap(landmarksIn);
  const search = createSearch(modules, request.filesWith);
  const register = request.register?.map((reference) => ({
    name: reference.declaration,
    node: locate(modules, reference),
  }));
  const roots = register?.map(({ node }) => node) ?? [];
  const packs = packsAmong(nodes, roots, search);
  const sighted = [
    ...(modules.version >= 2 ? files : []).flatMap((file) => draftsOfSightings(file, search)),
    ...request.toolFiles.flatMap((file) => toolFiles.flatMap((style) => draftsOfToolFile(modules.parse(file), style))),
  ];
  const { tools, gaps } = findTools(nodes, packs, sighted, search);
  const registration = readRegistration(register, packs, tools);
  const definitions = tools.map((tool) => ({
    ...definitionOf(tool, request.tags),
    registered: registration.ofTool(tool),
  }));
  const dispatching = new Set([...files, ...request.dispatchers.map(({ file }) => modules.parse(file))]);
  const dispatchers = findDispatchers([...dispatching], nodes);
  const routing = findHandlers(nodes, packs, dispatchers, definitions);
  const read = new Set([...files, ...[...roots, ...packs.map(({ node }) => node)].map((node) => node.getSourceFile())]);
  return {
    definitions,
    handlers: routing.handlers,
    packs: packs.map((pack) => packOf(pack, registration.ofPack(pack))),
    skips: registration.skips,
    unasked: (register ?? [])
      .filter(({ node }) => modules.version >= 2 && isNeverAsked(node, packs, modules, request))
      .map(({ name, node }) => namedAt(name, node)),
    gaps: [
      ...[...read].flatMap(syntaxGaps),
      ...packs.flatMap(gapsOfPack),
      ...gaps,
      ...routing.gaps,
      ...registration.gaps,
    ],
  };
}

/** A pack that is composed from beyond the registry's files counts too. Without packs, looking would parse in vain. */
function packsAmong(nodes: readonly ts.Node[], roots: readonly ts.Node[], search: Search): WrittenPack[] {
  const objects = nodes.filter(ts.isObjectLiteralExpression);
  const composed = objects.some(hasPackKeys) ? objectsComposedBy(roots) : [];
  return findPacks([...new Set([...objects, ...composed])], search);
}
