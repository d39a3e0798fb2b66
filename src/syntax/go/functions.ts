import type { Span } from "../facts.js";
import type { Located } from "../measured.js";
import { countFunctions, functionsIn } from "./complexity.js";
import type { File } from "./file.js";
import { headOf, qualifiedName } from "./names.js";
import { field, spanOf, type Node } from "./nodes.js";
import { countedStatements } from "./statements.js";
import { Values } from "./values.js";

/** What gocyclo reports, and the function literals that it does not. */
export function locateFunctions(file: File): Located[] {
  const declared = file.declarations.flatMap(functionsIn);
  const counted = countFunctions(file, false);
  const known = new Set(declared.map(({ node }) => node.id));
  const literals = file.root.descendantsOfType("func_literal").filter(({ id }) => !known.has(id));
  const values = Values.within(file);
  return [
    ...declared.map(({ name, node, head }, index) => ({
      ...located(name, head(), node),
      complexity: counted[index]?.value,
    })),
    ...literals.map((node) => located(qualifiedName(node, file, values), headOf(node), node)),
  ];
}

function located(name: string, head: Span, node: Node): Located {
  const [start, end] = spanOf(node);
  const statements = countedStatements(field(node, "body") ?? node).length;
  return { name, head, extent: [Math.min(head[0], start), end], spans: [[start, end]], statements };
}
