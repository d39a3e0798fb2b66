import type { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import type { EnclosingUnit } from "../tree.js";

/** Code that might become a function of its own: one expression, or statements that follow each other. */
export interface Cut {
  kind: CutKind;
  nodes: readonly ts.Node[];
  first: ts.Node;
  last: ts.Node;
  /** Without the comments around it. */
  span: Span;
  /** The function in which it runs. */
  unit: EnclosingUnit;
  /** How far it is from a whole that a reader would see in the code. 0 for a case, a branch or a paragraph. */
  awkwardness: number;
}

export type Stretch = Pick<Cut, "nodes" | "awkwardness">;

export interface CutKind {
  takes: "statements" | "expression";
  /** The cuts of this kind that a node offers. */
  stretchesOf(node: ts.Node): Stretch[];
}
