import { ts } from "ts-morph";
import { constKeyword } from "../../imports/print.js";
import { lineEnd, lineStart, type Edit } from "../../text/edits.js";
import { listed, quoted, type CodeStyle } from "../../text/style.js";
import { isChainEnd } from "../cuts/branches.js";
import { outermost } from "../cuts/expressions.js";
import { preceding, type Jump } from "../flow/exits.js";
import { guardOf } from "../hazards/timing.js";
import { declaresAtCall } from "../flow/crossings.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { extentOf, followsSign } from "./extent.js";
import { flagsSuccess, jumpIn, resultsOf } from "./returns.js";
import type { WrittenStep } from "./step.js";

/** Where a call is written: in the subject or in another step, at some indentation. */
export interface CallSite {
  outer: WrittenStep | undefined;
  indent: string;
}

/** The edit that puts the call in the place of the cut. */
export function callEdit(subject: CutSubject, step: WrittenStep, site: CallSite): Edit {
  const [start, end] = extentOf(step).replaced;
  const text =
    step.piece.ending.kind === "value"
      ? expressionFor(subject, step, site, start, end)
      : statementsFor(subject, step, site, start, end);
  return { start, end, text };
}

function callOf(
  { style }: CutSubject,
  { piece, name }: WrittenStep,
  indent: string,
  before: string,
  after: string,
): string {
  const { home, inputs, signature } = piece;
  const names = inputs.map(({ variable }) => variable.name);
  const inferred = [...signature.variables.values()].flatMap(({ typeParameters }) => typeParameters);
  const isExplicit = style.typed && !home.receiver && signature.typeParameters.some((each) => !inferred.includes(each));
  const typeArguments = isExplicit ? `<${signature.typeParameters.map((each) => each.name.text).join(", ")}>` : "";
  const callee = home.kind === "method" ? `this.${name.text}` : home.receiver ? `${name.text}.call` : name.text;
  return listed(
    `${before}${callee}${typeArguments}(`,
    home.receiver ? ["this", ...names] : names,
    `)${after}`,
    style,
    indent,
  );
}

function expressionFor(
  subject: CutSubject,
  step: WrittenStep,
  { indent }: CallSite,
  start: number,
  end: number,
): string {
  const { text } = subject.source;
  const { first } = step.piece.cut;
  const isChild = ts.isJsxElement(first.parent) || ts.isJsxFragment(first.parent) || ts.isJsxAttribute(first.parent);
  const before = text.slice(lineStart(text, start), start).trimStart();
  const after = text.slice(end, lineEnd(text, end)).trimEnd();
  const needsSpace = (followsSign(outermost(first)) && start === outermost(first).pos) || /[\w$]$/.test(before);
  const opening = isChild ? "{" : needsSpace ? " " : "";
  const line = callOf(subject, step, indent, before + opening, (isChild ? "}" : "") + after);
  return line.slice(before.length, line.length - after.length);
}

function statementsFor(subject: CutSubject, step: WrittenStep, site: CallSite, start: number, end: number): string {
  const { style, source } = subject;
  const { first } = step.piece.cut;
  if (isChainEnd(first)) {
    const indent = site.indent + style.indent;
    return `{\n${indent}${linesOf(subject, step, { ...site, indent }).join(`\n${indent}`)}\n${site.indent}}`;
  }
  const text = linesOf(subject, step, site).join(`\n${site.indent}`);
  // Without semicolons, a line that opens with a bracket goes on from the one before.
  const rest = source.text.slice(end, end + 1000).replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  const isRunOn = /^([ \t]*[^\s};]|\s*[([`+\-/*<])/.test(rest);
  const opening = text.startsWith("(") && !followsEnd(first) ? ";" : "";
  const space = /[\w$]/.test(source.text[start - 1] ?? "") ? " " : "";
  return space + opening + text + (isRunOn && !/[;}]$/.test(text) ? ";" : "");
}

/** Whether the statement before this one is over, whatever comes next. */
function followsEnd(statement: ts.Node): boolean {
  const token = preceding(statement)?.getLastToken();
  if (!token || token.kind === ts.SyntaxKind.SemicolonToken) return true;
  return ts.isCaseBlock(token.parent) || (ts.isBlock(token.parent) && !ts.isExpression(token.parent.parent));
}

/** The statements that stand for the cut, each without its first indentation. */
function linesOf(subject: CutSubject, step: WrittenStep, site: CallSite): string[] {
  const { style, source } = subject;
  const { piece, answer } = step;
  const { ending, isBoxed } = piece;
  const wait = piece.isAsync ? "await " : "";
  const call = (before: string, after: string = style.semicolon): string =>
    callOf(subject, step, site.indent, before, after);
  const spelled = (jump: Jump): string => jumpIn(site.outer, jump, style) ?? jump.getText().replace(/\s*;$/, "");
  const when = (test: string, statement: string): string =>
    ifStatement(subject, piece, site, (after) => `if (${test}${after}`, statement);
  const results = resultsOf(piece, style);
  const kept = call(`${constKeyword(source)} ${answer} = ${wait}`);
  switch (ending.kind) {
    case "value":
    case "tail":
      return [call(`return ${guardOf(piece.cut) ? wait : ""}`)];
    case "results":
      return [
        takingResults(subject, step, site, wait),
        ...(ending.jump ? [spelled(ending.jump) + style.semicolon] : []),
      ];
    case "flag":
      return [
        ifStatement(subject, piece, site, (after) => testOfFlag(subject, step, site, after), spelled(ending.jump)),
      ];
    case "early-return":
      return [kept, when(ending.truthy ? answer : `${answer} !== undefined`, `return ${answer}`)];
    case "results-or-return": {
      const test = isBoxed ? `${quoted(ending.key, style)} in ${answer}` : answer;
      return [kept, when(test, `return ${answer}.${ending.key}`), ...unpacking(step, style)];
    }
    case "results-or-jump":
      if (!isBoxed) return [call(`const ${results} = ${wait}`), when(`!${results}`, spelled(ending.jump))];
      return [kept, when(`!${answer}`, spelled(ending.jump)), ...unpacking(step, style)];
  }
}

/** The statements that take the results out of the answer. */
function unpacking({ piece, answer }: WrittenStep, style: CodeStyle): string[] {
  const lines = piece.outputs.some(declaresAtCall)
    ? [`${declarationOf(piece, resultsOf(piece, style))} = ${answer}`]
    : piece.outputs.map(({ variable: { name } }) => `${name} = ${answer}.${name}`);
  return lines.map((line) => line + style.semicolon);
}

function takingResults(subject: CutSubject, step: WrittenStep, site: CallSite, wait: string): string {
  const { piece } = step;
  const { indent } = site;
  const { semicolon } = subject.style;
  const results = resultsOf(piece, subject.style);
  if (piece.contribution === "text") return callOf(subject, step, indent, `${results} += ${wait}`, semicolon);
  if (piece.contribution === "flag") {
    const head = (after: string): string => callOf(subject, step, indent, `if (${wait}`, after);
    return ifStatement(subject, piece, site, head, `${results} = true`);
  }
  if (piece.outputs.some(declaresAtCall))
    return callOf(subject, step, indent, `${declarationOf(piece, results)} = ${wait}`, semicolon);
  if (piece.isBoxed) return callOf(subject, step, indent, `(${results} = ${wait}`, `)${semicolon}`);
  return callOf(subject, step, indent, results ? `${results} = ${wait}` : wait, semicolon);
}

function testOfFlag(subject: CutSubject, step: WrittenStep, { indent }: CallSite, after: string): string {
  const { isAsync } = step.piece;
  if (!flagsSuccess(step)) return callOf(subject, step, indent, isAsync ? "if (await " : "if (", after);
  return isAsync
    ? callOf(subject, step, indent, "if (!(await ", `)${after}`)
    : callOf(subject, step, indent, "if (!", after);
}

function declarationOf({ outputs, isBoxed, signature }: Piece, results: string): string {
  const isReassigned = outputs.some(({ outside }) => outside.some(({ writes }) => writes));
  const keyword = outputs.some(({ variable }) => variable.kind === "var") ? "var" : isReassigned ? "let" : "const";
  const { type } = outputs[0]?.variable.declaration as Partial<ts.VariableDeclaration>;
  const returned = signature.returns?.text;
  const isImplied =
    returned && (!isReassigned || [returned, /^Promise<(.*)>$/.exec(returned)?.[1]].includes(type?.getText()));
  return `${keyword} ${results}${type && !isBoxed && !isImplied ? `: ${type.getText()}` : ""}`;
}

/** With braces, unless the code around has a jump on the line of its `if`. */
function ifStatement(
  { style }: CutSubject,
  { cut }: Piece,
  { indent }: CallSite,
  head: (after: string) => string,
  statement: string,
): string {
  const short = head(`) ${statement}${style.semicolon}`);
  if (/\) (return|continue|break)\b/.test(cut.unit.getText()) && !short.includes("\n")) return short;
  return `${head(") {")}\n${indent}${style.indent}${statement}${style.semicolon}\n${indent}}`;
}
