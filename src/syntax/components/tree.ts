import type { Span } from "../facts.js";
import type { SyntaxTree } from "../js/facts.js";
import type { Node } from "../js/nodes.js";
import type { VisitorKeys } from "../js/walk.js";
import { byStart } from "../measured.js";
import { commentsAround, type Markup } from "./markup.js";

/** The scripts of a component, from oxc or from ESLint, at their offsets in the whole file. */
export interface Scripts {
  statements: readonly Node[];
  comments: readonly Span[];
  visitorKeys: VisitorKeys;
}

/** A component as one module, made of its scripts. Its text, and so its size, is that of the whole file. */
export function treeOfComponent(
  text: string,
  markup: Markup,
  { statements, comments, visitorKeys }: Scripts,
): SyntaxTree {
  return {
    text,
    program: { type: "Program", body: statements, range: [0, text.length] } as unknown as Node,
    visitorKeys,
    comments: () => [...comments, ...commentsAround(markup, text)].sort(byStart),
  };
}
