import { fileURLToPath } from "node:url";
import { Language, Parser, type Tree } from "web-tree-sitter";
import type { Span } from "../facts.js";
import type { Fault } from "../unparsed.js";
import { childrenOf, spanOf, type Node } from "./nodes.js";
import { respell } from "./respell.js";

/** A tree lives outside the JavaScript heap, so whoever gets one must `delete` it. */
export type Parsed = { tree: Tree; root: Node } | Fault;
export type Parse = (text: string) => Parsed;

const DECLARATION = /^(package_clause|(import|const|var|type|function|method)_declaration|empty_statement)$/;

let loading: Promise<Parse> | undefined;

/** Loads the grammar once. The build puts it beside the bundles. */
export function loadParser(grammar = fileURLToPath(new URL("tree-sitter-go.wasm", import.meta.url))): Promise<Parse> {
  return (loading ??= Parser.init().then(async () => {
    const parser = new Parser().setLanguage(await Language.load(grammar));
    return (text) => parse(parser, text);
  }));
}

function parse(parser: Parser, text: string): Parsed {
  // The grammar takes a NUL for the end of a statement.
  if (text.includes("\0")) return { fault: "it holds a NUL character" };
  const plain = attempt(parser, text);
  if ("tree" in plain) return plain;
  const respelled = respell(text, (snippet) => {
    const parsed = attempt(parser, snippet);
    if ("tree" in parsed) parsed.tree.delete();
    return "tree" in parsed;
  });
  return respelled === text ? plain : attempt(parser, respelled);
}

function attempt(parser: Parser, text: string): Parsed {
  // Only a parser that has no language, or is cancelled, gives no tree.
  const tree = parser.parse(`${text}\n`) as Tree;
  // Each look-up gives a new root, which would have to fetch its children again.
  const root = tree.rootNode;
  const fault = faultIn(root);
  if (!fault) return { tree, root };
  tree.delete();
  const [start, end] = fault.at;
  return { ...fault, at: [Math.min(start, text.trimEnd().length), end] };
}

function faultIn(root: Node): { fault: string; at: Span } | undefined {
  if (root.hasError) {
    const node = firstError(root);
    const fault = node.isMissing ? `Expected ${JSON.stringify(node.type)}` : "Invalid Go syntax";
    return { fault, at: spanOf(node) };
  }
  // The grammar allows these for the sake of snippets. In a file they are code that no function would answer for.
  const stray = childrenOf(root).find((node) => !DECLARATION.test(node.type));
  return stray && { fault: "A statement stands outside any function", at: spanOf(stray) };
}

function firstError(root: Node): Node {
  let node = root;
  for (let inner: Node | undefined = root; inner; inner = node.children.find((child) => child.hasError)) node = inner;
  return node;
}
