import { ts } from "ts-morph";
import { lineEnd, lineStart } from "../text/edits.js";
import { endOf, isStatementList } from "./tree.js";

export interface Comment {
  start: number;
  end: number;
  text: string;
}

const NEXT_LINE =
  /@ts-(ignore|expect-error)|@type\b|-(disable|ignore)-next-line|(prettier|biome|deno-lint)-ignore\b|ignore (next|if|else)|\$Flow/;
const SAME_LINE = /-disable-line|NOSONAR/;
const RANGE =
  /(eslint|oxlint|tslint)[-:](disable|enable)(?!-)|ignore[- ](start|stop|end)|#(if|endif|region|endregion)\b/;

/** Whether a comment speaks to a tool about the line that follows. */
export const governsNextLine = ({ text }: Comment): boolean => NEXT_LINE.test(text);

export const governsOwnLine = ({ text }: Comment): boolean => SAME_LINE.test(text);

/** Whether a comment opens or closes a stretch that a tool treats differently. */
export const marksRange = ({ text }: Comment): boolean => RANGE.test(text);

function commentsFrom(ranges: readonly ts.CommentRange[] | undefined, text: string): Comment[] {
  return (ranges ?? []).map(({ pos, end }) => ({ start: pos, end, text: text.slice(pos, end) }));
}

/** The comments on the lines above a node, back to the code before it. */
export function commentsAbove(node: ts.Node): Comment[] {
  const { text } = node.getSourceFile();
  return commentsFrom(ts.getLeadingCommentRanges(text, node.pos), text);
}

/** Of those, the last paragraph. An earlier one speaks of more than this statement, unless it speaks to a tool. */
export function commentsOn(statement: ts.Node): Comment[] {
  const { text } = statement.getSourceFile();
  const above = commentsAbove(statement);
  const last = above.findLastIndex(({ start }, index) =>
    /\n\s*\n/.test(text.slice(above[index - 1]?.end ?? start, start)),
  );
  return above.slice(0, last).some(governsNextLine) ? above : above.slice(Math.max(0, last));
}

/** The comments after a statement, on its last line. */
export function commentsBeside(node: ts.Node): Comment[] {
  const { text } = node.getSourceFile();
  return commentsFrom(ts.getTrailingCommentRanges(text, endOf(node)), text);
}

/** Whether a statement has its lines to itself, and no comment is about it alone. */
export function standsAlone(statement: ts.Node): boolean {
  const { text } = statement.getSourceFile();
  const lines = text.slice(lineStart(text, statement.getStart()), lineEnd(text, statement.end));
  // Without semicolons, a line that opens with a bracket would go on from whatever came to stand above it.
  const isNeededAsEnd = /^\s*[([`]/.test(text.slice(statement.end, statement.end + 200));
  const opensGroup = /^\n[ \t]*(let|const) /.test(text.slice(statement.end, statement.end + 200));
  const isCommented = commentsAbove(statement).some((comment) => !opensGroup || governsNextLine(comment));
  return lines.trim() === statement.getText() && !isCommented && !isNeededAsEnd;
}

/** Every comment between the tokens of a node. */
export function commentsIn(node: ts.Node): Comment[] {
  const { text } = node.getSourceFile();
  const found = new Map<number, Comment>();
  const visit = (each: ts.Node): void => {
    if (ts.isJsxText(each) || ts.isJSDoc(each) || !/\/[/*]/.test(text.slice(each.pos, each.end))) return;
    const children = each.getChildren();
    const ranges = [ts.getTrailingCommentRanges(text, each.pos), ts.getLeadingCommentRanges(text, each.pos)];
    if (ts.isToken(each))
      for (const comment of commentsFrom(
        ranges.flatMap((some) => some ?? []),
        text,
      ))
        found.set(comment.start, comment);
    children.forEach(visit);
  };
  visit(node);
  return [...found.values()].filter(({ start }) => start >= node.getStart());
}

/** Whether a statement begins its block, or follows a blank line or a comment. */
export function opensParagraph(statement: ts.Node): boolean {
  if (!isStatementList(statement.parent) || statement.parent.statements[0] === statement) return true;
  const gap = statement.getSourceFile().text.slice(statement.pos, statement.getStart());
  return /\n\s*\n/.test(gap) || commentsAbove(statement).some((comment) => !governsNextLine(comment));
}

/** `2.`, `Step 2:`, `B)` or `Second pass:`. */
export const NUMBERING =
  /^[-=*#\s]*((step|phase|pass|case|priority|strategy|pattern|option|attempt|tier|rule|part)?\s*\d+[a-z]?\s*[.):-]\s*|[a-h][.)] |(first|second|third) pass:\s*)/i;

/** What the comments above a statement say to people, without their marks. */
export function headingOf(statement: ts.Node): string {
  return commentsOn(statement)
    .filter((comment) => !governsNextLine(comment) && !marksRange(comment))
    .map(({ text }) => text.replace(/^\/\/+|^\/\*+|\*\/$|^\s*\*/gm, "").trim())
    .join("\n");
}
