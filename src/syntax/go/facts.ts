import type { Facts, Focus } from "../facts.js";
import type { Analyse } from "../languages.js";
import { locator } from "../lines.js";
import { measuredAbove, namedAmong, outlined, withoutEmptyLists } from "../measured.js";
import { countLines } from "../size.js";
import { unparsedFacts } from "../unparsed.js";
import { countCognitive } from "./cognitive.js";
import { countFunctions } from "./complexity.js";
import { File } from "./file.js";
import { locateFunctions } from "./functions.js";
import { scan, skippableIn } from "./lexical.js";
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
    return factsOfFile(new File(parsed.root, text, focus.version), focus);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unparsedFacts(text, focus, skippableIn(text), { fault: "its syntax is nested too deeply" });
  } finally {
    parsed.tree.delete();
  }
}

function factsOfFile(file: File, focus: Focus): Facts {
  const { comments, branches } = scan(file.text);
  const imports = file.declarations.filter(({ type }) => type === "import_declaration").map(spanOf);
  const complexity = countFunctions(file, branches, focus);
  const cognitive = focus.cognitiveAbove === undefined ? [] : countCognitive(file, focus.explain === true);
  const locate = locator(file.text);
  return withoutEmptyLists({
    lines: countLines(file.text, focus, { comments: () => comments, imports: () => imports }),
    functions: measuredAbove(complexity, focus.complexityAbove, locate),
    cognitive: measuredAbove(cognitive, focus.cognitiveAbove ?? 0, locate),
    ...(!focus.skipTools && toolFactsOf(file, focus, locate)),
    ...(focus.outline && { outline: outlined(locateFunctions(file, complexity, cognitive), locate) }),
    ...(focus.namedFunctions && { namedFunctions: namedAmong(locateFunctions(file, complexity, cognitive)) }),
    ...(focus.composition && { composition: { comments, imports, types: [], branches: branches.length } }),
  });
}
