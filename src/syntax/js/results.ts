import { isCall, unwrap, type FunctionNode, type Node } from "./nodes.js";

/** The plain statements that a statement comes down to, through blocks, `if` and `try`. */
export function stepsOf(node: Node | null | undefined): Node[] {
  if (node?.type === "BlockStatement") return node.body.flatMap(stepsOf);
  if (node?.type === "IfStatement") return [node.consequent, node.alternate].flatMap(stepsOf);
  if (node?.type === "TryStatement") return stepsOf(node.block);
  return node ? [node] : [];
}

/** The expressions that a step may return. */
export function returnedBy(step: Node): Node[] {
  if (step.type === "ReturnStatement") return step.argument ? alternativesOf(step.argument) : [];
  // What is left is a statement, or the expression body of an arrow.
  return step.type.endsWith("Expression") ? alternativesOf(step) : [];
}

/** The `x` of `result = x`. */
export function assignedBy(step: Node): Node[] {
  const expression = step.type === "ExpressionStatement" ? step.expression : undefined;
  const isPlain = expression?.type === "AssignmentExpression" && expression.left.type === "Identifier";
  return isPlain ? alternativesOf(expression.right) : [];
}

/** The `x` of `const result = x`. */
export function declaredBy(step: Node): Node[] {
  return step.type === "VariableDeclaration" ? step.declarations.flatMap(({ init }) => (init ? unwrap(init) : [])) : [];
}

export function keepsResultOfCall(step: Node): boolean {
  return declaredBy(step).some(isCall);
}

export function resultsOf({ body }: FunctionNode): Node[] {
  return body.type === "Identifier" ? [body] : stepsOf(body).flatMap(returnedBy);
}

function alternativesOf(expression: Node): Node[] {
  const node = unwrap(expression);
  return node.type === "ConditionalExpression" ? [node.consequent, node.alternate].flatMap(alternativesOf) : [node];
}
