import type { ts } from "ts-morph";
import { lineOf } from "../text/edits.js";

/** What stands in the way of a cut. */
export class Obstacle {
  readonly node: ts.Node;
  readonly what: string;

  /** `what` is a clause that can be followed by a line number: "`total` is read after a throw". */
  constructor(node: ts.Node, what: string) {
    this.node = node;
    this.what = what;
  }

  toString(): string {
    return `${this.what} (line ${lineOf(this.node)})`;
  }
}
