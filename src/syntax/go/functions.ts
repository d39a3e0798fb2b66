import type { Span } from "../facts.js";
import type { Counted, Located } from "../measured.js";
import { functionsIn } from "./complexity.js";
import type { File } from "./file.js";
import { headOf, qualifiedName } from "./names.js";
import { field, spanOf, type Node } from "./nodes.js";
import { countedStatements } from "./statements.js";
import { Values } from "./values.js";

/** What gocyclo reports, and the function literals that it does not. */
export function locateFunctions(file: File, complexity: readonly Counted[], cognitive: readonly Counted[]): Located[] {
  const declared = file.declarations.flatMap(functionsIn);
  const known = new Set(declared.map(({ node }) => node.id));
  const literals = file.root.descendantsOfType("func_literal").filter(({ id }) => !known.has(id));
  const complexityAt = valuesByStart(complexity);
  const cognitiveAt = valuesByStart(cognitive);
  const values = Values.within(file);
  return [
    ...declared.map(({ name, node, head }) => ({
      ...located(name, head(), node, file),
      complexity: complexityAt.get(node.startIndex),
      cognitive: cognitiveAt.get(node.startIndex),
    })),
    ...literals.map((node) => located(qualifiedName(node, file, values), headOf(node), node, file)),
  ];
}

function valuesByStart(counted: readonly Counted[]): Map<number | undefined, number> {
  return new Map(counted.map(({ spans, value }) => [spans()[0]?.[0], value]));
}

function located(name: string, head: Span, node: Node, { version }: File): Located {
  const [start, end] = spanOf(node);
  const statements = countedStatements(field(node, "body") ?? node, version).length;
  return { name, head, extent: [Math.min(head[0], start), end], spans: [[start, end]], statements };
}
