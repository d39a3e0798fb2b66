import { ts } from "ts-morph";
import { isLoop } from "../tree.js";
import type { CutKind } from "./cut.js";

/** The body of an `if` or a loop that has no braces. */
export const bareBranches: CutKind = {
  takes: "statements",
  stretchesOf(node) {
    const bodies = ts.isIfStatement(node) ? [node.thenStatement, node.elseStatement] : [isLoop(node) && node.statement];
    return bodies.flatMap((body) => {
      if (!body || ts.isBlock(body) || ts.isReturnStatement(body) || isChainEnd(body)) return [];
      return [{ nodes: [body], awkwardness: 1 }];
    });
  },
};

/** The rest of an `else if` chain. It parts what belongs together, so it is a last resort. */
export const chainEnds: CutKind = {
  takes: "statements",
  stretchesOf: (node) => (isChainEnd(node) ? [{ nodes: [node], awkwardness: 20 }] : []),
};

export function isChainEnd(node: ts.Node): boolean {
  return ts.isIfStatement(node) && ts.isIfStatement(node.parent) && node.parent.elseStatement === node;
}
