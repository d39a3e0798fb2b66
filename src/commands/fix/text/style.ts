import { ts } from "ts-morph";
import { remembered } from "../../../collections.js";
import { applyEdits, indentAt } from "./edits.js";
import { findAll, isRequire } from "./nodes.js";

/** How a file is written, for new code to follow. */
export interface CodeStyle {
  /** One level. */
  indent: string;
  quote: '"' | "'";
  semicolon: ";" | "";
  /** After the last item of a list that has a line for each. */
  trailingComma: "," | "";
  /** Inside the braces of `{ a, b }`. */
  bracePadding: " " | "";
  /** The column at which the file seems to be wrapped. */
  width: number;
  modules: "esm" | "commonjs";
  /** Whether it is TypeScript. */
  typed: boolean;
}

const USUAL_WIDTHS = [80, 100, 120];

export const styleOf = remembered(readStyle);

export function quoted(text: string, { quote }: CodeStyle): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return quote === '"' ? `"${escaped}"` : `'${escaped.replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

/** `before`, the items and `after` on one line if that fits, and else with a line for each item. */
export function listed(before: string, items: readonly string[], after: string, style: CodeStyle, indent = ""): string {
  const padding = before.endsWith("{") ? style.bracePadding : "";
  const line = `${before}${padding}${items.join(", ")}${padding}${after}`;
  if (items.length === 0) return before + after;
  if (indent.length + line.length <= style.width && !line.includes("\n")) return line;
  const lines = items.map((item) => indent + style.indent + item).join(",\n");
  const comma = items.at(-1)?.startsWith("...") ? "" : style.trailingComma;
  return `${before}\n${lines}${comma}\n${indent}${after}`;
}

function readStyle(source: ts.SourceFile): CodeStyle {
  const { text } = source;
  const nodes = findAll(source, () => true);
  const spansLines = (node: ts.Node): boolean => text.slice(node.getStart(), node.end).includes("\n");
  const strings = nodes.filter((node) => ts.isStringLiteral(node) && !ts.isJsxAttribute(node.parent));
  const statements = nodes.filter(
    (node) => ts.isExpressionStatement(node) || ts.isVariableStatement(node) || ts.isReturnStatement(node),
  );
  const braces = nodes
    .filter((node) => ts.isObjectLiteralExpression(node) || ts.isNamedImports(node) || ts.isObjectBindingPattern(node))
    .map((node) => ({ node, items: ts.isObjectLiteralExpression(node) ? node.properties : node.elements }))
    .filter(({ items }) => items.length > 0);
  const tall = braces.filter(({ node }) => spansLines(node));
  const flat = braces.filter(({ node }) => !spansLines(node));
  return {
    indent: indentOf(text, nodes.filter(ts.isBlock)),
    quote: isMostly(strings, (node) => text[node.end - 1] === '"') ? '"' : "'",
    semicolon: isMostly(statements, (node) => text[node.end - 1] === ";") ? ";" : "",
    trailingComma: isMostly(tall, ({ items }) => items.hasTrailingComma) ? "," : "",
    bracePadding: isMostly(flat, ({ node }) => text[node.end - 2] === " ") ? " " : "",
    width: widthOf(
      text,
      nodes.filter((node) => ts.isTemplateLiteralToken(node)),
    ),
    modules: isCommonJs(source, nodes) ? "commonjs" : "esm",
    typed: /\.[cm]?tsx?$/.test(source.fileName),
  };
}

/** True of no items at all. */
function isMostly<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 >= items.length;
}

function indentOf(text: string, blocks: readonly ts.Block[]): string {
  const counts = new Map<string, number>();
  for (const { statements, end } of blocks) {
    const step = statements[0] && indentAt(text, statements[0].getStart()).slice(indentAt(text, end - 1).length);
    if (step) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "  ";
}

/** A formatter leaves strings and comments too long, so only lines without them are evidence. */
function widthOf(text: string, templates: readonly ts.Node[]): number {
  const code = applyEdits(
    text,
    templates.map((node) => ({ start: node.pos, end: node.end, text: "``" })),
  );
  const lengths = code.split("\n").flatMap((line) => (/["'`]|\/\/|^\s*\/?\*/.test(line) ? [] : [line.length]));
  return USUAL_WIDTHS.find((width) => lengths.filter((length) => length > width).length <= lengths.length / 500) ?? 120;
}

function isCommonJs(source: ts.SourceFile, nodes: readonly ts.Node[]): boolean {
  if (/\.c?js$/.test(source.fileName) && !source.statements.some(isModuleSyntax)) {
    return source.fileName.endsWith(".cjs") || nodes.some(isRequire) || /\bexports\b/.test(source.text);
  }
  return false;
}

function isModuleSyntax(statement: ts.Statement): boolean {
  return ts.isImportDeclaration(statement) || /^export\b/.test(statement.getText());
}
