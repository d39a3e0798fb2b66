import type { Anatomy, Focus, Mark, Span } from "../facts.js";
import { countBelow } from "../lines.js";
import type { Counted } from "../measured.js";
import { bindingsOf } from "./bindings.js";
import type { File } from "./file.js";
import { declaredName, headOf } from "./names.js";
import { namesOf, spanOf, type Node } from "./nodes.js";

/** The complexity of what gocyclo reports. A function literal counts towards the declaration that it is in. */
export function countFunctions(file: File, branches: readonly Mark[], focus: Focus): Counted[] {
  const starts = branches.map(({ at }) => at);
  const within = ([start, end]: Span): Mark[] => branches.slice(countBelow(starts, start), countBelow(starts, end));
  // Names are slow to read from the tree, and most files have no function whose name is wanted.
  const mayHoldDebt = (node: Node): boolean => 1 + within(spanOf(node)).length > focus.complexityAbove;
  if (!focus.outline && !file.declarations.some(mayHoldDebt)) return [];
  return file.declarations.flatMap(functionsIn).map(({ name, node, head }) => {
    const span = spanOf(node);
    const marks = within(span);
    const anatomy = (): Anatomy => ({ extent: [Math.min(head()[0], span[0]), span[1]], marks });
    return { name, value: 1 + marks.length, head, spans: () => [span], anatomy: focus.explain && anatomy };
  });
}

export function functionsIn(node: Node): (Pick<Counted, "name" | "head"> & { node: Node })[] {
  const { type } = node;
  if (type === "function_declaration" || type === "method_declaration") {
    return [{ name: declaredName(node), node, head: () => headOf(node) }];
  }
  return (type === "var_declaration" ? bindingsOf(node) : []).flatMap(({ name, declaration, value }) => {
    if (value?.type !== "func_literal") return [];
    // In `var a, b = func..., func...`, gocyclo gives both the first name.
    return { name: (namesOf(declaration)[0] ?? name).text, node: value, head: () => spanOf(name) };
  });
}
