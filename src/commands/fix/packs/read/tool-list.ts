import { ts } from "ts-morph";
import { isTestFile } from "../../../../syntax/languages.js";
import { contains, isUnit, unitOf, unwrap, wrapped } from "../../functions/tree.js";
import { importsOf } from "../../imports/bindings.js";
import { importersOf, linksOf } from "../../imports/graph.js";
import { findAll } from "../../text/nodes.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { IN_LIST_ORDER, keyOf } from "../names.js";
import { definedName } from "./registry.js";
import type { Server } from "./server.js";

/**
 * One element of the list. `definition`: an object that is written there. `packed`: the name of a definition that has
 * moved. `registry`: `...registry.definitions`.
 */
export type ListedTool = { element: ts.Expression } & (
  { kind: "definition" | "packed"; name: string } | { kind: "registry" | "other"; name?: undefined }
);

/** The array that defines the dispatcher's tools. */
export interface ListOfTools {
  module: TypedModule;
  literal: ts.ArrayLiteralExpression;
  /** The literal, or the call of `inListOrder` around it. */
  whole: ts.Expression;
  entries: ListedTool[];
}

const PARTS = /^(description|input_?schema|parameters|schema)$/i;

/** Looks in the dispatcher's file, and then in the files that it imports. */
export function toolListOf(server: Server): ListOfTools | undefined {
  const { workspace, program, file, dispatcher } = server;
  const tools = new Set(dispatcher.arms.flatMap((arm) => arm.tools));
  const imported = new Set(linksOf(workspace, file).flatMap((link) => (link.when === "load" ? (link.file ?? []) : [])));
  const others = program
    .getSourceFiles()
    .filter((source) => imported.has(workspace.fileOf(source)))
    .map((source): TypedModule => ({ ...server, source, file: workspace.fileOf(source) }));
  const share = ({ entries }: ListOfTools): number =>
    entries.filter(({ name }) => name !== undefined && tools.has(name)).length;
  const lists = [server, ...others].flatMap((module) =>
    findAll(module.source, ts.isArrayLiteralExpression)
      .filter(({ elements }) => elements.some(isDefinition))
      .map((literal) => readList(server, module, literal)),
  );
  return lists.filter((list) => share(list) > 0).sort((a, b) => share(b) - share(a))[0];
}

/**
 * Whether the list may take its definitions from the registry. It must be built once or only be handed to a client, and
 * a file of its own must load the packs for nobody but the dispatcher.
 */
export function canListPacks({ workspace, file, settings }: Server, { module, whole }: ListOfTools): boolean {
  const { parent } = wrapped(whole);
  if (ts.isAsExpression(whole.parent) && ts.isConstTypeReference(whole.parent.type)) return false;
  if (unitOf(whole) && !isOnlyListed(parent)) return false;
  const isOther = (importer: string): boolean => importer !== file && !isTestFile(importer, settings.version);
  return module.file === file || !importersOf(workspace, module.file).some(isOther);
}

/** The mentions of the registry, beside the lookup and the list, that could show which definitions it has. */
export function otherUsesOfRegistry(server: Server, list: ListOfTools): (ts.Node | string)[] {
  const { lookup, scope, workspace, settings, file } = server;
  if (!lookup) return [];
  const isKnown = (node: ts.Node): boolean =>
    node === lookup.root || (list.module.file === file && contains(list.whole, node));
  const own = scope.mentions.filter(({ name, node }) => name === lookup.root.text && !isKnown(node));
  const importers = lookup.registry.file === file ? [] : importersOf(workspace, lookup.registry.file);
  const others = importers.filter(
    (each) => each !== file && each !== list.module.file && !isTestFile(each, settings.version),
  );
  return [...own.map(({ node }) => node), ...others];
}

/** As in `{ tools: [...] }`, or in `const tools = [...]` when that is all that `tools` is used for. */
function isOnlyListed(holder: ts.Node): boolean {
  const isListing = (node: ts.Node): boolean =>
    (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) &&
    keyOf(node) === "tools" &&
    isReturned(node.parent);
  if (!ts.isVariableDeclaration(holder)) return isListing(holder);
  const name = holder.name.getText();
  const mentions = findAll(unitOf(holder) ?? holder, ts.isIdentifier).filter(
    (node) => node.text === name && node !== holder.name,
  );
  return mentions.every(({ parent }) => isListing(parent));
}

function isReturned(object: ts.Node): boolean {
  const { parent } = wrapped(object);
  return ts.isReturnStatement(parent) || isUnit(parent);
}

function isDefinition(element: ts.Expression): boolean {
  const node = unwrap(element);
  const keys = ts.isObjectLiteralExpression(node) ? node.properties.map((each) => keyOf(each) ?? "") : [];
  return keys.includes("name") && keys.some((key) => PARTS.test(key));
}

function readList({ lookup, workspace }: Server, module: TypedModule, literal: ts.ArrayLiteralExpression): ListOfTools {
  const { parent } = literal;
  const isOrdered = ts.isCallExpression(parent) && parent.expression.getText() === IN_LIST_ORDER;
  const isRegistry = (name: string): boolean => {
    const specifier = importsOf(module.source).find(({ local }) => local === name)?.specifier;
    const home = specifier === undefined ? module.file : workspace.resolve(specifier, module.file);
    return name === lookup?.root.text && home === lookup.registry.file;
  };
  const entryOf = (element: ts.Expression): ListedTool => {
    if (isOrdered && ts.isStringLiteralLike(element)) return { element, kind: "packed", name: element.text };
    if (isRegistry(/^\.\.\.([\w$]+)\.definitions$/.exec(element.getText())?.[1] ?? ""))
      return { element, kind: "registry" };
    const name = isDefinition(element) ? definedName(unwrap(element), module.checker) : undefined;
    return name === undefined ? { element, kind: "other" } : { element, kind: "definition", name };
  };
  return { module, literal, whole: isOrdered ? parent : literal, entries: literal.elements.map(entryOf) };
}
