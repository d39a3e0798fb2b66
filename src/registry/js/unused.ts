import { ts } from "ts-morph";
import type { Request } from "../front-end.js";
import { originOf } from "./exports.js";
import type { Modules } from "./modules.js";
import { callOf, contains, lastName, ownName, walk, wrapped } from "./nodes.js";
import type { WrittenPack } from "./packs.js";
import { reach } from "./reach.js";
import { importedAs, isCode, isReference } from "./scope.js";

const FILLS = /^(add|push|set|register|use)/;

/** Whether a variable composes packs that have handlers, and nothing takes a handler from it. */
export function isNeverAsked(
  root: ts.Node,
  packs: readonly WrittenPack[],
  modules: Modules,
  { anyFileWith }: Request,
): boolean {
  const name = ownName(root);
  if (name === undefined || !ts.isVariableDeclaration(root) || mayRunByItself(root, name)) return false;
  const handling = packs.filter(({ handlers }) => handlers.fields.size > 0).map(({ node }) => node);
  if (reach([root], new Set(handling)).reached.size === 0) return false;
  const files = new Set([root.getSourceFile(), ...anyFileWith(name).map(modules.parse)]);
  return ![...files].some((file) =>
    walk(file, isCode).some((node) => mentions(node, root, name) && !contains(root, node) && asks(node)),
  );
}

/** `const server = start([filesPack])` needs nobody to use it. */
function mayRunByItself({ initializer }: ts.VariableDeclaration, name: string): boolean {
  const callee = initializer && walk(initializer, ts.isAwaitExpression).find(ts.isCallOrNewExpression)?.expression;
  return callee !== undefined && !/compose|registry|packs|merge|Map/i.test(name + lastName(callee));
}

/** A member or a destructured variable of its name may be the registry, out of a namespace or an `import()`. */
function mentions(node: ts.Node, root: ts.Node, name: string): boolean {
  if (ts.isPropertyAccessExpression(node)) return node.name.text === name;
  if (ts.isBindingElement(node)) return (node.propertyName ?? node.name).getText() === name;
  return isReference(node) && (importedAs(node) ?? node.text) === name && originOf(node) === root;
}

/** Filling a registry, or listing its definitions, runs no tool. */
function asks(mention: ts.Node): boolean {
  const { parent } = wrapped(mention);
  if (!ts.isPropertyAccessExpression(parent)) return true;
  return parent.name.text !== "definitions" && !(FILLS.test(parent.name.text) && callOf(parent));
}
