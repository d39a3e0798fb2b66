import { ts } from "ts-morph";
import { keyOf } from "./evaluate.js";
import { isAccess, isOperation, unwrap } from "./nodes.js";
import { declarationOf } from "./scope.js";
import { TOP } from "./values.js";

export interface Provenance {
  parameter: ts.ParameterDeclaration;
  /** The keys that lead from the parameter to the value. */
  path: string[];
}

const MAX_STEPS = 16;

/** The parameter that a value is taken from, as `name` is from `request` in `const { name } = request.params`. */
export function parameterBehind(value: ts.Node, steps = 0): Provenance | undefined {
  const node = unwrap(value);
  if (ts.isParameter(node)) return { parameter: node, path: [] };
  const source = steps < MAX_STEPS ? sourceOf(node) : undefined;
  const behind = source && parameterBehind(source, steps + 1);
  if (!behind || !(isAccess(node) || ts.isBindingElement(node))) return behind;
  return { ...behind, path: [...behind.path, keyOf(node, TOP) ?? ""] };
}

function sourceOf(node: ts.Node): ts.Node | undefined {
  if (ts.isIdentifier(node)) return declarationOf(node);
  if (ts.isVariableDeclaration(node)) return node.initializer;
  if (ts.isBindingElement(node)) return node.parent.parent;
  if (isOperation(node, ts.SyntaxKind.QuestionQuestionToken, ts.SyntaxKind.BarBarToken)) return node.left;
  return isAccess(node) ? node.expression : undefined;
}
