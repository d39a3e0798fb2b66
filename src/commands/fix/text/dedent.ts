import { ts } from "ts-morph";
import { findAll } from "./nodes.js";

/** Whole statements, less one indentation. Lines that begin inside a string are data, and stay as they are. */
export function dedented(text: string, indent: string, fileName: string): string {
  const tree = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);
  const strings = findAll(tree, (node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node));
  const isData = (at: number): boolean => strings.some((node) => node.getStart() < at && at < node.end);
  return text.replace(new RegExp(`^${indent}`, "gm"), (found, at: number) => (isData(at) ? found : ""));
}
