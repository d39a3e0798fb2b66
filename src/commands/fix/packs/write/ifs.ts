import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { commentsAbove } from "../../functions/comments.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import type { Move } from "../plan/move.js";
import { bodyOf, chainOf, statementOf, type Arm } from "../read/dispatcher.js";
import { bodySpanOf, keptHeadingOf } from "./handler.js";
import { askingOf, type Asking } from "./lookup.js";
import { hidesNames, ifFound } from "./switch.js";
import { block, endOfItem, excerpt, indented } from "./text.js";

/** Takes arms out of a run of `if`s. A first lookup goes before them, as one more link where handlers do not return. */
export function ifEdits(move: Move, start: ts.IfStatement, moved: readonly Arm[]): Edit[] {
  const { source, style, protocol, lookup, dispatcher } = move.server;
  const chain = chainOf(start);
  const indent = indentAt(source.text, chain.getStart());
  const asking = lookup ? undefined : askingOf(move, indent + style.indent);
  const isLink = protocol.ending !== "return" || chain !== start;
  const linkOf = (some: Asking): string =>
    ts.isBlock(start.thenStatement) ? `if (${some.handler}) ${block(some.calls, style)}` : ifFound(move, some, indent);
  const link = asking && isLink ? indented(linkOf(asking), indent) : undefined;
  const opening = asking ? [asking.lookup, ...(isLink ? [] : [ifFound(move, asking, indent)])] : [];
  const lines = opening.map((statement) => `\n${indent}${indented(statement, indent)}`).join("");
  const edits = [...groupBy(dispatcher.arms, statementOf)].flatMap(([statement, arms]) =>
    chainEdits(move, arms, moved, statement === chain ? link : undefined),
  );
  const gap = /^[ \t]*\n(?=[ \t]*\n)/.test(source.text.slice(startOfLines(chain))) ? "\n" : "";
  return lines ? [insert(startOfLines(chain), gap + lines), ...edits] : edits;
}

/** `first` is the lookup's link, which goes before the arms. */
function chainEdits(move: Move, arms: readonly Arm[], moved: readonly Arm[], first: string | undefined): Edit[] {
  const { text } = move.server.source;
  const links = arms.map(({ head }) => head).filter(ts.isIfStatement);
  const [head] = links;
  const last = links.at(-1);
  const [arm] = arms;
  if (!head || !last || !arm) return [];
  const kept = links.filter((link) => moved.every((each) => each.head !== link));
  if (kept.length === links.length && first === undefined) return [];
  const texts = [
    ...(first === undefined ? [] : [first]),
    ...kept.map((link) => text.slice(link.getStart(), link.thenStatement.end)),
  ];
  const isRoot = chainOf(head) === head;
  // The comments above the chain have left with its first arm.
  const from = isRoot && kept[0] !== head ? (keptHeadingOf(move, arm).at(-1)?.[1] ?? startOfLines(head)) : undefined;
  const indent = indentAt(text, head.getStart());
  const edit = (end: number, code: string): Edit[] =>
    from === undefined
      ? [{ start: head.getStart(), end, text: code }]
      : [{ start: from, end, text: code && `\n${indent}${code}` }];
  if (texts.length > 0) {
    const joints = kept.map((link) => jointBefore(link, indent)).slice(first === undefined ? 1 : 0);
    const comments = first === undefined && kept[0] !== head ? commentsBefore(kept[0], indent) : "";
    return edit(
      last.thenStatement.end,
      comments + texts.map((code, index) => (joints[index - 1] ?? "") + code).join(""),
    );
  }
  const rest = last.elseStatement;
  if (!rest)
    return isRoot
      ? edit(endOfItem(last), "")
      : [{ start: (head.parent as ts.IfStatement).thenStatement.end, end: last.end, text: "" }];
  if (!isRoot || !ts.isBlock(rest) || hidesNames(head, rest))
    return edit(rest.getStart(), "").map((each) => ({ ...each, text: from === undefined ? "" : `\n${indent}` }));
  const body = bodyOf(rest);
  return edit(rest.end, excerpt(body.body, bodySpanOf(body), [], indent));
}

/** The ` else ` before a link, as it was written. */
function jointBefore(link: ts.IfStatement, indent: string): string {
  const { parent } = link;
  if (!ts.isIfStatement(parent)) return ts.isBlock(link.thenStatement) ? " else " : `\n${indent}else `;
  const joint = link.getSourceFile().text.slice(parent.thenStatement.end, link.getStart());
  return /^\s*else/.test(joint) || joint.includes("\n") ? joint : `\n${indent}else `;
}

function commentsBefore(link: ts.IfStatement | undefined, indent: string): string {
  const comments = link ? (jointBefore(link, indent).match(/\/\/.*|\/\*[^]*?\*\//g) ?? []) : [];
  return comments.map((comment) => `${comment}\n${indent}`).join("");
}

/** The end of the line before a statement and its comments. */
function startOfLines(statement: ts.Node): number {
  const { text } = statement.getSourceFile();
  const beside = ts.getTrailingCommentRanges(text, statement.pos)?.at(-1)?.end ?? statement.pos;
  return Math.min(beside, commentsAbove(statement).find(({ start }) => start >= beside)?.start ?? statement.getStart());
}
