import { visitorKeys } from "oxc-parser";
import type { Span } from "../facts.js";
import { statementsOf, type SyntaxTree } from "../js/facts.js";
import { skippableIn as skippableInScript } from "../js/parse-failed.js";
import { factsOfParsed, parseScript } from "../js/parse.js";
import type { Analyse } from "../languages.js";
import type { Skippable } from "../size.js";
import type { Fault } from "../unparsed.js";
import { commentsAround, type Markup, type ReadMarkup } from "./markup.js";
import { treeOfComponent } from "./tree.js";

const EXTENSIONS = new Map([
  ["js", "js"],
  ["jsx", "jsx"],
  ["javascript", "js"],
  ["babel", "js"],
  ["ts", "ts"],
  ["tsx", "tsx"],
  ["mts", "ts"],
  ["cts", "ts"],
  ["mtsx", "tsx"],
  ["typescript", "ts"],
]);

export function analyserOf(read: ReadMarkup): Analyse {
  return (_file, text, focus) => {
    const markup = read(text);
    return factsOfParsed(() => parseComponent(text, markup), text, focus, skippableIn(text, markup));
  };
}

function parseComponent(text: string, markup: Markup): SyntaxTree | Fault {
  const { scripts, unclosed } = markup;
  if (unclosed) return { fault: "This element is never closed", at: unclosed };
  // One script's language is the whole component's.
  const shared = scripts.find(({ lang }) => lang)?.lang ?? "js";
  const trees: SyntaxTree[] = [];
  for (const { span, lang = shared } of scripts) {
    const extension = EXTENSIONS.get(lang || shared);
    if (extension === undefined) return { fault: `its script is written in "${lang}"`, at: span };
    const parsed = parseScript(`script.${extension}`, " ".repeat(span[0]) + text.slice(...span));
    if ("fault" in parsed) return parsed;
    trees.push(parsed);
  }
  return treeOfComponent(text, markup, {
    statements: trees.flatMap(({ program }) => statementsOf(program)),
    comments: trees.flatMap(({ comments }) => comments()),
    visitorKeys,
  });
}

/** For a component that does not parse. */
function skippableIn(text: string, markup: Markup): Skippable {
  const inScripts = (kind: keyof Skippable): Span[] =>
    markup.scripts.flatMap(({ span, lang = "js" }) => {
      const skippable = skippableInScript(`script.${lang}`, text.slice(...span));
      return skippable[kind]().map(([start, end]): Span => [span[0] + start, span[0] + end]);
    });
  return {
    comments: () => [...inScripts("comments"), ...commentsAround(markup, text)],
    imports: () => inScripts("imports"),
  };
}
