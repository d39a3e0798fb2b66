import { casesOf } from "../dispatch.js";
import type { Focus, Place, Span } from "../facts.js";
import { measuredAbove } from "../measured.js";
import type { ToolFacts } from "../tool-facts.js";
import { dispatchOf } from "./dispatchers.js";
import type { Dissector } from "./dissector.js";
import { countHandlers } from "./handlers.js";
import type { Module } from "./module.js";
import { toolFunctions } from "./tool-functions.js";

export function toolFactsOf(
  module: Module,
  focus: Focus,
  locate: (span: Span) => Place,
  dissector?: Dissector,
): ToolFacts {
  const tools = toolFunctions(module, focus.handlers);
  const { arms, otherLabels, missingDispatchers } = dispatchOf(module, tools, focus.dispatchers);
  return {
    handlers: measuredAbove(countHandlers(module, tools, arms, dissector), focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
  };
}
