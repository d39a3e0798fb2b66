import type { Facts, Focus } from "../facts.js";
import type { Fault } from "../unparsed.js";
import type { SyntaxTree } from "./facts.js";
import { parsePruned } from "./oxc-memory.js";
import { dialectsOf, factsOfParsed, treeOf } from "./parse.js";
import { skippableIn } from "./parse-failed.js";
import { MAX_DEPTH } from "./walk.js";

/**
 * Every branch has one of these, and so have many strings and types. A lone `=` may give a default value, unless it
 * follows the name in a declaration.
 */
const BRANCH_SIGN = /\b(?:if|for|while|switch|case|catch)\b|\?+|&&|\|\||=(?![=>])(?<![=!]=|\b(?:const|let) \w+ =)/g;

/**
 * Most tests are many small callbacks, whose text shows that they hold no debt. This gives the same facts as
 * `factsOfScript` without their trees, or nothing where it takes the whole tree to tell.
 */
export function factsOfPruned(file: string, text: string, focus: Focus): Facts | undefined {
  if (!asksOnlyForDebts(focus)) return undefined;
  const [dialect = {}] = dialectsOf(file);
  const parseText = (): SyntaxTree | Fault =>
    treeOf(
      text,
      parsePruned(file, text, dialect, (code) => isSimple(code, focus.complexityAbove)),
    );
  const facts = factsOfParsed(parseText, text, focus, skippableIn(file, text));
  // A function that is over the limit may have a namesake in what was left out.
  return facts.fault || facts.functions ? undefined : facts;
}

function asksOnlyForDebts({ skipTools, cognitiveAbove, outline, namedFunctions, composition }: Focus): boolean {
  return skipTools === true && (cognitiveAbove ?? outline ?? namedFunctions ?? composition) === undefined;
}

/** Whether no function in some code can be over the limit, and its tree cannot be too deep. */
function isSimple(code: string, limit: number): boolean {
  if (code.length > MAX_DEPTH / 2) return false;
  let complexity = 1;
  BRANCH_SIGN.lastIndex = 0;
  while (complexity <= limit && BRANCH_SIGN.test(code)) complexity++;
  return complexity <= limit;
}
