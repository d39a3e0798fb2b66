import { ts } from "ts-morph";
import type { Edit } from "../../text/edits.js";
import type { Span } from "../../../../syntax/facts.js";
import { nodesIn } from "../tree.js";

/**
 * The edits that move each line that begins within `span` from one indentation to another. White space inside a string
 * or a template is part of its value, and stays.
 */
export function reindent(nodes: readonly ts.Node[], [start, end]: Span, from: string, to: string): Edit[] {
  const text = nodes[0]?.getSourceFile().text ?? "";
  const literals = nodesIn(nodes).filter((node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node));
  const isInLiteral = (at: number): boolean => literals.some((node) => at < node.end && node.getStart() < at);
  return [...text.slice(start, end).matchAll(/(?<=\n)[ \t]*(?=\S|(?<=[ \t])\n)/g)].flatMap(({ 0: indent, index }) => {
    const at = start + index;
    const replaced = indent.startsWith(from) ? from : indent;
    if (isInLiteral(at)) return [];
    const isBlank = text[at + indent.length] === "\n";
    return [
      isBlank ? { start: at, end: at + indent.length, text: "" } : { start: at, end: at + replaced.length, text: to },
    ];
  });
}
