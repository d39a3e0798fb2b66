import { ts } from "ts-morph";
import { editedSlice, indentAt, lineStart, type Edit } from "../../text/edits.js";
import { isCondition, isMarkup } from "../cuts/expressions.js";
import { needsStrictDirective } from "../hazards/directives.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { endOf, isFunction, isLogical, isUnit, nodesIn, unwrap } from "../tree.js";
import { callEdit } from "./call.js";
import { extentOf } from "./extent.js";
import { reindent } from "./indent.js";
import { answerToGoOn, jumpIn } from "./returns.js";
import type { WrittenStep } from "./step.js";

/** The statements of a step's function, each of which goes on a line at `indent`. */
export function bodyOf(subject: CutSubject, step: WrittenStep, indent: string): string[] {
  const { style } = subject;
  const { piece } = step;
  const strict = needsStrictDirective(piece) ? [`${style.quote}use strict${style.quote}${style.semicolon}`] : [];
  if (piece.ending.kind === "value") return [...strict, returnOfExpression(subject, step, indent) + style.semicolon];
  const inlined = inlinedResult(step);
  const answer =
    piece.exits.completes && piece.ending.kind !== "tail" && inlined.length === 0 ? answerToGoOn(step, style) : "";
  const locals = piece.locals.flatMap(({ variable }) => {
    const type = piece.signature.variables.get(variable)?.text;
    const declaration = `${variable.kind === "var" ? "var" : "let"} ${variable.name}`;
    if (type && !style.typed) return [`/** @type {${type}} */`, declaration + style.semicolon];
    return [declaration + (type ? `: ${type}` : "") + style.semicolon];
  });
  const moved = movedText(subject, step, indent, [...inlined, ...jumpEdits(subject, step)]);
  const opening = [...strict, ...locals].length > 0 && !style.semicolon && /^[([`]/.test(moved) ? ";" : "";
  return [...strict, ...locals, opening + moved, ...(answer ? [`return ${answer}${style.semicolon}`] : [])];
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
  const replacements = [...calls, ...own.filter(isFree(calls))];
  const indents = reindent(step.piece.cut.nodes, body, from, indent).filter(isFree(replacements));
  return editedSlice(text, body[0], body[1], [...indents, ...replacements]);
}

function jumpEdits({ style }: CutSubject, step: WrittenStep): Edit[] {
  const { quiet, loud } = step.piece.exits;
  return [...quiet, ...loud].flatMap((jump) => {
    const text = jumpIn(step, jump, style);
    const end = endOf(jump) === jump.end && jump.getText().endsWith(";") ? jump.end - 1 : endOf(jump);
    return text === undefined ? [] : [{ start: jump.getStart(), end, text }];
  });
}

/** `return a + b`, for a piece that would end in `const sum = a + b; return sum`. */
function inlinedResult(step: WrittenStep): Edit[] {
  const { cut, outputs, isBoxed } = step.piece;
  const [declaration, other] = ts.isVariableStatement(cut.last) ? cut.last.declarationList.declarations : [];
  const [output] = outputs;
  if (!declaration?.initializer || other || declaration.type || isBoxed || output?.variable.declaration !== declaration)
    return [];
  const value = unwrap(declaration.initializer);
  const head = { start: cut.last.getStart(), end: declaration.initializer.getStart(), text: "return " };
  const isCutAgain = step.inner.some(({ piece }) => piece.cut.span[1] > head.start);
  // A function takes the name of its variable.
  const isNamed = isFunction(value) || ts.isClassExpression(value) || output.inside.length > 1;
  return isCutAgain || isNamed || /[\n/]/.test(cut.last.getText().slice(0, head.end - head.start)) ? [] : [head];
}

function returnOfExpression(subject: CutSubject, step: WrittenStep, indent: string): string {
  const { style, source } = subject;
  const { first, span } = step.piece.cut;
  const convert = needsConversion(subject, step.piece);
  const text = movedText(subject, step, indent);
  const canJoin = !/\/[/*]|`|[\\{[(]\n/.test(text) && !nodesIn([first]).some((node) => isMarkup(node) || isUnit(node));
  const joined = canJoin ? text.replace(/\n\s*/g, " ") : text;
  const line = convert ? `return Boolean(${joined})` : `return ${joined}`;
  if (!joined.includes("\n") && indent.length + line.length < style.width) return line;
  const opensLine = source.text.slice(lineStart(source.text, span[0]), span[0]).trim() === "";
  const standsAlone =
    isMarkup(first) || (ts.isBinaryExpression(first) && (opensLine || isLogical(first) || !text.includes("\n")));
  if (!standsAlone) return convert ? `return Boolean(${text})` : `return ${text}`;
  const deeper = indent + style.indent;
  return `return ${convert ? "Boolean" : ""}(\n${deeper}${movedText(subject, step, deeper)}${convert ? style.trailingComma : ""}\n${indent})`;
}

/** A condition such as `user && user.name` is declared to give a boolean, and so has to. */
function needsConversion({ checker, isChecked }: CutSubject, { cut: { first } }: Piece): boolean {
  return isChecked && isCondition(first) && !(checker.getTypeAtLocation(first).flags & ts.TypeFlags.BooleanLike);
}
