import { ts } from "ts-morph";
import type { Cut } from "../cuts/cut.js";
import { ancestorsOf, firstValueOf, isLoop, operatorOf, unwrap } from "../tree.js";
import type { Crossing } from "./crossings.js";
import { assignmentAt, type Use } from "./variables.js";

// Code that only adds to a text, or only raises a flag, has no need of the value so far. Its piece starts from nothing:
// `text += piece()` and `if (piece()) changed = true`, in place of `text = piece(text)`.

export type Contribution = "text" | "flag";

export function contributionTo({ variable, inside }: Crossing, cut: Cut): Contribution | undefined {
  if (variable.kind !== "let") return undefined;
  if (inside.every((use) => assignmentAt(use, "=")?.kind === ts.SyntaxKind.TrueKeyword)) return "flag";
  // Only strings join alike however they are bracketed. `let text;` gives no value, and so counts against it.
  const keepsText = (use: Use): boolean =>
    !(use.writes || use.declares) ||
    assignmentAt(use, "+=") !== undefined ||
    isText(use.declares ? firstValueOf(use.node.parent) : assignmentAt(use, "="));
  // `let text = ""; text += part; return text;` would be a long way to say little.
  const isGathered = inside.length > 1 || ancestorsOf(inside[0].node, cut.first.parent).some(isLoop);
  return isGathered && inside.every((use) => assignmentAt(use, "+=")) && variable.uses.every(keepsText)
    ? "text"
    : undefined;
}

/** By its syntax, for a type is no proof. */
function isText(value: ts.Expression | undefined): boolean {
  const node = value && unwrap(value);
  if (!node) return false;
  if (ts.isConditionalExpression(node)) return isText(node.whenTrue) && isText(node.whenFalse);
  if (ts.isBinaryExpression(node)) return operatorOf(node) === "+" && (isText(node.left) || isText(node.right));
  return ts.isStringLiteralLike(node) || ts.isTemplateExpression(node);
}
