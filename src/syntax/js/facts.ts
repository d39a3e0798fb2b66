import { casesOf } from "../dispatch.js";
import type { Facts, Focus, Span } from "../facts.js";
import { countLines, locator } from "../lines.js";
import { measuredAbove, spansAround, withoutEmptyLists, type Counted } from "../measured.js";
import { dispatchOf } from "./dispatchers.js";
import { Dissector } from "./dissector.js";
import { countHandlers } from "./handlers.js";
import { Module } from "./module.js";
import { headOf } from "./names.js";
import { spanOf, type Node } from "./nodes.js";
import { toolFunctions } from "./tool-functions.js";
import type { Unit } from "./outline.js";
import { outlineOf, type VisitorKeys } from "./walk.js";

/** A parsed file, from oxc or from ESLint. */
export interface Tree {
  text: string;
  program: Node;
  visitorKeys: VisitorKeys;
  /** In order, a shebang line included. */
  comments: () => readonly Span[];
}

export function factsOfTree({ text, program, visitorKeys, comments }: Tree, focus: Focus): Facts {
  const trail = focus.explain && [];
  const module = new Module(text, outlineOf(program, visitorKeys, trail));
  const dissector = trail && new Dissector(text, trail, focus.variant);
  const locate = locator(text);
  const tools = toolFunctions(module, focus.handlers);
  const { arms, otherLabels, missingDispatchers } = dispatchOf(module, tools, focus.dispatchers);
  return withoutEmptyLists({
    lines: countLines(text, focus, comments),
    functions: measuredAbove(countFunctions(module, focus, dissector), focus.complexityAbove, locate),
    handlers: measuredAbove(countHandlers(module, tools, arms, dissector), focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
    blocks: dissector && program.type === "Program" ? program.body.map(spanOf) : [],
  });
}

function countFunctions(module: Module, { variant, complexityAbove }: Focus, dissector?: Dissector): Counted[] {
  const complexityOf = (unit: Unit): number => 1 + unit.branches + (variant === "classic" ? unit.cases : unit.switches);
  // A field's initializer with no branch of its own would only be a namesake of the function in it.
  const floor = dissector ? 1 : Math.min(1, complexityAbove);
  const matters = (unit: Unit): boolean => !unit.initializer || complexityOf(unit) > floor;
  const { units } = module.outline;
  if (!units.some((unit) => complexityOf(unit) > complexityAbove)) return [];
  return units.filter(matters).map((unit) => ({
    name: module.names.qualified(unit),
    value: complexityOf(unit),
    head: () => headOf(unit.path),
    spans: () => ownText(unit),
    anatomy: dissector && (() => dissector.ofFunction(unit)),
  }));
}

function ownText({ path, inner }: Unit): Span[] {
  const holes = inner.map((unit) => spanOf(unit.path.node));
  return spansAround(spanOf(path.node), holes);
}
