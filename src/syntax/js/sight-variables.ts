import { declaredTypes } from "./evidence.js";
import { isFunction, lastName, unwrap, type Path } from "./nodes.js";
import type { Script, Sighting } from "./sightings.js";
import type { VariableStyle } from "./styles/style.js";

/** The handlers, and the tables of handlers, that a variable's name or type declares to be that. */
export function sightVariables({ module }: Script, style: VariableStyle): Sighting[] {
  return module.inventory.declarations.flatMap((declaration): Sighting[] => {
    const { node } = declaration;
    if (node.type !== "VariableDeclarator" || !node.init) return [];
    const value = unwrap(node.init);
    const isTable = value.type === "ObjectExpression";
    if (!isTable && !isFunction(value)) return [];
    const types = declaredTypes(pathTo(value, { node: node.init, up: declaration }));
    const fits = isTable
      ? [lastName(node.id) ?? "", ...types].some((name) => style.table.test(name)) ||
        types.slice(1).some((name) => style.handler.test(name))
      : style.handler.test(types[0] ?? "");
    return fits ? [{ style, path: declaration, parts: { handler: value }, isTable }] : [];
  });
}

/** Down through the casts around a value. */
function pathTo(value: Path["node"], outer: Path): Path {
  const { node } = outer;
  return node !== value && "expression" in node && typeof node.expression === "object"
    ? pathTo(value, { node: node.expression, up: outer })
    : outer;
}
