import type { TSESLint } from "@typescript-eslint/utils";
import type { ReadMarkup } from "../syntax/components/markup.js";
import { readSvelte } from "../syntax/components/svelte.js";
import { treeOfComponent } from "../syntax/components/tree.js";
import { readVue } from "../syntax/components/vue.js";
import type { Facts, Focus, Span } from "../syntax/facts.js";
import { factsOfTree, type SyntaxTree } from "../syntax/js/facts.js";
import { spanOf, type Node } from "../syntax/js/nodes.js";
import { languageOf, type Language } from "../syntax/languages.js";

type SourceCode = Readonly<TSESLint.SourceCode>;

const MARKUP_READERS: Partial<Record<Language["name"], ReadMarkup>> = { vue: readVue, svelte: readSvelte };

/** Measures the tree that ESLint has parsed, as the command line measures its own. */
export function factsOfSource(file: string, sourceCode: SourceCode, focus: Focus): Facts {
  const language = languageOf(file);
  if (language?.isGenerated(sourceCode.text, focus.version)) return { generated: true };
  const read = language && MARKUP_READERS[language.name];
  return factsOfTree(read ? componentOf(sourceCode, read) : scriptOf(sourceCode), focus);
}

function scriptOf(sourceCode: SourceCode): SyntaxTree {
  const { text, ast: program, visitorKeys } = sourceCode;
  return { text, program, visitorKeys, comments: () => sourceCode.getAllComments().map(({ range }) => range) };
}

/** ESLint's parsers also give what stands in the markup, which is not measured. */
function componentOf(sourceCode: SourceCode, read: ReadMarkup): SyntaxTree {
  const { text, ast, visitorKeys } = sourceCode;
  const markup = read(text);
  const isInScript = ([start, end]: Span): boolean =>
    markup.scripts.some(({ span }) => span[0] <= start && end <= span[1]);
  return treeOfComponent(text, markup, {
    statements: ast.body.flatMap(statementsIn).filter((node) => isInScript(spanOf(node))),
    comments: scriptOf(sourceCode).comments().filter(isInScript),
    visitorKeys,
  });
}

function statementsIn(node: Node): Node[] {
  return (node.type as string) === "SvelteScriptElement" ? (node as unknown as { body: Node[] }).body : [node];
}
