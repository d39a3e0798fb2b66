import { ts } from "ts-morph";
import { Obstacle } from "../../functions/obstacle.js";
import { contains } from "../../functions/tree.js";
import { importsOf, isImport } from "../../imports/bindings.js";
import { effectsBefore } from "../../imports/load-order.js";
import { loadPlaceOf, type LoadPlace } from "../../imports/load-place.js";
import { isChangingName } from "../../modules/changing-names.js";
import { namesOf } from "../../modules/declarations.js";
import { effectOf, runAtLoad, type LoadEffect } from "../../modules/load-effects.js";
import { isValueReference } from "../../modules/references.js";
import { findAll } from "../../text/nodes.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { declarationOf } from "../read/registry.js";
import type { Server } from "../read/server.js";

// Code in a pack runs when the registry is imported, and no longer where it stood.

const SCHEMA_PACKAGES =
  /(^|\/node_modules\/)(zod|zod-to-json-schema|valibot|@valibot\/to-json-schema|(@sinclair\/)?typebox|yup|joi|arktype)(\/|$)/;

/** Where in its file the registry is loaded, whose import follows the last one. */
export function registryPlaceIn(module: TypedModule): LoadPlace {
  return loadPlaceOf(module, module.source.statements.findLast(isImport)?.end ?? 0);
}

/** A statement that runs the dispatcher before the registry, or all that `deps` holds, is sure to be there. */
export function earlyDispatch(server: Server): Obstacle | undefined {
  const { statements } = server.source;
  const home = statements.find((each) => contains(each, server.dispatcher.start));
  const callers = new Set(home ? namesOf(home) : []);
  const names = (node: ts.Node): boolean => isValueReference(node) && callers.has(node.text);
  for (let known = 0; known < callers.size;) {
    known = callers.size;
    for (const name of statements.filter((each) => findAll(each, names).length > 0).flatMap(namesOf)) callers.add(name);
  }
  const ready = Math.max(home?.pos ?? 0, registryPlaceIn(server).latest);
  const early = statements.filter(({ end }) => end <= ready).flatMap(runAtLoad);
  const call = early.find((node) => ts.isCallExpression(node) && names(node.expression));
  return call && new Obstacle(call, "the dispatcher may run before its file has loaded");
}

/** Whether code gives the same value, and does the same, when it runs as the registry is loaded. */
export function canRunAtLoad(server: Server, node: ts.Node): boolean {
  const { checker, lookup, workspace, file } = server;
  const effect = effectIn(node, checker);
  if (effect !== "reads") return effect === "none";
  if (ts.findAncestor(node.parent, ts.isFunctionLike)) return false;
  const source = node.getSourceFile();
  // Only a new registry is sure to be loaded after the modules that have effects, as the dispatcher's file was.
  const isLoadedLast = !lookup && workspace.fileOf(source) === file;
  if (!isLoadedLast && effectsBefore(workspace, file).length > 0) return false;
  const { earliest, latest } = registryPlaceIn({ ...server, source });
  const from = lookup ? 0 : Math.min(node.pos, earliest);
  const to = Math.max(node.pos, latest);
  const between = source.statements.filter((each) => each.pos >= from && each.end <= to && !isImport(each));
  return between.every((each) => effectIn(each, checker) !== "acts");
}

function effectIn(root: ts.Node, checker: ts.TypeChecker): LoadEffect {
  const doubted = runAtLoad(root).filter((node) => effectOf(node) !== "none");
  const effects = doubted.filter((node) => !buildsSchema(node, checker) && !isFixed(node, checker)).map(effectOf);
  if (effects.length > 0) return effects.includes("acts") ? "acts" : "reads";
  return runAtLoad(root).some((node) => isChangingName(node, checker) && !buildsSchema(node.parent, checker))
    ? "reads"
    : "none";
}

/** Schema libraries build new values from their arguments, and change none. */
function buildsSchema(node: ts.Node, checker: ts.TypeChecker): boolean {
  const callee = ts.isCallExpression(node) ? node.expression : node;
  const isCallee = ts.isCallExpression(node) || ts.isPropertyAccessExpression(node);
  if (!isCallee || /\.(safeP|p)arse\w*$/.test(callee.getText())) return false;
  const root = callee.getFirstToken()?.getText() ?? callee.getText();
  const specifier = importsOf(node.getSourceFile()).find(({ local }) => local === root)?.specifier;
  const home = declarationOf(callee, checker)?.getSourceFile().fileName;
  return [specifier, home].some((name) => SCHEMA_PACKAGES.test(name ?? ""));
}

/** A member of an enum, or of an object or a list that is declared `as const`. */
function isFixed(node: ts.Node, checker: ts.TypeChecker): boolean {
  const part = ts.isTemplateSpan(node) || ts.isSpreadElement(node) ? node.expression : node;
  if (effectOf(node) === "acts" || !ts.isExpression(part)) return false;
  const type = checker.getTypeAtLocation(part);
  return type.isLiteral() || checker.isTupleType(type);
}
