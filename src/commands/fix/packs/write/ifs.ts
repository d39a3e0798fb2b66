import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import type { CaseMove } from "../plan/move.js";
import { bodyOf, chainOf, statementOf, type CaseArm } from "../read/dispatcher.js";
import { bodySpanOf, commentsAmong, keptHeadingOf } from "./comments.js";
import { ifFound, lookupStatementOf } from "./lookup.js";
import { hidesNames } from "./switch.js";
import { endOfItem, excerpt, indented } from "./text.js";

/** The arms of one `else if` chain. Other links may come before and after them. */
interface Chain {
  first: ts.IfStatement;
  last: ts.IfStatement;
  kept: ts.IfStatement[];
  /** Where the text to replace begins, and what stands between there and the new text. */
  start: number;
  lead: string;
  indent: string;
}

/** Takes arms out of a run of `if`s. A first lookup goes before them, as one more link where handlers do not return. */
export function ifEdits(move: CaseMove, start: ts.IfStatement, moved: readonly CaseArm[]): Edit[] {
  const { source, protocol, lookup, dispatcher } = move.server;
  const opening = chainOf(start);
  const indent = indentAt(source.text, opening.getStart());
  const isLink = protocol.ending !== "return" || opening !== start;
  const link = !lookup && isLink ? indented(ifFound(move, indent, ts.isBlock(start.thenStatement)), indent) : undefined;
  const edits = [...groupBy(dispatcher.arms, statementOf)].flatMap(([statement, arms]) => {
    const chain = chainFor(move, arms, moved);
    const added = statement === opening ? link : undefined;
    if (!chain || (chain.kept.length === arms.length && added === undefined)) return [];
    return chain.kept.length > 0 || added !== undefined ? shortened(chain, added) : emptied(chain);
  });
  if (lookup) return edits;
  const statements = [lookupStatementOf(move), ...(isLink ? [] : [ifFound(move, indent)])];
  const at = endOfLineAbove(opening);
  const gap = /^[ \t]*\n[ \t]*\n/.test(source.text.slice(at)) ? "\n" : "";
  return [insert(at, gap + indented(`\n${statements.join("\n")}`, indent)), ...edits];
}

function chainFor(move: CaseMove, arms: readonly CaseArm[], moved: readonly CaseArm[]): Chain | undefined {
  const links = arms.map(({ head }) => head).filter(ts.isIfStatement);
  const [arm] = arms;
  const [first] = links;
  const last = links.at(-1);
  if (!arm || !first || !last) return undefined;
  const kept = links.filter((link) => moved.every(({ head }) => head !== link));
  const indent = indentAt(move.server.source.text, first.getStart());
  if (chainOf(first) !== first || kept[0] === first)
    return { first, last, kept, indent, start: first.getStart(), lead: "" };
  // The comments above the chain leave with its first arm.
  return {
    first,
    last,
    kept,
    indent,
    start: keptHeadingOf(move, arm).at(-1)?.end ?? endOfLineAbove(first),
    lead: `\n${indent}`,
  };
}

/** `added` is the lookup's link, which goes first. */
function shortened({ first, last, kept, start, lead, indent }: Chain, added: string | undefined): Edit {
  const { text } = first.getSourceFile();
  const links = kept.map((link, index) => {
    const joint = jointBefore(link, indent);
    const comments = link === first ? [] : commentsAmong(joint).map((comment) => `${comment}\n${indent}`);
    return (
      (index > 0 || added !== undefined ? joint : comments.join("")) +
      text.slice(link.getStart(), link.thenStatement.end)
    );
  });
  return { start, end: last.thenStatement.end, text: lead + (added ?? "") + links.join("") };
}

/** What follows the last `else` takes the place of the arms. */
function emptied({ first, last, start, lead, indent }: Chain): Edit {
  const rest = last.elseStatement;
  const previous = chainOf(first) === first ? undefined : (first.parent as ts.IfStatement);
  if (!rest)
    return previous
      ? { start: previous.thenStatement.end, end: last.end, text: "" }
      : { start, end: endOfItem(last), text: "" };
  if (previous || !ts.isBlock(rest) || hidesNames(first, rest)) return { start, end: rest.getStart(), text: lead };
  const body = bodyOf(rest);
  return { start, end: rest.end, text: lead + excerpt(body.body, bodySpanOf(body), [], indent) };
}

/** The ` else ` before a link, as it was written. */
function jointBefore(link: ts.IfStatement, indent: string): string {
  const { parent } = link;
  if (ts.isIfStatement(parent)) return link.getSourceFile().text.slice(parent.thenStatement.end, link.getStart());
  return ts.isBlock(link.thenStatement) ? " else " : `\n${indent}else `;
}

/** Before the comments above a statement. */
function endOfLineAbove(statement: ts.Node): number {
  return ts.getTrailingCommentRanges(statement.getSourceFile().text, statement.pos)?.at(-1)?.end ?? statement.pos;
}
