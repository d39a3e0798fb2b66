import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import { commentsAbove, type Comment } from "../../functions/comments.js";
import { extentWithHeading } from "../../modules/headings.js";
import type { Case } from "../plan/cases.js";
import { casesIn, type CaseMove } from "../plan/move.js";
import type { CaseArm } from "../read/dispatcher.js";
import { endOfItem } from "./text.js";

const STRING_OR_COMMENT = /(["'`])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*[^]*?\*\//g;

/** The statements, with the comments before, beside and after them. */
export function bodySpanOf({ body, closing }: Pick<CaseArm, "body" | "closing">): Span {
  const [first] = body;
  const last = body.at(-1);
  if (!first || !last) return [0, 0];
  const { parent } = last;
  const blockEnd = ts.isBlock(parent) ? parent.end - 1 : endOfItem(last);
  const limit = closing?.parent === parent ? closing.getStart() : blockEnd;
  const inside = first.getSourceFile().text.slice(first.pos, limit);
  return [limit - inside.trimStart().length, first.pos + inside.trimEnd().length];
}

/** The comments that go above a handler: those above its case, and those around its labels and its `break`. */
export function commentsOf(move: CaseMove, { arm, section }: Case): string[] {
  const { text } = move.server.source;
  const namesPack = move.destinations.some(({ name }) => name === section);
  const heading = namesPack ? headingOf(move, arm) : keptHeadingOf(move, arm);
  const above = commentsAbove(arm.head).filter((comment) => heading.every(({ start }) => start !== comment.start));
  const end = endOfItem(arm.holder);
  const [from, to] = arm.body.length > 0 ? bodySpanOf(arm) : [end, end];
  const around = commentsAmong(`${text.slice(arm.head.getStart(), from)}\n${text.slice(to, end)}`);
  return [...above.map((comment) => comment.text), ...around].map((comment) => comment.replace(/\n\s*(?=\*)/g, "\n "));
}

/** In a stretch that holds only labels, keywords and punctuation. */
export function commentsAmong(code: string): string[] {
  return code.match(STRING_OR_COMMENT)?.filter((token) => token.startsWith("/")) ?? [];
}

/** The heading above an arm that moves, while other arms of its section do not. */
export function keptHeadingOf(move: CaseMove, arm: CaseArm): Comment[] {
  const moved = casesIn(move.destinations).map((one) => one.arm);
  const section = move.server.sections.find(({ arms }) => arms.includes(arm));
  return section?.arms.some((other) => !moved.includes(other)) ? headingOf(move, arm) : [];
}

function headingOf({ server }: CaseMove, arm: CaseArm): Comment[] {
  return server.sections.find(({ arms }) => arms[0] === arm)?.heading ?? [];
}

/** The lines of a declaration that moves. */
export function extentIn({ fileOf }: CaseMove, node: ts.Node): { start: number; end: number } {
  const moved = [...fileOf.keys()].flatMap<ts.Node>(({ nodes }) => nodes);
  return extentWithHeading(node, (each) => moved.includes(each));
}
