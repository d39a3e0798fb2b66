import { ts } from "ts-morph";
import { editedSlice, indentAt, insert, lineStart, type Edit } from "../../text/edits.js";
import { quoted } from "../../text/style.js";
import { adoptionsOf } from "../adoption.js";
import { isCondition, isMarkup } from "../cuts/expressions.js";
import { valueOf } from "../flow/exits.js";
import type { Variable } from "../flow/variables.js";
import { needsStrictDirective } from "../hazards/directives.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { endOf, isLogical, isUnit, nodesIn, spanOf } from "../tree.js";
import { callEdit } from "./call.js";
import { directReturnsOf } from "./direct-returns.js";
import { extentOf } from "./extent.js";
import { declaringEdit } from "./first-values.js";
import { reindent } from "./indent.js";
import { adoptionEdits } from "./leftovers.js";
import { answerToGoOn, jumpIn, wrappingOf } from "./returns.js";
import type { WrittenStep } from "./step.js";

/** The statements of a step's function, each of which goes on a line at `indent`. */
export function bodyOf(subject: CutSubject, step: WrittenStep, indent: string): string[] {
  const { style } = subject;
  const { piece } = step;
  const strict = needsStrictDirective(piece) ? [`${style.quote}use strict${style.quote}${style.semicolon}`] : [];
  if (piece.ending.kind === "value") return [...strict, `return ${valueText(subject, step, indent)}${style.semicolon}`];
  const direct = directReturnsOf(subject, step, indent);
  const goesOn = piece.exits.completes && piece.ending.kind !== "tail";
  const answer = direct ? direct.otherwise : goesOn && answerToGoOn(step, style);
  const adoptions = adoptionsOf(piece).filter((statement) => statement !== direct?.declaration);
  const locals = piece.locals.filter((local) => !direct || !piece.outputs.includes(local));
  const declaring = locals.map((local) => declaringEdit(subject, step, local));
  const head = [
    ...strict,
    ...emptyContributionOf(subject, piece),
    ...adoptions.map((statement) => textAt(statement, indent)),
    ...locals.flatMap(({ variable }, index) => (declaring[index] ? [] : declarationOf(subject, piece, variable))),
  ];
  const edits = [...(direct?.edits ?? []), ...declaring.flatMap((edit) => edit ?? []), ...jumpEdits(subject, step)];
  const moved = movedText(subject, step, indent, edits);
  const opening = head.length > 0 && !style.semicolon && /^[([`]/.test(moved) ? ";" : "";
  return [...head, opening + moved, ...(answer ? [`return ${answer}${style.semicolon}`] : [])];
}

function emptyContributionOf({ style }: CutSubject, { contribution, outputs }: Piece): string[] {
  const nothing = contribution === "flag" ? "false" : quoted("", style);
  return contribution ? outputs.map(({ variable }) => `let ${variable.name} = ${nothing}${style.semicolon}`) : [];
}

/** The lines that declare a variable of which the piece has its own. */
function declarationOf({ style }: CutSubject, { signature }: Piece, variable: Variable): string[] {
  const type = signature.variables.get(variable)?.text;
  const declaration = `${variable.kind === "var" ? "var" : "let"} ${variable.name}`;
  if (type && !style.typed) return [`/** @type {${type}} */`, declaration + style.semicolon];
  return [declaration + (type ? `: ${type}` : "") + style.semicolon];
}

function textAt(statement: ts.Statement, indent: string): string {
  const { text } = statement.getSourceFile();
  const span = spanOf(statement);
  return editedSlice(text, ...span, reindent([statement], span, indentAt(text, span[0]), indent));
}

/** The step's own text at a new indentation, with calls in the place of its inner steps. */
function movedText(subject: CutSubject, step: WrittenStep, indent: string, own: readonly Edit[] = []): string {
  const { text } = subject.source;
  const { body } = extentOf(step);
  const from = indentAt(text, body[0]);
  const calls = step.inner.map((inner) => {
    const old = indentAt(text, extentOf(inner).replaced[0]);
    return callEdit(subject, inner, { outer: step, indent: indent + old.slice(from.length) });
  });
  const isFree = (taken: readonly Edit[]) => (edit: Edit) =>
    !taken.some(({ start, end }) => start < edit.end && edit.start < end);
  const replacements = [...calls, ...adoptionEdits(subject, step.inner, body), ...own.filter(isFree(calls))];
  const indents = reindent(step.piece.cut.nodes, body, from, indent).filter(isFree(replacements));
  return editedSlice(text, body[0], body[1], [...indents, ...replacements]);
}

function jumpEdits({ style }: CutSubject, step: WrittenStep): Edit[] {
  const { exits, ending } = step.piece;
  return [...exits.quiet, ...exits.loud].flatMap((jump) => {
    // The value itself stays, for it may span lines or hold an inner step.
    const value = valueOf(jump);
    if (value && ending.kind === "results-or-return") {
      const [before, after] = wrappingOf(ending.key, style);
      return [insert(value.getStart(), before), insert(value.end, after)];
    }
    const text = jumpIn(step, jump, style);
    const end = endOf(jump) === jump.end && jump.getText().endsWith(";") ? jump.end - 1 : endOf(jump);
    return text === undefined ? [] : [{ start: jump.getStart(), end, text }];
  });
}

/** The expression that a step is, as it stands after `return` or `=>`. */
export function valueText(subject: CutSubject, step: WrittenStep, indent: string): string {
  const { style, source } = subject;
  const { first, span } = step.piece.cut;
  const convert = needsConversion(subject, step.piece);
  const text = movedText(subject, step, indent);
  const canJoin = !/\/[/*]|`|[\\{[(]\n/.test(text) && !nodesIn([first]).some((node) => isMarkup(node) || isUnit(node));
  const joined = canJoin ? text.replace(/\n\s*/g, " ") : text;
  const line = convert ? `Boolean(${joined})` : joined;
  if (!joined.includes("\n") && `${indent}return ${line}`.length < style.width) return line;
  const opensLine = source.text.slice(lineStart(source.text, span[0]), span[0]).trim() === "";
  const standsAlone =
    isMarkup(first) || (ts.isBinaryExpression(first) && (opensLine || isLogical(first) || !text.includes("\n")));
  if (!standsAlone) return convert ? `Boolean(${text})` : text;
  const deeper = indent + style.indent;
  return `${convert ? "Boolean" : ""}(\n${deeper}${movedText(subject, step, deeper)}${convert ? style.trailingComma : ""}\n${indent})`;
}

/** A condition such as `user && user.name` is declared to give a boolean, and so has to. */
function needsConversion({ checker, isChecked }: CutSubject, { cut: { first } }: Piece): boolean {
  return isChecked && isCondition(first) && !(checker.getTypeAtLocation(first).flags & ts.TypeFlags.BooleanLike);
}
