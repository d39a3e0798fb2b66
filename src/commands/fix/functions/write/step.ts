import type { ts } from "ts-morph";
import type { Name } from "../names/index.js";
import type { Piece } from "../piece.js";
import { overlap, spanOf } from "../tree.js";

/** A piece with its name, ready to be written. */
export interface WrittenStep {
  piece: Piece;
  name: Name;
  /** The variable that takes the piece's answer, where the caller has to look at it. */
  answer: string;
  /** The steps that are cut out of this one. */
  inner: WrittenStep[];
  /** Whether it begins where the step around it does, which then has the comment above. */
  opensOuter: boolean;
  /** Whether another step has the same code, and defines the function for both. */
  isRepeat: boolean;
}

/** A step, and those within it. */
export function withInner(step: WrittenStep): WrittenStep[] {
  return [step, ...step.inner.flatMap(withInner)];
}

export function isCutAgain({ inner }: WrittenStep, node: ts.Node): boolean {
  return inner.some(({ piece: { cut } }) => overlap(cut.span, spanOf(node)));
}
