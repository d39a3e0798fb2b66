import { ts } from "ts-morph";
import { FORWARDER_SIZE } from "../../syntax/measured.js";
import { evaluate } from "./evaluate.js";
import { isFunction, returnsOf, unwrap, walk } from "./nodes.js";
import type { FunctionNode } from "./nodes.js";

/** A handler's size as `thin-execute` measures it: one that only forwards within its file is as large as its target. */
export function sizeOf(node: FunctionNode, seen: readonly ts.Node[] = []): number {
  const size = countStatements([node.body]) + (ts.isBlock(node.body) ? 0 : 1);
  const [result, ...others] = returnsOf(node).map(unwrap);
  if (size > FORWARDER_SIZE || !result || others.length > 0 || !ts.isCallExpression(result)) return size;
  const target = evaluate(result.expression).node;
  const follows = isFunction(target) && target.getSourceFile() === node.getSourceFile() && !seen.includes(target);
  return follows ? Math.max(size, sizeOf(target, [...seen, node])) : size;
}

export function countStatements(roots: readonly ts.Node[]): number {
  return roots.flatMap((root) => walk(root)).filter(counts).length;
}

function counts(node: ts.Node): boolean {
  const isFree = [ts.isBlock, ts.isEmptyStatement, ts.isTypeAliasDeclaration, ts.isInterfaceDeclaration].some((is) =>
    is(node),
  );
  return ts.isStatement(node) && !isFree;
}
