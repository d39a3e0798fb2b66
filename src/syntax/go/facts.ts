import { casesOf } from "../dispatch.js";
import type { Facts, Focus } from "../facts.js";
import { countLines, locator } from "../lines.js";
import { measuredAbove, withoutEmptyLists } from "../measured.js";
import { unparsedFacts } from "../unparsed.js";
import { countFunctions } from "./complexity.js";
import { dispatchOf } from "./dispatchers.js";
import { File } from "./file.js";
import { countHandlers } from "./handlers.js";
import { commentsOf, isGenerated } from "./lexical.js";
import { spanOf } from "./nodes.js";
import { loadParser, type Parse } from "./parser.js";
import { toolFunctions } from "./tool-functions.js";
import { Values } from "./values.js";

export async function loadGo(): Promise<(file: string, text: string, focus: Focus) => Facts> {
  const parse = await loadParser();
  return (_file, text, focus) => factsOfGo(parse, text, focus);
}

function factsOfGo(parse: Parse, text: string, focus: Focus): Facts {
  if (isGenerated(text)) return { generated: true };
  const parsed = parse(text);
  if ("fault" in parsed) return unparsedFacts(text, focus, parsed.fault, parsed.at);
  try {
    return factsOfFile(new File(parsed.tree.rootNode, text), focus);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unparsedFacts(text, focus, "its syntax is nested too deeply");
  } finally {
    parsed.tree.delete();
  }
}

function factsOfFile(file: File, focus: Focus): Facts {
  const { text } = file;
  const explain = focus.explain === true;
  const locate = locator(text);
  const values = Values.within(file);
  const tools = toolFunctions(file, values, focus.handlers);
  const { arms, otherLabels, missingDispatchers } = dispatchOf(file, values, tools, focus.dispatchers);
  return withoutEmptyLists({
    lines: countLines(text, focus, () => commentsOf(text)),
    functions: measuredAbove(countFunctions(file, explain), focus.complexityAbove, locate),
    handlers: measuredAbove(countHandlers({ file, values, tools, arms }, explain), focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
    blocks: explain ? file.declarations.map(spanOf) : [],
  });
}
