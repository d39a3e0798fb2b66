import { ts } from "ts-morph";
import { brokenReference } from "../reference.js";
import type { Reference } from "../reference.js";
import { exportOf, follow } from "./exports.js";
import type { Modules } from "./modules.js";
import { isFunction, ownName, walk } from "./nodes.js";
import { declarationsIn } from "./scope.js";

/** The declaration that a reference names: at the top level, exported, or anywhere in the file if it is the only one. */
export function locate(modules: Modules, reference: Reference): ts.Node {
  const [only, ...others] = declarationsNamed(modules.parse(reference.file), reference.declaration);
  if (!only) throw brokenReference(reference, `that file declares no ${reference.declaration}`);
  if (others.length === 0) return only;
  const remedy = `Say which by the class or function around it, as in "${reference.file}#Outer.${reference.declaration}".`;
  throw brokenReference(reference, `that file declares ${others.length + 1} things of that name`, remedy);
}

export function declarationsNamed(file: ts.SourceFile, path: string): ts.Node[] {
  const [first = "", ...rest] = path.split(".");
  const local = declarationsIn(file).get(first);
  const top = local ? (follow(local) ?? local) : exportOf(file, first);
  return rest.reduce(
    (outers, name) => outers.flatMap((outer) => within(outer, name)),
    top ? [top] : within(file, first),
  );
}

function within(outer: ts.Node, name: string): ts.Node[] {
  const named = walk(outer).filter((node) => node !== outer && ownName(node) === name);
  const declared = named.filter(
    (node) => isFunction(node) || ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node),
  );
  return declared.length > 0 ? declared : named.filter(ts.isPropertyAssignment);
}
