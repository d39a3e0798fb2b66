import type { Span } from "../facts.js";
import { spanOf, stringOf, unwrap, type Node } from "./nodes.js";

/** The top-level statements that only bring in, or pass on, what another module has. */
export function importsIn(statements: readonly Node[]): Span[] {
  return statements.filter(isImport).map(spanOf);
}

function isImport(node: Node): boolean {
  switch (node.type) {
    case "ImportDeclaration":
    case "ExportAllDeclaration":
      return true;
    case "ExportNamedDeclaration":
      return node.declaration ? node.declaration.type === "TSImportEqualsDeclaration" : Boolean(node.source);
    case "TSImportEqualsDeclaration":
      return true;
    case "VariableDeclaration":
      return node.declarations.every(({ id, init }) => init && isRequired(init) && onlyNames(id));
    default:
      return false;
  }
}

/** `require("a")` or `require("a").b`, but not `require("a")(b)`, which runs something. */
function isRequired(expression: Node): boolean {
  const node = unwrap(expression);
  if (node.type === "MemberExpression") return !node.computed && isRequired(node.object);
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier") return false;
  return node.callee.name === "require" && node.arguments.length === 1 && stringOf(node.arguments[0]) !== undefined;
}

/** A default value or a computed key could hold any amount of code. */
function onlyNames(pattern: Node): boolean {
  if (pattern.type !== "ObjectPattern") return pattern.type === "Identifier";
  return pattern.properties.every((part) => part.type === "RestElement" || (!part.computed && onlyNames(part.value)));
}
