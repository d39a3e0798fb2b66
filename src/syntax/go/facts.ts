import type { Composition, Facts, Focus } from "../facts.js";
import type { Analyse } from "../languages.js";
import { locator } from "../lines.js";
import { measuredAbove, namedAmong, outlined, withoutEmptyLists } from "../measured.js";
import { countLines } from "../size.js";
import { unparsedFacts } from "../unparsed.js";
import { countCognitive } from "./cognitive.js";
import { BRANCHES, countFunctions } from "./complexity.js";
import { File } from "./file.js";
import { locateFunctions } from "./functions.js";
import { commentsOf, importsOf, skippableIn } from "./lexical.js";
import { spanOf } from "./nodes.js";
import { loadParser, type Parse } from "./parser.js";
import { toolFactsOf } from "./tool-facts.js";

export async function loadGo(): Promise<Analyse> {
  const parse = await loadParser();
  return (_file, text, focus) => factsOfGo(parse, text, focus);
}

function factsOfGo(parse: Parse, text: string, focus: Focus): Facts {
  const parsed = parse(text);
  if ("fault" in parsed) return unparsedFacts(text, focus, skippableIn(text), parsed);
  try {
    return factsOfFile(new File(parsed.tree.rootNode, text, focus.version), focus);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unparsedFacts(text, focus, skippableIn(text), { fault: "its syntax is nested too deeply" });
  } finally {
    parsed.tree.delete();
  }
}

function factsOfFile(file: File, focus: Focus): Facts {
  const explain = focus.explain === true;
  const complexity = countFunctions(file, explain);
  const cognitive = focus.cognitiveAbove === undefined ? [] : countCognitive(file, explain);
  const locate = locator(file.text);
  return withoutEmptyLists({
    lines: countLines(file.text, focus, skippableIn(file.text)),
    functions: measuredAbove(complexity, focus.complexityAbove, locate),
    cognitive: measuredAbove(cognitive, focus.cognitiveAbove ?? 0, locate),
    ...toolFactsOf(file, focus, locate),
    ...(focus.explain && { blocks: file.declarations.map(spanOf) }),
    ...(focus.outline && { outline: outlined(locateFunctions(file, complexity, cognitive), locate) }),
    ...(focus.namedFunctions && { namedFunctions: namedAmong(locateFunctions(file, complexity, cognitive)) }),
    ...(focus.composition && { composition: compositionOf(file) }),
  });
}

function compositionOf({ root, text }: File): Composition {
  const branches = root.descendantsOfType(BRANCHES).length;
  return { comments: commentsOf(text), imports: importsOf(text), types: [], branches };
}
