import { casesOf } from "../dispatch.js";
import type { Focus, Place, Span } from "../facts.js";
import { measuredAbove } from "../measured.js";
import type { ToolFacts } from "../tool-facts.js";
import { dispatchOf } from "./dispatchers.js";
import type { File } from "./file.js";
import { countHandlers } from "./handlers.js";
import { toolFunctions } from "./tool-functions.js";
import { Values } from "./values.js";

export function toolFactsOf(file: File, focus: Focus, locate: (span: Span) => Place): ToolFacts {
  const values = Values.within(file);
  const tools = toolFunctions(file, values, focus.handlers);
  const { arms, otherLabels, missingDispatchers } = dispatchOf(file, values, tools, focus.dispatchers);
  const handlers = countHandlers({ file, values, tools, arms }, focus.explain === true);
  return {
    handlers: measuredAbove(handlers, focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
  };
}
