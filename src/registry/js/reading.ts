import { ts } from "ts-morph";
import type { Span } from "../../syntax/facts.js";
import type { HandlerSize } from "../../syntax/js/tool-reading.js";
import { evaluate } from "./evaluate.js";
import { readingOf } from "./modules.js";
import { isFunction, type FunctionSyntax } from "./nodes.js";

// `src/syntax` decides what is a dispatcher and how large a handler is. This carries its answers over to TypeScript's tree.

/** The innermost node that covers a span. */
export function nodeAt(outer: ts.Node, span: Span): ts.Node {
  const covers = (child: ts.Node): boolean => child.end >= span[1] && child.getStart() <= span[0];
  const inner = ts.forEachChild(outer, (child) => (covers(child) ? child : undefined));
  return inner ? nodeAt(inner, span) : outer;
}

/** The statement that fills a span. One with no semicolon is no longer than its expression. */
export function statementAt(file: ts.SourceFile, span: Span): ts.Node {
  return ts.findAncestor(nodeAt(file, span), ts.isStatement) ?? file;
}

/** A handler's size as `thin-execute` measures it: one that only forwards is as large as its target. */
export function sizeOf(node: FunctionSyntax, seen: readonly ts.Node[] = []): number {
  const size = readingOf(node)?.sizeOf(node.end);
  return size ? sizeAcrossFiles(size, node.getSourceFile(), [...seen, node]) : 0;
}

export function sizeAcrossFiles(size: HandlerSize, file: ts.SourceFile, seen: readonly ts.Node[] = []): number {
  const targets = size.onward.map((callee) => evaluate(nodeAt(file, callee)).node).filter(isFunction);
  const sizes = targets.filter((target) => !seen.includes(target)).map((target) => sizeOf(target, seen));
  return Math.max(size.statements, ...sizes);
}
