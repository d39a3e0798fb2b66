import type { Composition, Facts, Focus, Span } from "../facts.js";
import { locator } from "../lines.js";
import { measuredAbove, namedAmong, outlined, withoutEmptyLists } from "../measured.js";
import { countLines } from "../size.js";
import { Dissector } from "./dissector.js";
import { typesIn } from "./facts-of-types.js";
import {
  cognitiveMarksIn,
  countCognitive,
  countFunctions,
  extentsOfFunctions,
  locateFunctions,
  type MarksByUnit,
} from "./functions.js";
import { importsIn } from "./imports-size.js";
import { Module } from "./module.js";
import type { Node } from "./nodes.js";
import type { Step } from "./inventory.js";
import { toolFactsOf } from "./tool-facts.js";
import { inventoryOf, type VisitorKeys } from "./walk.js";

/** A parsed file, from oxc or from ESLint. */
export interface SyntaxTree {
  text: string;
  program: Node;
  visitorKeys: VisitorKeys;
  /** In order, a shebang line included. */
  comments: () => readonly Span[];
}

export function factsOfTree(tree: SyntaxTree, focus: Focus): Facts {
  const { text, program, visitorKeys, comments } = tree;
  const trail: Step[] = [];
  const module = new Module(text, inventoryOf(program, visitorKeys, (focus.explain ?? focus.composition) && trail));
  const dissector = focus.explain && new Dissector(text, trail, focus.variant);
  const cognitive: MarksByUnit = focus.cognitiveAbove === undefined ? new Map() : cognitiveMarksIn(module, visitorKeys);
  const locate = locator(text);
  return withoutEmptyLists({
    lines: countLines(text, focus, { comments, imports: () => importsIn(statementsOf(program)) }),
    functions: measuredAbove(countFunctions(module, focus, dissector), focus.complexityAbove, locate),
    cognitive: measuredAbove(countCognitive(module, cognitive, dissector), focus.cognitiveAbove ?? 0, locate),
    ...(!focus.skipTools && toolFactsOf(module, focus, locate, dissector)),
    ...(focus.outline && { outline: outlined(locateFunctions(module, focus, cognitive), locate) }),
    ...(focus.namedFunctions && { namedFunctions: namedAmong(extentsOfFunctions(module)) }),
    ...(focus.composition && { composition: compositionOf(tree, trail) }),
  });
}

function compositionOf({ text, program, visitorKeys, comments }: SyntaxTree, trail: readonly Step[]): Composition {
  return {
    comments: [...comments()],
    imports: importsIn(statementsOf(program)),
    types: typesIn(program, visitorKeys, text),
    branches: trail.filter(({ as }) => as === "branch" || as === "case").length,
  };
}

export function statementsOf(program: Node): readonly Node[] {
  return program.type === "Program" ? program.body : [];
}
